import { Refusal } from "@farhand/protocol";
import { type Db, hashToken, type Row, randomToken } from "@farhand/store";
import { fromNow, NOW } from "../time.ts";

export type Link = Row<"links">;
type NewLink = Pick<Link, "teamId" | "purpose"> & Partial<Pick<Link, "memberId" | "invitationId" | "email">>;

export const LINK_LIFE: Record<Link["purpose"], string> = {
  sign_in: "1 hour",
  address: "1 hour",
  identity: "1 hour",
  invitation: "7 days",
};

/** The token is in the fragment, which reaches no log. A mail scanner that opens the page uses nothing up. */
export const linkUrl = (serverUrl: string, token: string): string => `${serverUrl}/sign-in#${token}`;

export async function createLink(
  db: Db,
  link: NewLink,
  token: string = randomToken(),
): Promise<{ token: string; expiresAt: Date }> {
  await db.deleteFrom("links").where("expiresAt", "<", NOW).execute();
  const { expiresAt } = await db
    .insertInto("links")
    .values({ ...link, tokenHash: hashToken(token), expiresAt: fromNow(LINK_LIFE[link.purpose]) })
    .returning("expiresAt")
    .executeTakeFirstOrThrow();
  return { token, expiresAt };
}

export function deadLink(): Refusal {
  return new Refusal(
    "This link is used, expired or incomplete. Ask for a new one, or run `farhand-server sign-in-link` on the server.",
    401,
  );
}

export function findLink(db: Db, token: string): Promise<Link> {
  return (
    db
      .selectFrom("links")
      .selectAll()
      .where("tokenHash", "=", hashToken(token))
      // An identity code is posted in public, so it must open nothing.
      .where("purpose", "<>", "identity")
      .where("expiresAt", ">", NOW)
      .executeTakeFirstOrThrow(deadLink)
  );
}

/** Of two who try at once, one is refused. */
export async function spendLink(db: Db, { tokenHash }: Link): Promise<void> {
  await db.deleteFrom("links").where("tokenHash", "=", tokenHash).returning("teamId").executeTakeFirstOrThrow(deadLink);
}

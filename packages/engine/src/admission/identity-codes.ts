import { hashToken, randomToken } from "@farhand/store";
import { sql } from "kysely";
import { announce, type Command } from "../command.ts";
import type { Inbound } from "../inbound.ts";

const CODE = /farhand-link-[0-9a-f]{16}/i;
const MAX_CLAIMS = 20;

/** A Member posts this from an account, to prove that it is theirs. */
export const newIdentityCode = (): string => `farhand-link-${randomToken().slice(0, 16)}`;

export const holdsIdentityCode = (text: string): boolean => CODE.test(text);

/** If the event holds a live code, records who posted it, and returns it as one that asks for nothing. */
export async function noteIdentityCode(c: Command, event: Inbound): Promise<Inbound> {
  const { sender, standing } = event;
  const proved = event.kind === "message" && !sender.bot && typeof standing === "string" && standing !== "unproved";
  const code = proved && CODE.exec(event.text)?.[0];
  if (!code) return event;
  const tokenHash = hashToken(code.toLowerCase());
  const link = await c.db
    .selectFrom("links")
    .select([
      "memberId",
      sql<number>`(select count(*) from identity_claims where token_hash = ${tokenHash})`.as("claims"),
    ])
    .where("tokenHash", "=", tokenHash)
    .where("teamId", "=", c.teamId)
    .where(sql<boolean>`expires_at > now()`)
    .executeTakeFirst();
  if (!link?.memberId || link.claims >= MAX_CLAIMS) return event;
  await c.db
    .insertInto("identityClaims")
    .values({ tokenHash, teamId: c.teamId, realm: sender.realm, externalId: sender.id, handle: sender.name })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  announce(c, "member", link.memberId);
  return { ...event, ignore: "A code that links an account." };
}

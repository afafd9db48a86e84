import { Refusal } from "@farhand/protocol";
import type { Identity } from "@farhand/protocol/api/index";
import type { Db, Tx } from "@farhand/store";
import { announce, type Context } from "../context.ts";
import { NOW } from "../time.ts";
import type { MemberRef } from "./credentials.ts";
import { emailIdentity, holderOf, linkIdentity } from "./identities.ts";
import { deadLink, type Link, spendLink } from "./links.ts";
import type { Proof } from "./providers.ts";

/** Members who may sign in and have one of these identities, oldest first. */
export function membersWith(db: Db, identities: Identity[]): Promise<(MemberRef & { realm: string })[]> {
  return db
    .selectFrom("identities")
    .innerJoin("members", "members.id", "memberId")
    .select(["members.id", "members.teamId", "realm"])
    .where((eb) => eb.or(identities.map(({ realm, id }) => eb.and({ realm, externalId: id }))))
    .where("removedAt", "is", null)
    .where("vouched", "=", false)
    .orderBy("members.seq")
    .execute();
}

/** Uses up a sign-in link or an invitation, and returns whom it lets in. */
export function admitLink({ core }: Context, link: Link): Promise<MemberRef> {
  return core.engine.command(link.teamId, async (c) => {
    await spendLink(c.db, link);
    if (link.invitationId) return acceptInvitation(c, link.invitationId, link.email);
    const member = await c.db
      .selectFrom("members")
      .select(["id", "teamId"])
      .where("id", "=", link.memberId)
      .where("removedAt", "is", null)
      .executeTakeFirstOrThrow(deadLink);
    if (link.email && (await holderOf(c, link.teamId, emailIdentity(link.email)))?.id !== member.id) throw deadLink();
    return member;
  });
}

/**
 * One Member for each Team that knows the account or one of its addresses, or has invited such an address.
 * Only the server's own providers open several Teams at once: a Team's admins control that Team's mail.
 */
export async function admitProof({ core, store: { db } }: Context, { account, emails }: Proof): Promise<MemberRef[]> {
  const byTeam = new Map<string, MemberRef>();
  const known = await membersWith(db, [account, ...emails.map(emailIdentity)]);
  for (const member of known) {
    if (member.realm === account.realm || !byTeam.has(member.teamId)) byTeam.set(member.teamId, member);
  }
  const invitations = await db
    .selectFrom("invitations")
    .select(["id", "teamId", "email"])
    .where((eb) => eb("email", "=", eb.fn.any(eb.val(emails))))
    .where("expiresAt", ">", NOW)
    .execute();
  for (const { id, teamId, email } of invitations) {
    if (!byTeam.has(teamId))
      byTeam.set(teamId, await core.engine.command(teamId, (c) => acceptInvitation(c, id, email)));
  }
  if (byTeam.size === 0) {
    throw new Refusal(
      `No Team here knows ${account.handle}. Ask an admin for an invitation, or sign in another way and link this account in your settings.`,
      403,
    );
  }
  for (const member of byTeam.values())
    await core.engine.command(member.teamId, (c) => linkIdentity(c, member, account));
  return [...byTeam.values()];
}

async function acceptInvitation(tx: Tx, id: string, provedEmail: string | null): Promise<MemberRef> {
  const { teamId, name, role, memberId, inviterId } = await tx.db
    .deleteFrom("invitations")
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirstOrThrow(deadLink);
  const entry = memberId
    ? tx.db
        .updateTable("members")
        .set({ name, role, vouched: false })
        .where("id", "=", memberId)
        .where("vouched", "=", true)
        .where("removedAt", "is", null)
        .returning(["id", "teamId"])
    : tx.db.insertInto("members").values({ teamId, name, role }).returning(["id", "teamId"]);
  const member = await entry.executeTakeFirstOrThrow(deadLink);
  await tx.db
    .insertInto("audit")
    .values({ teamId, actorId: member.id, action: "joinTeam", target: id, detail: { role, invitedBy: inviterId } })
    .execute();
  if (provedEmail) await linkIdentity(tx, member, emailIdentity(provedEmail));
  announce(tx, teamId, "member", member.id);
  return member;
}

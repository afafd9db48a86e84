import { Refusal } from "@farhand/protocol";
import type { Invitation } from "@farhand/protocol/api/index";
import type { Row } from "@farhand/store";
import { requireRole } from "../auth/caller.ts";
import { emailIdentity, holderOf } from "../auth/identities.ts";
import { createLink, LINK_LIFE, linkUrl } from "../auth/links.ts";
import { mailLink } from "../auth/mail.ts";
import { announce } from "../context.ts";
import type { Handlers } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { fromNow, iso, NOW } from "../time.ts";
import { selectMembers } from "../views/members.ts";
import { paged, toPage } from "../views/page.ts";

function toInvitation({
  id,
  name,
  email,
  role,
  inviterId,
  inviter,
  expiresAt,
}: Row<"invitations"> & { inviter: string }): Invitation {
  return { id, name, email, role, invitedBy: { id: inviterId, name: inviter }, expiresAt: iso(expiresAt) };
}

export const invitationHandlers = {
  async listInvitations({ db, teamId, query }) {
    const rows = await db
      .selectFrom("invitations")
      .innerJoin("members", "members.id", "inviterId")
      .selectAll("invitations")
      .select("members.name as inviter")
      .where("invitations.teamId", "=", teamId)
      .where("expiresAt", ">", NOW)
      .$call(paged("invitations.seq", query))
      .execute();
    return toPage(rows, query, toInvitation);
  },

  async invite(input) {
    const { store, db, teamId, member, caller, url } = input;
    const { name, email, role, member: memberId } = input.body;
    requireRole(caller, role);
    if (memberId) {
      const invitee = await selectMembers(input).where("id", "=", memberId).executeTakeFirstOrThrow(notFound("Member"));
      if (!invitee.vouched) throw new Refusal(`${invitee.name} can already sign in.`);
    }
    const holder = email && (await holderOf(input, teamId, emailIdentity(email)));
    if (holder && !holder.vouched)
      throw new Refusal(`${email} is the address of ${holder.name}, who is already a Member.`);

    await db.deleteFrom("invitations").where("teamId", "=", teamId).where("expiresAt", "<", NOW).execute();
    const row = await db
      .insertInto("invitations")
      .values({ teamId, name, email, role, memberId, inviterId: member.id, expiresAt: fromNow(LINK_LIFE.invitation) })
      .returningAll()
      .executeTakeFirstOrThrow();
    announce(store.autocommit, teamId, "member", row.id);
    // Two links, because the one that the admin sees cannot prove the address.
    const link = { teamId, purpose: "invitation", invitationId: row.id } as const;
    const { token } = await createLink(db, link);
    const mailed =
      email !== undefined &&
      (await mailLink(input, { ...link, email }).catch((error: Error) => {
        store.log.warn(`Could not mail an invitation: ${error.message}`);
        return false;
      }));
    return { ...toInvitation({ ...row, inviter: member.name }), link: linkUrl(url, token), mailed };
  },

  async revokeInvitation({ store, db, teamId, id }) {
    await db
      .deleteFrom("invitations")
      .where("id", "=", id)
      .where("teamId", "=", teamId)
      .returning("id")
      .executeTakeFirstOrThrow(notFound("invitation"));
    announce(store.autocommit, teamId, "member", id);
  },
} satisfies Partial<Handlers>;

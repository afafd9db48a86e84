import { type Command, createTeam, getMember, type Member, revokeEndpoint } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { requireRole } from "../auth/caller.ts";
import { type Caller, chooseTeam, joinSignIn } from "../auth/credentials.ts";
import { createLink, linkUrl } from "../auth/links.ts";
import { announce } from "../context.ts";
import { firstTeam } from "../first-team.ts";
import type { Handlers } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { NOW } from "../time.ts";
import { selectMembers, toMember } from "../views/members.ts";
import { paged, toPage } from "../views/page.ts";

export const memberHandlers = {
  async listMembers(input) {
    return toPage(await selectMembers(input).$call(paged("seq", input.query)).execute(), input.query, toMember);
  },

  setRole: ({ core, teamId, caller, id, body: { role } }) =>
    core.engine.command(teamId, async (c) => {
      const member = await changeable(c, caller, id);
      requireRole(caller, role);
      if (member.vouched && (role === "admin" || role === "owner"))
        throw new Refusal(`${member.name} cannot sign in. Invite them first.`);
      if (member.role === role) return;
      await c.db.updateTable("members").set({ role }).where("id", "=", id).execute();
      // They were made with a right that the Member may no longer have.
      if (role !== "owner") {
        const theirs = c.db.deleteFrom("invitations").where("teamId", "=", teamId).where("inviterId", "=", id);
        await (role === "admin" ? theirs.where("role", "=", "owner") : theirs).execute();
      }
      await finishChange(c, id);
    }),

  removeMember: ({ core, teamId, caller, id }) =>
    core.engine.command(teamId, async (c) => {
      await changeable(c, caller, id);
      // Tokens work only for a present Member. Identities stay, so that no channel vouches them back in.
      await c.db.updateTable("members").set({ removedAt: NOW }).where("id", "=", id).execute();
      for (const table of ["signIns", "links", "enrolments"] as const) {
        await c.db.deleteFrom(table).where("memberId", "=", id).execute();
      }
      await c.db
        .deleteFrom("invitations")
        .where("teamId", "=", teamId)
        .where((eb) => eb.or({ inviterId: id, memberId: id }))
        .execute();
      const machines = await c.db
        .selectFrom("endpoints")
        .select("id")
        .where("teamId", "=", teamId)
        .where("ownerId", "=", id)
        .where("revokedAt", "is", null)
        .execute();
      for (const machine of machines) await revokeEndpoint(c, machine.id);
      await finishChange(c, id);
    }),

  async renameTeam({ store, db, teamId, body }) {
    await db.updateTable("teams").set(body).where("id", "=", teamId).execute();
    announce(store.autocommit, teamId, "settings", "team");
  },

  async createTeam({ store, db, member, caller, body, url }) {
    // A new Team can spend the server's model key.
    if ((await firstTeam(db)) !== member.teamId)
      throw new Refusal("Only an owner of this server's first Team can make another.", 403);
    return store.transaction(async (tx) => {
      const { team, owner } = await createTeam(tx, body.name, member.name);
      const heir = { teamId: team.id, memberId: owner.id };
      const identities = await tx.db
        .selectFrom("identities")
        .select(["realm", "externalId", "handle"])
        .where("memberId", "=", member.id)
        .execute();
      for (const identity of identities)
        await tx.db
          .insertInto("identities")
          .values({ ...identity, ...heir })
          .execute();
      if (caller.credential.kind === "browser") {
        await joinSignIn(tx.db, caller.credential.hash, owner);
        await chooseTeam(tx.db, caller.credential.hash, member.teamId);
      }
      const { token } = await createLink(tx.db, { ...heir, purpose: "sign_in" });
      return { id: team.id, name: team.name, signInLink: linkUrl(url, token) };
    });
  },
} satisfies Partial<Handlers>;

/** Nobody changes a Member above their own role. */
async function changeable(c: Command, caller: Caller, id: string): Promise<Member> {
  const member = await getMember(c, id);
  if (member.removedAt) throw notFound("Member")();
  requireRole(caller, member.role);
  return member;
}

/** Under the Team's lock, so two owners cannot remove each other at once. */
async function finishChange(c: Command, id: string): Promise<void> {
  await selectMembers(c)
    .where("role", "=", "owner")
    .executeTakeFirstOrThrow(() => new Refusal("A Team needs an owner. Make somebody else one first."));
  announce(c, c.teamId, "member", id);
}

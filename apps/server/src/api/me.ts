import { newIdentityCode } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { createApiToken } from "../auth/credentials.ts";
import { linkIdentity } from "../auth/identities.ts";
import { createLink } from "../auth/links.ts";
import { mailLink } from "../auth/mail.ts";
import { announce } from "../context.ts";
import { firstTeam } from "../first-team.ts";
import type { Handlers, Reader } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { iso, NOW } from "../time.ts";
import { VERSION } from "../version.ts";
import { selectMembers, toMember, toToken } from "../views/members.ts";
import { paged, toPage } from "../views/page.ts";

const claimsOf = ({ db, member }: Reader) =>
  db
    .selectFrom("links")
    .innerJoin("identityClaims", "identityClaims.tokenHash", "links.tokenHash")
    .select(["realm", "externalId as id", "handle"])
    .where("memberId", "=", member.id)
    .where("expiresAt", ">", NOW);

const dropIdentityCodes = ({ db, member }: Reader): Promise<unknown> =>
  db.deleteFrom("links").where("memberId", "=", member.id).where("purpose", "=", "identity").execute();

export const meHandlers = {
  async getMe(input) {
    const { db, teamId, caller, url } = input;
    const signedIn = db
      .selectFrom("signIns")
      .select("teamId")
      .where("tokenHash", "=", caller.credential.hash)
      .where("expiresAt", ">", NOW);
    const [member, teams, first] = await Promise.all([
      selectMembers(input).where("id", "=", input.member.id).executeTakeFirstOrThrow(notFound("Member")),
      db
        .selectFrom("teams")
        .select(["id", "name"])
        .where((eb) => eb.or([eb("id", "=", teamId), eb("id", "in", signedIn)]))
        .orderBy("seq")
        .execute(),
      firstTeam(db),
    ]);
    return {
      member: toMember(member),
      team: { id: teamId, name: teams.find(({ id }) => id === teamId)?.name ?? "" },
      teams,
      mayCreateTeams: member.role === "owner" && first === teamId,
      server: { url, version: VERSION },
    };
  },

  async updateMe({ store, db, member, body: { name = member.name, timeZone } }) {
    await db.updateTable("members").set({ name, timeZone }).where("id", "=", member.id).execute();
    announce(store.autocommit, member.teamId, "member", member.id);
  },

  async createIdentityCode(input) {
    await dropIdentityCodes(input);
    const link = { teamId: input.teamId, memberId: input.member.id, purpose: "identity" } as const;
    const { token, expiresAt } = await createLink(input.db, link, newIdentityCode());
    // It says what it does, so that nobody posts another's code as a favour.
    return {
      code: `Let ${input.member.id} on Farhand act and sign in as this account: ${token}`,
      expiresAt: iso(expiresAt),
    };
  },

  async listIdentityClaims(input) {
    return { items: await claimsOf(input).orderBy("identityClaims.createdAt", "desc").execute(), next: null };
  },

  async confirmIdentity(input) {
    const { core, member, body } = input;
    const claim = await claimsOf(input)
      .where("realm", "=", body.realm)
      .where("externalId", "=", body.id)
      .executeTakeFirstOrThrow(
        () => new Refusal("That account has not posted your code, or the code has expired. Make a new one.", 404),
      );
    await core.engine.command(member.teamId, (c) => linkIdentity(c, member, claim));
    await dropIdentityCodes(input);
  },

  async verifyEmail(input) {
    const link = {
      teamId: input.teamId,
      memberId: input.member.id,
      purpose: "address",
      email: input.body.email,
    } as const;
    const sent = await mailLink(input, link).catch((error: Error) => {
      throw new Refusal(`The mail could not be sent: ${error.message}`, 502);
    });
    if (!sent) throw new Refusal("This Team cannot send mail. Ask an admin to connect email, with an SMTP server.");
  },

  async unlinkIdentity({ store, db, member, query }) {
    await db
      .deleteFrom("identities")
      .where("memberId", "=", member.id)
      .where("realm", "=", query.realm)
      .where("externalId", "=", query.id)
      .returning("realm")
      .executeTakeFirstOrThrow(notFound("identity"));
    announce(store.autocommit, member.teamId, "member", member.id);
  },

  async listTokens({ db, member, query }) {
    const rows = await db
      .selectFrom("apiTokens")
      .where("revokedAt", "is", null)
      .selectAll()
      .where("memberId", "=", member.id)
      .$call(paged("seq", query))
      .execute();
    return toPage(rows, query, toToken);
  },

  async createToken({ db, member, body }) {
    const { token, row } = await createApiToken(db, member, body);
    return { ...toToken(row), token };
  },

  async revokeToken({ store, db, member, id }) {
    await db
      .updateTable("apiTokens")
      .set({ revokedAt: NOW })
      .where("revokedAt", "is", null)
      .where("id", "=", id)
      .where("memberId", "=", member.id)
      .returning("id")
      .executeTakeFirstOrThrow(notFound("token"));
    announce(store.autocommit, member.teamId, "member", member.id);
  },
} satisfies Partial<Handlers>;

import { Refusal } from "@farhand/protocol";
import { admitLink, membersWith } from "../auth/admission.ts";
import { signBrowserIn, signInHash, writeCookie } from "../auth/cookies.ts";
import { chooseTeam } from "../auth/credentials.ts";
import { emailIdentity, linkIdentity } from "../auth/identities.ts";
import { deadLink, findLink, type Link, spendLink } from "../auth/links.ts";
import { mailLink } from "../auth/mail.ts";
import { providersOf } from "../auth/providers.ts";
import { announce } from "../context.ts";
import type { Exchange, Handlers } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { NOW } from "../time.ts";

/** Unused links that one address may be sent, whoever asks and wherever from. */
const MAILED_LINKS = 5;

export const signInHandlers = {
  async getSignInOptions({ config, core: { sources } }) {
    const mailboxes = await Promise.all(
      (await sources.rows().where("kind", "=", "email").execute()).map((row) => sources.open(row)),
    );
    return {
      providers: providersOf(config).map(({ id, title }) => ({ id, title, url: `/auth/${id}` })),
      email: mailboxes.some(({ source }) => (source.settings as { smtpHost?: string }).smtpHost),
    };
  },

  async previewLink({ db, body }) {
    const { teamId, memberId, invitationId } = await findLink(db, body.token);
    const { team, name } = await db
      .selectFrom("teams")
      .where("id", "=", teamId)
      .select("name as team")
      .select(
        db
          .selectFrom(invitationId ? "invitations" : "members")
          .select("name")
          .where("id", "=", invitationId ?? memberId)
          .as("name"),
      )
      .executeTakeFirstOrThrow();
    return { team, name: name ?? "", invitation: invitationId !== null };
  },

  async signIn(input) {
    const link = await findLink(input.db, input.body.token);
    if (link.purpose === "address") return proveAddress(input, link);
    return signBrowserIn(input, input.reply, [await admitLink(input, link)], link.email ? "email" : "link");
  },

  /** Answers before it looks, so that not even the time taken tells who is a Member. */
  async emailLink(input) {
    mailSignInLinks(input, input.body.email).catch((error: Error) =>
      input.store.log.warn(`Could not mail a sign-in link: ${error.message}`),
    );
  },

  async signOut(input) {
    const { store, caller, body } = input;
    await store.transaction(async (tx) => {
      // Everywhere means in each Team that this browser is signed in to, not only the one on show.
      const selves = tx.db.selectFrom("signIns").select("memberId").where("tokenHash", "=", caller.credential.hash);
      const ended = await tx.db
        .deleteFrom("signIns")
        .where((eb) =>
          eb.or([
            eb("tokenHash", "=", caller.credential.hash),
            ...(body.everywhere ? [eb("memberId", "in", selves)] : []),
          ]),
        )
        .returning(["teamId", "memberId"])
        .execute();
      for (const { teamId, memberId } of ended) announce(tx, teamId, "member", memberId);
    });
    writeCookie(input, input.reply, "sign_in", "", 0);
  },

  async switchTeam({ store, db, caller, member, id }) {
    if (!(await chooseTeam(db, caller.credential.hash, id))) throw notFound("Team")();
    announce(store.autocommit, member.teamId, "member", member.id);
  },
} satisfies Partial<Handlers>;

async function mailSignInLinks(exchange: Exchange, email: string): Promise<void> {
  for (const { id: memberId, teamId } of await membersWith(exchange.db, [emailIdentity(email)])) {
    const open = await exchange.db
      .selectFrom("links")
      .select("purpose")
      .where("memberId", "=", memberId)
      .where("email", "=", email)
      .where("expiresAt", ">", NOW)
      .execute();
    if (open.length < MAILED_LINKS) await mailLink(exchange, { teamId, memberId, purpose: "sign_in", email });
  }
}

/** Needs the asker's sign-in too. Otherwise whoever opened the mail would hand their address to the asker. */
async function proveAddress(exchange: Exchange, link: Link): Promise<void> {
  const { teamId, memberId: id, email } = link;
  if (!id || !email) throw deadLink();
  await exchange.db
    .selectFrom("signIns")
    .select("memberId")
    .where("tokenHash", "=", signInHash(exchange, exchange.request) ?? "")
    .where("memberId", "=", id)
    .where("expiresAt", ">", NOW)
    .executeTakeFirstOrThrow(() => new Refusal("Open this link in the browser where you asked for it.", 403));
  await exchange.core.engine.command(teamId, async (c) => {
    await spendLink(c.db, link);
    await linkIdentity(c, { id, teamId }, emailIdentity(email));
  });
}

import { Refusal } from "@farhand/protocol";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import * as oauth from "openid-client";
import { z } from "zod";
import { admitProof } from "../auth/admission.ts";
import { authenticate } from "../auth/caller.ts";
import { readCookie, signBrowserIn, signInHash, writeCookie } from "../auth/cookies.ts";
import { findCaller } from "../auth/credentials.ts";
import { linkIdentity } from "../auth/identities.ts";
import { type Provider, providersOf, refusalBy } from "../auth/providers.ts";
import type { Context } from "../context.ts";
import { THROTTLED } from "./limits.ts";

const ATTEMPT_SECONDS = 600;

/** Only a path of this server, so that a link to it cannot send people elsewhere. */
const Start = z.object({
  next: z
    .string()
    .max(1000)
    .regex(/^\/(?![/\\])[!-~]*$/)
    .catch("/"),
  link: z.unknown().optional(),
});

/** Sealed in a cookie while the browser is away, so that any replica can finish. */
const Attempt = z.object({
  provider: z.string(),
  state: z.string(),
  verifier: z.string(),
  nonce: z.string().optional(),
  next: z.string(),
  /** The Member who asked to link the account. */
  member: z.string().optional(),
  expires: z.number(),
});

/** Sign-in with GitHub and OpenID Connect. */
export function serveProviders(app: FastifyInstance, context: Context): void {
  for (const provider of providersOf(context.config)) {
    const options = {
      config: THROTTLED,
      errorHandler(error: Error, request: FastifyRequest, reply: FastifyReply): FastifyReply {
        const known = error instanceof Refusal ? error.message : refusalBy(provider, error);
        // Only the message: the library's errors hold the provider's whole answer.
        if (!(error instanceof Refusal))
          request.log.warn(`Sign-in with ${provider.title} failed: ${known ?? error.message}`);
        const text =
          known ?? `Sign-in with ${provider.title} failed. Try again; if it goes on, the server's log has the cause.`;
        return reply.redirect(`/sign-in?${new URLSearchParams({ error: text })}`);
      },
    };
    app.get(`/auth/${provider.id}`, options, (_, reply) => start(context, provider, reply));
    app.get(`/auth/${provider.id}/callback`, options, (_, reply) => finish(context, provider, reply));
  }
}

const callbackUrl = ({ url }: Context, { id }: Provider): string => `${url}/auth/${id}/callback`;

async function start(context: Context, provider: Provider, reply: FastifyReply): Promise<FastifyReply> {
  const { next, link } = Start.parse(reply.request.query);
  const attempt: z.infer<typeof Attempt> = {
    provider: provider.id,
    state: oauth.randomState(),
    verifier: oauth.randomPKCECodeVerifier(),
    nonce: provider.openId ? oauth.randomNonce() : undefined,
    next,
    member: link ? (await authenticate(context, reply.request)).member.id : undefined,
    expires: Date.now() + ATTEMPT_SECONDS * 1000,
  };
  const destination = oauth.buildAuthorizationUrl(await provider.client(), {
    redirect_uri: callbackUrl(context, provider),
    scope: provider.scope,
    state: attempt.state,
    code_challenge: await oauth.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: "S256",
    ...(attempt.nonce && { nonce: attempt.nonce }),
  });
  writeCookie(context, reply, "provider", await context.store.vault.seal(attempt), ATTEMPT_SECONDS);
  return reply.redirect(destination.href);
}

async function finish(context: Context, provider: Provider, reply: FastifyReply): Promise<FastifyReply> {
  const { request } = reply;
  const sealed = readCookie(context, request, "provider") ?? "";
  const attempt = Attempt.safeParse(await context.store.vault.unseal(sealed).catch(() => undefined)).data;
  writeCookie(context, reply, "provider", "", 0);
  if (attempt?.provider !== provider.id || attempt.expires < Date.now()) {
    throw new Refusal(`That sign-in took too long, or began at another address. Start again at ${context.url}.`);
  }
  const client = await provider.client();
  const current = new URL(callbackUrl(context, provider) + new URL(request.url, context.url).search);
  const checks = { pkceCodeVerifier: attempt.verifier, expectedState: attempt.state, expectedNonce: attempt.nonce };
  const proof = await provider.prove(client, await oauth.authorizationCodeGrant(client, current, checks));

  if (attempt.member) {
    const caller = await findCaller(context.store.db, { kind: "browser", hash: signInHash(context, request) ?? "" });
    if (caller?.member.id !== attempt.member)
      throw new Refusal("You were signed out meanwhile. Sign in, and link the account again.");
    const { member } = caller;
    await context.core.engine.command(member.teamId, (c) => linkIdentity(c, member, proof.account));
  } else {
    await signBrowserIn(context, reply, await admitProof(context, proof), provider.id);
  }
  return reply.redirect(attempt.next);
}

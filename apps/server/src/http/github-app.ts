import { createHash, randomBytes } from "node:crypto";
import { appForm, claimApp } from "@farhand/channels/github/manifest";
import { ApiUrl, siteOf } from "@farhand/channels/github/settings";
import { Refusal } from "@farhand/protocol";
import { randomToken } from "@farhand/store";
import type { FastifyInstance, FastifyReply } from "fastify";
import { z } from "zod";
import { recordAction } from "../api/audit.ts";
import { authenticate, requireRole } from "../auth/caller.ts";
import { readCookie, signInHash, writeCookie } from "../auth/cookies.ts";
import { findCaller } from "../auth/credentials.ts";
import type { Context } from "../context.ts";
import { THROTTLED } from "./limits.ts";
import { parse } from "./problems.ts";

const PATH = "/auth/github-app";
/** As long as GitHub keeps the code. */
const ATTEMPT_SECONDS = 3600;
const SUBMIT = "document.forms[0].submit()";

const Start = z.object({
  organization: z
    .string()
    .regex(/^[\w-]+$/, "must be the organization's name as it is in GitHub's addresses")
    .optional(),
  address: ApiUrl.optional(),
});

/** Sealed in a cookie while the browser is at GitHub. */
const Attempt = z.object({ state: z.string(), member: z.string(), apiUrl: z.string(), webhook: z.boolean() });

/** Creates a GitHub App from a manifest, and connects it. Give it a scope of its own: it reads an HTML form. */
export function serveGitHubApp(scope: FastifyInstance, context: Context): void {
  scope.addContentTypeParser<string>("application/x-www-form-urlencoded", { parseAs: "string" }, (_, text, done) => {
    const fields = [...new URLSearchParams(text)].map(([name, value]) => [name, value.trim() || undefined]);
    done(null, Object.fromEntries(fields));
  });
  const options = {
    config: THROTTLED,
    errorHandler(error: Error, _: unknown, reply: FastifyReply): FastifyReply {
      if (!(error instanceof Refusal)) reply.log.warn(`Creating a GitHub App failed: ${error.message}`);
      const text =
        error instanceof Refusal
          ? error.message
          : "GitHub did not hand over the App. Reload this page. If that fails too, delete the App there, and start again.";
      return sendPage(
        reply.code(error instanceof Refusal ? error.status : 502),
        `<p>${escaped(text)}</p><a href="/settings/channels">Back</a>`,
      );
    },
  };
  scope.post(PATH, options, (_, reply) => start(context, reply));
  scope.get(`${PATH}/callback`, options, (_, reply) => finish(context, reply));
}

async function start(context: Context, reply: FastifyReply): Promise<FastifyReply> {
  const caller = await authenticate(context, reply.request);
  requireRole(caller, "admin");
  if (caller.credential.kind !== "browser") throw new Refusal("This needs a browser. Sign in to the console.", 403);
  const { organization, address } = parse(Start, reply.request.body ?? {}, "body");
  const [site, state] = [siteOf(address), randomToken()];
  const { action, manifest, webhook } = appForm({
    site,
    state,
    organization,
    serverUrl: context.url,
    callbackUrl: `${context.url}${PATH}/callback`,
    suffix: organization ?? randomBytes(3).toString("hex"),
  });
  const attempt: z.infer<typeof Attempt> = { state, webhook, member: caller.member.id, apiUrl: site.apiUrl };
  writeCookie(context, reply, "github_app", await context.store.vault.seal(attempt), ATTEMPT_SECONDS);
  // The console's own pages may post forms only to this server.
  return sendPage(
    reply,
    `<form method="post" action="${escaped(action)}"><input type="hidden" name="manifest" value="${escaped(manifest)}">` +
      `<button>Continue to GitHub</button></form><script>${SUBMIT}</script>`,
  );
}

async function finish(context: Context, reply: FastifyReply): Promise<FastifyReply> {
  const { request } = reply;
  const { db, vault } = context.store;
  const { code, state } = parse(z.object({ code: z.string(), state: z.string() }), request.query, "query");
  const attempt = Attempt.safeParse(
    await vault.unseal(readCookie(context, request, "github_app") ?? "").catch(() => undefined),
  ).data;
  // The browser comes from GitHub's site, so it is `state` that shows this admin began it.
  const caller = await findCaller(db, { kind: "browser", hash: signInHash(context, request) ?? "" });
  if (attempt?.state !== state || caller?.member.id !== attempt.member)
    throw new Refusal("That set-up took too long, or began in another browser. Start again.", 403);
  requireRole(caller, "admin");

  const { name, settings, installUrl } = await claimApp(siteOf(attempt.apiUrl), code, attempt.webhook);
  // Not before, since the code outlives a failure of GitHub's.
  writeCookie(context, reply, "github_app", "", 0);
  const { id } = await context.core.sources.save(caller.member.teamId, "github", name, settings);
  const added = { id, query: {}, body: { kind: "github", name }, result: undefined, address: request.ip };
  await recordAction(db, caller.member, "addSource", added);
  return reply.redirect(installUrl);
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

function sendPage(reply: FastifyReply, body: string): FastifyReply {
  const script = createHash("sha256").update(SUBMIT).digest("base64");
  return reply
    .header("content-security-policy", `default-src 'none'; script-src 'sha256-${script}'; frame-ancestors 'none'`)
    .type("text/html; charset=utf-8")
    .send(
      `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Connect GitHub</title>${body}`,
    );
}

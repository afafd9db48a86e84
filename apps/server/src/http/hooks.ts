import type { HookRequest } from "@farhand/channels";
import { hashToken } from "@farhand/store";
import type { FastifyInstance } from "fastify";
import { hangUps } from "../agents/hang-ups.ts";
import { bearerToken, requireRole } from "../auth/caller.ts";
import { findCaller } from "../auth/credentials.ts";
import type { Context } from "../context.ts";
import { HOOK_BYTES, limitLargeBodies, limitRate } from "./limits.ts";

interface Hook {
  Params: { kind: string; source?: string };
  Querystring: Record<string, string | string[]>;
  Body: Buffer | undefined;
}

/** Give it a scope of its own: bodies stay raw here, because signatures cover their bytes. */
export function serveHooks(scope: FastifyInstance, { config, store, core }: Context): void {
  const hungUp = hangUps(scope);
  limitRate(scope, {
    perMinute: config.FARHAND_HOOK_RATE,
    variable: "FARHAND_HOOK_RATE",
    provedOnly: true,
    keyOf({ ip, params }) {
      const { kind, source = "" } = params as Hook["Params"];
      return `${ip} ${kind} ${source.toUpperCase()}`;
    },
  });
  limitLargeBodies(scope);
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", { parseAs: "buffer" }, (_, body, done) => done(null, body));

  scope.post<Hook>("/hooks/:kind/:source?", { bodyLimit: HOOK_BYTES }, async (request, reply) => {
    const { params, headers, body = Buffer.alloc(0) } = request;
    const query = Object.fromEntries(Object.entries(request.query).map(([name, value]) => [name, [value].flat()[0]]));
    // A token that is no Member's may still be the Source's own.
    const token = bearerToken(request) ?? basicPassword(headers.authorization);
    const caller = token ? await findCaller(store.db, { kind: "token", hash: hashToken(token) }) : undefined;
    if (caller) requireRole(caller, "member");
    const hook: HookRequest = { headers, query, body, member: caller?.member, hungUp: () => hungUp(reply) };
    const answer = await core.sources.receive(params.kind, params.source?.toUpperCase(), hook);
    return reply
      .code(answer.status)
      .headers(answer.headers ?? {})
      .send(answer.body);
  });
}

/** Many mail providers can set no header, but take an address of the form `https://user:TOKEN@host`. */
function basicPassword(authorization = ""): string | undefined {
  const [, encoded = ""] = /^basic +(\S+)$/i.exec(authorization) ?? [];
  return /:(.+)/.exec(Buffer.from(encoded, "base64").toString())?.[1];
}

import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { MAX_FRAME_BYTES, Refusal } from "@farhand/protocol";
import { API_PREFIX } from "@farhand/protocol/api/index";
import cookie from "@fastify/cookie";
import rateLimit from "@fastify/rate-limit";
import websocket from "@fastify/websocket";
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from "fastify";
import { sql } from "kysely";
import { serveAgentCard } from "../agents/card.ts";
import { serveMcp } from "../agents/mcp.ts";
import { authenticate, credentialOf } from "../auth/caller.ts";
import type { Context } from "../context.ts";
import { serveApi } from "./api.ts";
import { serveConsole } from "./console.ts";
import { serveGitHubApp } from "./github-app.ts";
import { serveHooks } from "./hooks.ts";
import { BODY_BYTES, limitRate } from "./limits.ts";
import { serveLive } from "./live.ts";
import { serveMachines } from "./machines.ts";
import { serveMetrics } from "./metrics.ts";
import { openApi } from "./openapi.ts";
import { handleError, sendProblem } from "./problems.ts";
import { serveProviders } from "./providers.ts";
import { serveWatchdog } from "./watchdog.ts";

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

export async function createApp(context: Context, server: Server): Promise<FastifyInstance> {
  const app = Fastify({
    serverFactory: () => server,
    loggerInstance: context.store.log as FastifyBaseLogger,
    // An address may hold a webhook's token or a sign-in code.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    bodyLimit: BODY_BYTES,
    return503OnClosing: false,
    trustProxy: context.config.FARHAND_TRUSTED_PROXIES ?? false,
    routerOptions: { ignoreTrailingSlash: true, ignoreDuplicateSlashes: true },
    frameworkErrors: (error, _, reply) => void sendProblem(reply, 400, error.message),
  });
  const headers = context.url.startsWith("https:")
    ? { ...HEADERS, "strict-transport-security": "max-age=31536000" }
    : HEADERS;
  app.addHook("onRequest", async (_, reply) => void reply.headers(headers));
  app.setErrorHandler(handleError);
  app.setNotFoundHandler((_, reply) =>
    sendProblem(reply, 404, `There is no such route. ${API_PREFIX}/openapi.json lists them.`),
  );
  readEveryBodyAsJson(app);
  await app.register(cookie);
  await app.register(websocket, { options: { maxPayload: MAX_FRAME_BYTES }, preClose: async () => sayGoodbye(app) });
  await app.register(rateLimit, {
    global: false,
    errorResponseBuilder: (_, { after }) => new Refusal(`Too many attempts. Try again in ${after}.`, 429),
  });

  serveMetrics(app, context);
  app.get("/healthz", async () => ({ ok: true }));
  app.get("/readyz", async () => {
    await sql`select`
      .execute(context.store.db)
      .catch(() => Promise.reject(new Refusal("The database does not answer.", 503)));
    return { ok: true };
  });
  await app.register(async (scope) => serveMembers(scope, context));
  serveProviders(app, context);
  serveMachines(app, context);
  serveWatchdog(app, context);
  serveAgentCard(app, context);
  await app.register(async (scope) => serveHooks(scope, context));
  await app.register(async (scope) => serveGitHubApp(scope, context));
  await serveConsole(app, context);
  return app;
}

/** The rate goes by token, not by Member, so that a runaway script leaves its owner the console, to revoke it. */
function serveMembers(scope: FastifyInstance, context: Context): void {
  limitRate(scope, {
    perMinute: context.config.FARHAND_API_RATE,
    variable: "FARHAND_API_RATE",
    keyOf: (request) => credentialOf(context, request)?.hash ?? request.ip,
  });
  let description: object | undefined;
  scope.get(`${API_PREFIX}/openapi.json`, async (request) => {
    await authenticate(context, request);
    description ??= openApi(context.url);
    return description;
  });
  serveApi(scope, context);
  serveLive(scope, context);
  serveMcp(scope, context);
}

/** Whatever type it is labelled with, as by a bare `curl -d`. An empty body is none. */
function readEveryBodyAsJson(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("*", { parseAs: "string" }, (request, text, done) => {
    if (text.trim() === "") return done(null, undefined);
    void parseJson(request, text, (error, value) =>
      done(error && new Refusal("The body is not valid JSON.", 400), value),
    );
  });
}

function sayGoodbye({ websocketServer }: FastifyInstance): void {
  for (const socket of websocketServer.clients) socket.close(1001, "The server is restarting.");
  websocketServer.close();
}

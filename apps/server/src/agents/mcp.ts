import { watchTeam } from "@farhand/channels/watch";
import { Refusal } from "@farhand/protocol";
import { createClient } from "@farhand/protocol/api/index";
import type { FastifyInstance, FastifyRequest, InjectOptions } from "fastify";
import { authenticate, bearerToken } from "../auth/caller.ts";
import type { Context } from "../context.ts";
import { hangUps } from "./hang-ups.ts";

/** MCP over streamable HTTP. It keeps no session, so any replica can answer any request. */
export function serveMcp(app: FastifyInstance, context: Context): void {
  const hungUp = hangUps(app);
  const teams = new WeakMap<FastifyRequest, string>();

  app.route({
    method: ["GET", "POST", "DELETE"],
    url: "/mcp",
    // Only a token will do, so no other site's page can use a browser's sign-in here.
    async onRequest(request) {
      if (!bearerToken(request)) {
        throw new Refusal("Send an API token from the console's settings as `Authorization: Bearer TOKEN`.", 401);
      }
      teams.set(request, (await authenticate(context, request)).member.teamId);
    },
    async handler(request, reply) {
      const [{ createMcpHandler }, { mcpServer }] = await Promise.all([
        import("@modelcontextprotocol/server"),
        import("./mcp-tools.ts"),
      ]);
      const signal = hungUp(reply);
      const api = createClient({ token: bearerToken(request), fetch: inProcess(app, request.ip) });
      const watch = (seconds: number): AsyncIterable<void> =>
        watchTeam(context.store, teams.get(request) ?? "", signal, seconds * 1000);
      const mcp = createMcpHandler(() => mcpServer({ api, signal, watch }));
      reply.raw.once("close", () => void mcp.close());

      const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]);
      const forwarded = new Request(`${context.url}/mcp`, { method: request.method, headers });
      return mcp.fetch(forwarded, { parsedBody: request.body });
    },
  });
}

function inProcess(app: FastifyInstance, remoteAddress: string): typeof fetch {
  return async (url, { method, headers, body: payload } = {}) => {
    const answer = await app.inject({ url: String(url), method, headers, payload, remoteAddress } as InjectOptions);
    return new Response(answer.body || null, { status: answer.statusCode });
  };
}

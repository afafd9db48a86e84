import { readableBy } from "@farhand/engine";
import { API_PREFIX, type Route, type RouteName, routes } from "@farhand/protocol/api/index";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { recordAction } from "../api/audit.ts";
import { handlers } from "../api/index.ts";
import { authenticate, authorise, refuseOtherSites } from "../auth/caller.ts";
import type { Caller } from "../auth/credentials.ts";
import type { Context } from "../context.ts";
import { THROTTLED } from "./limits.ts";
import { parse } from "./problems.ts";

/** The only way that a route of the table is served, so none can lack its guard. */
export function serveApi(app: FastifyInstance, context: Context): void {
  const callers = new WeakMap<FastifyRequest, Caller>();
  const { db } = context.store;

  for (const [name, route] of Object.entries(routes) as [RouteName, Route][]) {
    const { method, role } = route;
    const handler = handlers[name] as (input: object) => Promise<unknown>;
    app.route<{ Params: Record<string, string> }>({
      method,
      url: API_PREFIX + route.path,
      config: route.throttled ? THROTTLED : {},
      // Before the body is read, so that a stranger costs little.
      async onRequest(request) {
        if (role === "anyone") return method === "GET" ? undefined : refuseOtherSites(context, request);
        const caller = await authenticate(context, request);
        authorise(caller, { ...route, role });
        callers.set(request, caller);
      },
      async handler(request, reply) {
        const caller = callers.get(request);
        const params = Object.fromEntries(
          Object.entries(request.params).map(([key, id]) => [key, id.trim().toUpperCase()]),
        );
        const query = route.query && parse(route.query, withoutBlanks(request.query), "query");
        const body = route.body && parse(route.body, request.body ?? {}, "body");
        const reader = caller && {
          caller,
          member: caller.member,
          teamId: caller.member.teamId,
          audiences: await readableBy(db, caller.member),
        };
        const result = await handler({ ...context, ...reader, ...params, db, request, reply, query, body });
        if (caller && method !== "GET")
          await recordAction(db, caller.member, name, { id: params.id, query, body, result, address: request.ip });
        return route.response ? reply.code(route.status ?? 200).send(result) : reply.code(204).send();
      },
    });
  }
}

/** A form's empty field means no filter. */
function withoutBlanks(query: unknown): object {
  return Object.fromEntries(Object.entries(query as object).filter(([, value]) => value !== ""));
}

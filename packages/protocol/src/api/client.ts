import type { z } from "zod";
import { API_PREFIX, type PathParams, Problem, type ResponseOf, type Route, TEAM_HEADER } from "./route.ts";
import { type RouteName, type Routes, routes } from "./routes.ts";

/** Path parameters by name, with `query` and `body` where the route has them. */
export type ArgumentsOf<R extends Route> = PathParams<R["path"]> &
  (R extends { query: z.ZodType } ? { query?: z.input<R["query"]> } : unknown) &
  (R extends { body: z.ZodType } ? { body: z.input<R["body"]> } : unknown) & {
    signal?: AbortSignal;
    idempotencyKey?: string;
  };

type Method<R extends Route> =
  Record<never, never> extends ArgumentsOf<R>
    ? (input?: ArgumentsOf<R>) => Promise<ResponseOf<R>>
    : (input: ArgumentsOf<R>) => Promise<ResponseOf<R>>;

export type Client = { [Name in RouteName]: Method<Routes[Name]> };

export class ApiError extends Error {
  readonly status: number;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.status = problem.status;
  }
}

export interface ClientOptions {
  /** Default: the page's own origin. */
  url?: string;
  /** With none, the browser's cookie is used. */
  token?: string;
  /** The Team on show. If the browser has since moved to another, requests fail with 409. */
  team?: () => string | undefined;
  fetch?: typeof fetch;
}

interface Input extends Record<string, unknown> {
  query?: Record<string, unknown>;
  signal?: AbortSignal;
  idempotencyKey?: string;
}

/** `await client.getTicket({ id: "T12" })`. Throws `ApiError`. */
export function createClient(options: ClientOptions = {}): Client {
  const methods = Object.entries(routes).map(([name, route]) => [
    name,
    (input: Input = {}) => call(options, route, input),
  ]);
  return Object.fromEntries(methods) as Client;
}

async function call(options: ClientOptions, route: Route, input: Input): Promise<unknown> {
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(input[name])));
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(input.query ?? {})) {
    for (const value of [values ?? []].flat()) query.append(name, String(value));
  }
  const team = options.team?.();
  const base = options.url?.replace(/\/+$/, "") ?? "";
  const response = await (options.fetch ?? fetch)(`${base}${API_PREFIX}${path}${String(query) && `?${query}`}`, {
    method: route.method,
    signal: input.signal,
    body: route.body && JSON.stringify(input.body),
    headers: {
      ...(route.body && { "content-type": "application/json" }),
      ...(options.token && { authorization: `Bearer ${options.token}` }),
      ...(input.idempotencyKey && { "idempotency-key": input.idempotencyKey }),
      ...(team && { [TEAM_HEADER]: team }),
    },
  });
  if (response.ok) return route.response && response.json();
  const { status, statusText: title } = response;
  const problem = Problem.safeParse(await response.json().catch(() => undefined));
  throw new ApiError(problem.data ?? { type: "about:blank", title, status, detail: `The server answered ${status}.` });
}

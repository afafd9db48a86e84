import { createHash } from "node:crypto";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { jwtVerify } from "jose";
import { ZodError } from "zod";
import { found, fullName, type Issue, isPull, type Pull, Refusal, type Repo, type Token, type User } from "./state.ts";
import type { World } from "./world.ts";

export interface Call {
  params: Record<string, string>;
  query: Record<string, string | undefined>;
  body: unknown;
  reply: FastifyReply;
  /** One page of `items`, with the `Link` header. */
  page<T>(items: T[]): T[];
}

export interface RepoCall extends Call {
  repo: Repo;
  user: User;
  /** What `:number` names. */
  issue(): Issue;
  pull(): Pull;
}

type Route = `${"GET" | "POST" | "PATCH" | "PUT" | "DELETE"} ${string}`;

const bearer = ({ headers }: FastifyRequest): string => headers.authorization?.replace(/^(bearer|token) /i, "") ?? "";

/** What all routes share: credentials, permissions, redirects after a rename, pages and ETags. */
export class Api {
  constructor(
    private readonly server: FastifyInstance,
    readonly world: World,
  ) {
    server.setErrorHandler((error, _, reply) => {
      if (error instanceof ZodError) return reply.code(422).send({ message: "Invalid request.", errors: error.issues });
      if (!(error instanceof Refusal)) throw error;
      return reply.code(error.status).send({ message: error.summary, errors: error.errors });
    });
  }

  /** A route with no credentials. `/api/v3` is put before its path unless that starts with `//`. */
  open(route: Route, handle: (call: Call, request: FastifyRequest) => unknown): void {
    const [method = "", path = ""] = route.split(" ");
    this.server.route({
      method,
      url: path.startsWith("//") ? path.slice(1) : `/api/v3${path}`,
      handler: async (request, reply) => {
        const { params, query, body } = request as unknown as Call;
        const page = <T>(items: T[]): T[] => this.#page(items, request, reply);
        if (method === "POST") reply.code(201);
        const answer = await handle({ params, query, body, reply, page }, request);
        return answer === reply ? reply : this.#answer(answer, request, reply);
      },
    });
  }

  /** A route for the App itself. */
  app(route: Route, handle: (call: Call) => unknown): void {
    this.open(route, async (call, request) => {
      const { id, publicKey } = this.world.app;
      const options = { algorithms: ["RS256"], requiredClaims: ["iat", "exp"] };
      const claims = (await jwtVerify(bearer(request), publicKey, options).catch(() => undefined))?.payload;
      if (String(claims?.iss) !== String(id)) throw new Refusal(401, "A JSON web token could not be decoded");
      if ((claims?.exp ?? 0) > Date.now() / 1000 + 600)
        throw new Refusal(401, "'Expiration time' claim ('exp') is too far in the future");
      return handle(call);
    });
  }

  /** A route for an installation's or a person's token. */
  token(route: Route, handle: (call: Call, token: Token, request: FastifyRequest) => unknown): void {
    this.open(route, (call, request) => {
      const token = this.world.token(bearer(request));
      if (!token) throw new Refusal(401, "Bad credentials");
      return handle(call, token, request);
    });
  }

  /** A route under `/repos/OWNER/NAME` and `/repositories/ID`. It needs `permission`: to read for GET, else to write. */
  repo(route: Route, permission: string, handle: (call: RepoCall) => unknown): void {
    for (const prefix of ["/repos/:owner/:repo", "/repositories/:repositoryId"])
      this.token(route.replace(" ", ` ${prefix}`) as Route, (call, token, { method, url }) => {
        const { owner, repo: name, repositoryId, number } = call.params;
        const repo = found(
          repositoryId
            ? this.world.repos.find(({ id }) => id === Number(repositoryId))
            : this.world.repo(`${owner}/${name}`),
        );
        this.permit(token, repo, permission, method === "GET" ? "read" : "write");
        if (!repositoryId && fullName(repo).toLowerCase() !== `${owner}/${name}`.toLowerCase()) {
          const moved = url.replace(/\/repos\/[^/]+\/[^/?]+/, `/repositories/${repo.id}`);
          return call.reply.redirect(this.world.url + moved, method === "GET" ? 301 : 307);
        }
        const issue = (): Issue => {
          const wanted = found(repo.issues[Number(number) - 1]);
          if (wanted.deleted) throw new Refusal(410, "This issue was deleted");
          return wanted;
        };
        return handle({ ...call, repo, user: token.user, issue, pull: () => found([issue()].find(isPull)) });
      });
  }

  permit(token: Token, repo: Repo, permission: string, needed: "read" | "write"): void {
    const access = this.world.access(token, repo, permission);
    found(access !== "hidden");
    if (access !== needed && access !== "write")
      throw new Refusal(
        403,
        `Resource not accessible by ${token.installation ? "integration" : "personal access token"}`,
      );
  }

  #page<T>(items: T[], request: FastifyRequest, reply: FastifyReply): T[] {
    const url = new URL(request.url, this.world.url);
    const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
    const number = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", String(number + 1));
    if (items.length > number * size) reply.header("link", `<${url}>; rel="next"`);
    return items.slice((number - 1) * size, number * size);
  }

  #answer(answer: unknown, request: FastifyRequest, reply: FastifyReply): FastifyReply {
    const json = JSON.stringify(answer, (_, value) => (typeof value === "bigint" ? `bigint:${value}` : value));
    if (request.method === "GET") {
      // As on GitHub, an ETag holds only for the token that got it.
      const etag = `W/"${createHash("sha256").update(bearer(request)).update(json).digest("hex")}"`;
      reply.header("etag", etag);
      if (request.headers["if-none-match"] === etag) return reply.code(304).send();
    }
    return reply.type("application/json; charset=utf-8").send(json.replace(/"id":"bigint:(\d+)"/g, '"id":$1'));
  }
}

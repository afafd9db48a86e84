import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Fastify, { type FastifyInstance, type FastifyRequest } from "fastify";
import { Api } from "./api.ts";
import { appRoutes } from "./app-routes.ts";
import { checkRoutes } from "./check-routes.ts";
import { gitRoutes } from "./git-routes.ts";
import { issueRoutes } from "./issue-routes.ts";
import { pullRoutes } from "./pull-routes.ts";
import { GitHubRepository, type RepositoryOptions } from "./repository-driver.ts";
import type { HookTarget, Webhooks } from "./webhooks.ts";
import { World } from "./world.ts";

export type { GitHubIssue, GitHubPull } from "./issue-driver.ts";
export type { GitHubRepository } from "./repository-driver.ts";
export { type GitHubSignIn, startGitHubSignIn } from "./sign-in.ts";
export type { Emitted as GitHubEvent } from "./webhooks.ts";

/** `drop`: do what was asked, then cut the connection. A function: hold the request until it is done. Otherwise refuse with this. */
export type GitHubFault =
  | "drop"
  | (() => Promise<unknown>)
  | { status: number; message?: string; errors?: object[]; headers?: Record<string, string> };

/** A local stand-in for GitHub with one App, laid out like Enterprise Server: the API is under `/api/v3`. */
export class GitHubStandIn {
  /** Each API and git request that has been answered, as `GET /repos/acme/shop/issues?…`. */
  readonly requests: { route: string; status: number }[] = [];
  readonly #server: FastifyInstance = Fastify({ bodyLimit: 2 ** 28, forceCloseConnections: true });
  readonly #faults: { route: RegExp; fault: GitHubFault; times: number }[] = [];

  private constructor(readonly world: World) {
    const routeOf = ({ method, url }: FastifyRequest): string => `${method} ${url.replace("/api/v3", "")}`;
    const dropping = new WeakSet<FastifyRequest>();
    this.#server.addContentTypeParser("*", { parseAs: "buffer" }, (_, body, done) => done(null, body));
    this.#server.addHook("onRequest", async (request, reply) => {
      const planned = this.#faults.find(({ route, times }) => times > 0 && route.test(routeOf(request)));
      if (!planned) return;
      planned.times--;
      const { fault } = planned;
      if (fault === "drop") dropping.add(request);
      else if (typeof fault === "function") await fault();
      else
        await reply
          .code(fault.status)
          .headers(fault.headers ?? {})
          .send({ message: fault.message ?? "Server Error", errors: fault.errors });
    });
    this.#server.addHook("onSend", async (request, reply) => {
      this.requests.push({ route: routeOf(request), status: reply.statusCode });
      if (dropping.has(request)) request.socket.destroy();
    });
    const api = new Api(this.#server, world);
    for (const add of [appRoutes, issueRoutes, pullRoutes, checkRoutes, gitRoutes]) add(api);
  }

  static async start(host: string): Promise<GitHubStandIn> {
    const github = new GitHubStandIn(new World(await mkdtemp(join(tmpdir(), "farhand-github-"))));
    github.world.url = await github.#server.listen({ host, port: 0 });
    return github;
  }

  get url(): string {
    return this.world.url;
  }

  get webhooks(): Webhooks {
    return this.world.webhooks;
  }

  /** The settings of a GitHub Source for its App. */
  get settings(): { apiUrl: string; appId: string; privateKey: string; webhookSecret: string } {
    const { apiUrl, app, pem } = this.world;
    return { apiUrl, appId: String(app.id), privateKey: pem, webhookSecret: app.webhookSecret };
  }

  /** The same, for a server's environment. */
  get env(): Record<string, string> {
    const { apiUrl, appId, privateKey, webhookSecret } = this.settings;
    return {
      GITHUB_API_URL: apiUrl,
      GITHUB_APP_ID: appId,
      GITHUB_PRIVATE_KEY: privateKey,
      GITHUB_WEBHOOK_SECRET: webhookSecret,
    };
  }

  /** Until this is called, or after it is called with nothing, the App has no webhook. */
  deliverTo(target?: HookTarget): void {
    this.webhooks.target = target;
  }

  createRepository(name: string, options: RepositoryOptions = {}): GitHubRepository {
    return new GitHubRepository(this.world, name, options);
  }

  /** The `externalId` of this login's identity. */
  userId(login: string): string {
    return String(this.world.user(login).id);
  }

  /** A fine-grained personal token. As on GitHub, it cannot read a private repository's check runs. */
  personalToken(login: string): string {
    const secret = `github_pat_${randomBytes(41).toString("hex")}`;
    const { checks: _, ...permissions } = this.world.app.permissions;
    this.world.tokens.set(secret, { user: this.world.user(login), permissions, expiresAt: Number.POSITIVE_INFINITY });
    return secret;
  }

  /** The next requests that match, such as `/^POST .*comments$/`, meet this fault. */
  fault(route: RegExp, fault: GitHubFault, times = 1): void {
    this.#faults.push({ route, fault, times });
  }

  async close(): Promise<void> {
    this.deliverTo();
    await this.webhooks.settled();
    await this.#server.close();
    await rm(this.world.folder, { recursive: true, force: true });
  }
}

export const startGitHub = (host = "127.0.0.1"): Promise<GitHubStandIn> => GitHubStandIn.start(host);

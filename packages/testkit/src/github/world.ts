import { generateKeyPairSync, randomBytes } from "node:crypto";
import { APP_EVENTS, APP_PERMISSIONS } from "@farhand/channels/github/permissions";
import { fullName, type Installation, type Permissions, type Post, type Repo, type Token, type User } from "./state.ts";
import { Webhooks } from "./webhooks.ts";

/** Everything that one stand-in knows. */
export class World {
  url = "";
  /** Added to the clock, to make history. */
  offsetMs = 0;
  readonly users = new Map<string, User>();
  readonly repos: Repo[] = [];
  readonly installations: Installation[] = [];
  readonly tokens = new Map<string, Token>();
  readonly webhooks = new Webhooks(this);
  readonly app = {
    id: 4100,
    slug: "farhand",
    webhookSecret: randomBytes(20).toString("hex"),
    permissions: { ...APP_PERMISSIONS } as Permissions,
    events: [...APP_EVENTS] as string[],
    ...generateKeyPairSync("rsa", { modulusLength: 2048 }),
  };
  #lastId = 1000;

  constructor(readonly folder: string) {}

  get apiUrl(): string {
    return `${this.url}/api/v3`;
  }

  /** PKCS#1, as GitHub issues it. */
  get pem(): string {
    return this.app.privateKey.export({ type: "pkcs1", format: "pem" }).toString();
  }

  get bot(): User {
    return this.user(`${this.app.slug}[bot]`);
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** GitHub's times are in whole seconds. */
  now(): string {
    return new Date(Date.now() + this.offsetMs).toISOString().replace(/\.\d+/, "");
  }

  /** Any login is an account; one that ends in `[bot]` is an App's. */
  user(login: string, type: User["type"] = login.endsWith("[bot]") ? "Bot" : "User"): User {
    const user = this.users.get(login) ?? { id: this.nextId(), login, type };
    this.users.set(login, user);
    return user;
  }

  post(user: User, body: string): Post {
    return { id: this.nextId(), user, body, createdAt: this.now(), updatedAt: this.now(), reactions: [] };
  }

  repo(name: string): Repo | undefined {
    const wanted = name.toLowerCase();
    return (
      this.repos.find((repo) => fullName(repo).toLowerCase() === wanted) ??
      this.repos.findLast((repo) => repo.formerNames.includes(wanted))
    );
  }

  installationOf(repo: Repo): Installation | undefined {
    return repo.installed ? this.installations.find(({ account }) => account === repo.owner) : undefined;
  }

  install(repo: Repo): void {
    repo.installed = true;
    if (!this.installationOf(repo)) this.installations.push({ id: this.nextId(), account: repo.owner });
  }

  /** What a token may do in a repository: what it was granted, within what its holder may. */
  access(token: Token | undefined, repo: Repo, permission: string): "write" | "read" | "denied" | "hidden" {
    const role = token && repo.roles.get(token.user.login);
    const covered = token?.installation
      ? token.installation === this.installationOf(repo) && (token.repositoryIds?.includes(repo.id) ?? true)
      : role !== undefined;
    if (!token || !covered) return repo.private ? "hidden" : "read";
    const granted = token.permissions[permission] ?? (permission === "metadata" || !repo.private ? "read" : "denied");
    return granted === "write" && (role === "read" || role === "triage") ? "read" : granted;
  }

  token(secret: string): Token | undefined {
    const token = this.tokens.get(secret);
    const installed = !token?.installation || this.installations.includes(token.installation);
    return token && installed && token.expiresAt > Date.now() ? token : undefined;
  }
}

import { App } from "@octokit/app";
import type { Octokit } from "@octokit/core";
import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import { Recent } from "./recent.ts";
import { type GitHubSettings, type Site, siteOf } from "./settings.ts";
import type { Repository, User } from "./shapes.ts";
import { octokitFor, unless } from "./transport.ts";

/** A repository that Farhand can reach, under its present name. */
export interface Remote extends Repository {
  api: Octokit;
  /** The path parameters that name it. */
  at: { owner: string; repo: string };
  defaultBranch: string;
  installation?: { id: number; permissions: { workflows?: string } };
}

/** An id tells a renamed repository from a newer one that took its name. */
export interface Wanted {
  full_name: string;
  id?: number;
}

const MINUTE = 60_000;
/** Not there, suspended or blocked. */
const OUT_OF_REACH = [403, 404, 451];

/** Farhand's standing on one GitHub, as an App or with a person's token. */
export class Client {
  readonly site: Site;
  readonly app: App | undefined;
  /** Speaks as the App itself, or as the token's owner. */
  readonly api: Octokit;
  readonly #self = new Recent<string>(() => 60 * MINUTE);
  readonly #remotes = new Recent<Remote | undefined>((remote) => (remote ? MINUTE : 5000));
  readonly #writers = new Recent<boolean>(() => MINUTE);
  readonly #readTokens = new Recent<string>(() => 10 * MINUTE);

  constructor({ apiUrl, appId, privateKey, token }: GitHubSettings) {
    this.site = siteOf(apiUrl);
    const Octokit = octokitFor(this.site);
    this.app = appId && privateKey ? new App({ appId, privateKey, Octokit }) : undefined;
    this.api = this.app?.octokit ?? new Octokit({ auth: token });
  }

  /** The login that Farhand's posts have. */
  login(): Promise<string> {
    return this.#self.get("", async () =>
      this.app
        ? `${(await this.api.request("GET /app")).data?.slug}[bot]`
        : (await this.api.request("GET /user")).data.login,
    );
  }

  /** As `repositoryName` spells it. */
  nameOf({ full_name }: Wanted): string {
    return `${this.site.host}/${full_name}`.toLowerCase();
  }

  /** Undefined for a repository of another host. */
  async named(repository: string, fresh = false): Promise<Remote | undefined> {
    const [host, ...path] = repository.split("/");
    return host === this.site.host && path.length === 2 ? this.locate({ full_name: path.join("/") }, fresh) : undefined;
  }

  /** `fresh`: for a decision that rests on whether it is private. */
  locate({ full_name, id }: Wanted, fresh = false): Promise<Remote | undefined> {
    const load = async (): Promise<Remote | undefined> => {
      const remote = await this.#byName(full_name);
      return id === undefined || remote?.id === id ? remote : this.#byId(id);
    };
    return this.#remotes.get(`${id} ${full_name.toLowerCase()}`, load, fresh);
  }

  /** Every repository that the App is installed on. */
  async installed(): Promise<Remote[]> {
    const remotes: Remote[] = [];
    if (!this.app) return remotes;
    for (const installation of await paginate(this.api, "GET /app/installations", { per_page: 100 })) {
      if (installation.suspended_at) continue;
      const api = await this.app.getInstallationOctokit(installation.id);
      // One organization's IP allow list, say, must not hide the others.
      const listed = await unless(OUT_OF_REACH, paginate(api, "GET /installation/repositories", { per_page: 100 }));
      remotes.push(...(listed ?? []).map((repository) => toRemote(repository, api, installation)));
    }
    return remotes;
  }

  /** After a rename, a transfer or a change to an installation. */
  forget(): void {
    for (const cache of [this.#remotes, this.#writers, this.#readTokens]) cache.clear();
  }

  /** Whether `mayWrite` would answer without asking GitHub. */
  knows(repository: Repository, user: User): boolean {
    return this.#writers.has(`${repository.id} ${user.id}`);
  }

  mayWrite(repository: Repository, user: User, fresh: boolean): Promise<boolean> {
    const load = async (): Promise<boolean> => {
      const remote = await this.locate(repository);
      if (!remote) return false;
      const route = "GET /repos/{owner}/{repo}/collaborators/{username}/permission";
      const answer = await unless([404], remote.api.request(route, { ...remote.at, username: user.login }));
      // A login can pass to another account. The id cannot.
      const same = answer !== undefined && (answer.data.user?.id ?? user.id) === user.id;
      return same && ["admin", "maintain", "write"].includes(answer.data.permission);
    };
    return this.#writers.get(`${repository.id} ${user.id}`, load, fresh);
  }

  /** Good for this repository's contents alone. One to push with is always new; one to read with has 50 minutes left. */
  async gitToken({ id, installation }: Remote, access: "read" | "write"): Promise<string | undefined> {
    if (!installation) return undefined;
    const workflows = access === "write" && installation.permissions.workflows === "write";
    const mint = async (): Promise<string> => {
      const { data } = await this.api.request("POST /app/installations/{installation_id}/access_tokens", {
        installation_id: installation.id,
        repository_ids: [id],
        permissions: { contents: access, ...(workflows && { workflows: "write" }) },
      });
      return data.token;
    };
    return access === "write" ? mint() : this.#readTokens.get(`${installation.id} ${id}`, mint);
  }

  async #byName(fullName: string): Promise<Remote | undefined> {
    const at = pathOf(fullName);
    const installation =
      this.app && (await unless(OUT_OF_REACH, this.api.request("GET /repos/{owner}/{repo}/installation", at)))?.data;
    if (this.app && !installation) return undefined;
    const api = this.app && installation ? await this.app.getInstallationOctokit(installation.id) : this.api;
    const found = await unless(OUT_OF_REACH, api.request("GET /repos/{owner}/{repo}", at));
    return found && toRemote(found.data, api, installation);
  }

  async #byId(id: number): Promise<Remote | undefined> {
    if (this.app) return (await this.installed()).find((remote) => remote.id === id);
    const found = await unless(OUT_OF_REACH, this.api.request("GET /repositories/{id}", { id }));
    return found && toRemote(found.data, this.api);
  }
}

function pathOf(fullName: string): Remote["at"] {
  const [owner = "", repo = ""] = fullName.split("/");
  return { owner, repo };
}

function toRemote(
  found: { id: number | bigint; full_name: string; private: boolean; default_branch: string },
  api: Octokit,
  installation?: Remote["installation"],
): Remote {
  const { full_name, default_branch: defaultBranch } = found;
  return {
    id: Number(found.id),
    full_name,
    private: found.private,
    at: pathOf(full_name),
    defaultBranch,
    api,
    installation,
  };
}

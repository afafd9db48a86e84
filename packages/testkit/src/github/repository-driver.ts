import { join } from "node:path";
import { Bare, type Files, git } from "./git.ts";
import { type CheckOptions, Driver, GitHubIssue, GitHubPull, MAINTAINER } from "./issue-driver.ts";
import { openIssue } from "./issues.ts";
import { afterPush, openPull, setCheck } from "./pulls.ts";
import { type Check, fullName, isPull, type Repo, type RepositoryRole } from "./state.ts";
import * as view from "./views.ts";
import type { World } from "./world.ts";

export interface RepositoryOptions {
  files?: Files;
  /** Default: true. */
  private?: boolean;
  /** Whether the App is installed on it. Default: true. */
  installed?: boolean;
  /** By login. `maintainer` may always write. A login that starts with `hidden` is a private member of the organization. */
  roles?: Record<string, RepositoryRole>;
}

export class GitHubRepository extends Driver {
  readonly state: Repo;

  constructor(world: World, name: string, options: RepositoryOptions) {
    super(world);
    const id = world.nextId();
    this.state = {
      id,
      ...this.#named(name),
      formerNames: [],
      private: options.private ?? true,
      drafts: true,
      installed: false,
      defaultBranch: "main",
      bare: new Bare(join(world.folder, `${id}.git`), "main"),
      roles: new Map(Object.entries({ [MAINTAINER]: "maintain", ...options.roles })),
      labels: new Set(["bug", "duplicate", "enhancement"]),
      issues: [],
      events: [],
      checks: [],
    };
    const files = options.files ?? { "README.md": `# ${name}\n` };
    this.state.bare.commit("refs/heads/main", undefined, files, "First commit", MAINTAINER);
    world.repos.push(this.state);
    if (options.installed ?? true) world.install(this.state);
  }

  /** As Farhand names it: `127.0.0.1/acme/shop`. */
  get name(): string {
    return `${new URL(this.world.url).hostname}/${fullName(this.state)}`.toLowerCase();
  }

  get remote(): string {
    return `${view.webUrl(this.world, this.state)}.git`;
  }

  get issues(): GitHubIssue[] {
    return this.state.issues.filter((issue) => !issue.pull).map((issue) => new GitHubIssue(this.world, issue));
  }

  get pulls(): GitHubPull[] {
    return this.state.issues.filter(isPull).map((pull) => new GitHubPull(this.world, pull));
  }

  /** A person's checkout in `folder`, whose `origin` is this repository's HTTP address. It holds no credentials. */
  clone(folder: string): string {
    git(this.world.folder, "clone", "--no-hardlinks", this.state.bare.folder, folder);
    git(folder, "remote", "set-url", "origin", this.remote);
    return folder;
  }

  branches(): Map<string, string> {
    return this.state.bare.branches();
  }

  file(path: string, ref = "main"): string | undefined {
    return this.state.bare.file(ref, path);
  }

  /** A new branch starts from `main`. */
  commit(files: Files, { branch = "main", message = "Change", by = MAINTAINER } = {}): Promise<string> {
    const commit = this.state.bare.commit(`refs/heads/${branch}`, this.#tip(branch), files, message, by);
    afterPush(this.world, this.state, this.world.user(by));
    return this.done(commit);
  }

  openIssue(wanted: { title: string; body?: string; labels?: string[] }, by = MAINTAINER): Promise<GitHubIssue> {
    const { title, body = "", labels = [] } = wanted;
    return this.done(
      new GitHubIssue(this.world, openIssue(this.world, this.state, this.world.user(by), title, body, labels)),
    );
  }

  /** With `fork`, the commit exists only at `refs/pull/N/head`. */
  openPull(
    wanted: { title: string; body?: string; branch: string; files: Files; fork?: boolean },
    by = MAINTAINER,
  ): Promise<GitHubPull> {
    const { title, body = "", branch, files, fork } = wanted;
    const user = this.world.user(by);
    const ref = fork ? `refs/pull/${this.state.issues.length + 1}/head` : `refs/heads/${branch}`;
    const head = this.state.bare.commit(ref, this.#tip(fork ? "main" : branch), files, title, by);
    const details = { title, body, branch, head, base: "main", draft: false, fork: fork ? user : undefined };
    return this.done(new GitHubPull(this.world, openPull(this.world, this.state, user, details)));
  }

  /** CI's word on a commit; by default, the newest on `main`. */
  check(name: string, state: Check["state"], options: CheckOptions & { commit?: string } = {}): Promise<Check> {
    const { log = "", kind = "job", commit = this.#tip("main") } = options;
    return this.done(setCheck(this.world, this.state, { commit, name, state, log, kind }));
  }

  /** To another name or another owner. */
  rename(name: string): Promise<void> {
    const { state, world } = this;
    const action = name.startsWith(`${state.owner.login}/`) ? "renamed" : "transferred";
    state.formerNames.push(fullName(state).toLowerCase());
    Object.assign(state, this.#named(name));
    world.install(state);
    return this.done(world.webhooks.emit("repository", state, world.user(MAINTAINER), { action }));
  }

  makePublic(): Promise<void> {
    const { state, world } = this;
    state.private = false;
    return this.done(world.webhooks.emit("repository", state, world.user(MAINTAINER), { action: "publicized" }));
  }

  /** Takes it out of the App's installation. */
  uninstall(): Promise<void> {
    const { state, world } = this;
    const removed = { action: "removed", repositories_removed: [{ id: state.id, full_name: fullName(state) }] };
    world.webhooks.emit("installation_repositories", state, world.user(MAINTAINER), removed);
    state.installed = false;
    return this.done(undefined);
  }

  #named(name: string): Pick<Repo, "owner" | "name"> {
    const [owner = "", short = ""] = name.split("/");
    return { owner: this.world.user(owner, "Organization"), name: short };
  }

  #tip(branch: string): string {
    const branches = this.branches();
    return branches.get(branch) ?? branches.get("main") ?? "";
  }
}

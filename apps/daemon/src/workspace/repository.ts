import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { paths, privateFolder } from "../home/paths.ts";
import { shortHash } from "../system/paths.ts";
import { Queue } from "../system/time.ts";
import { AUTHOR, Git } from "./git.ts";
import type { CheckoutRecord, Places } from "./record.ts";
import type { Remote } from "./remote.ts";

/** In a Ticket's repository: the newest known commit of its base, and the tip of its branch on the remote. */
export const BASE = "refs/farhand/base";
export const REMOTE_BRANCH = "refs/farhand/remote";
/** The Ticket's work, under a fixed name: its branch's name came from the server. */
export const WORK = "refs/farhand/work";

const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-prune"];
const queues = new Map<string, Queue>();

/**
 * The daemon's copy of what a share has committed. Every Ticket borrows its objects, so nothing is ever pruned from
 * it, and no sandbox needs to see the owner's `.git`, with its stashes, other branches and credentials.
 */
export class Mirror extends Git {
  constructor(
    readonly source: string,
    signal?: AbortSignal,
    /** A submodule's mirror lies in its superproject's, and so is readable wherever that is. */
    parent?: Mirror,
  ) {
    super(parent ? join(parent.path, "modules", shortHash(source)) : mirrorOf(source), signal, true);
  }

  /** Fetches one ref, from the owner's checkout unless a remote is given, and returns its commit. */
  update(ref: string, remote?: Remote): Promise<string> {
    const queue = queues.get(this.path) ?? new Queue();
    queues.set(this.path, queue);
    return queue.add(async () => {
      // Git makes this folder last, so a start that was cut short is made again.
      if (!existsSync(join(this.path, "objects", "info"))) await initBare(this, this.source);
      const local = `refs/heads/${remote ? "remote" : "owner"}`;
      // Only this queue writes here, so a lock can only be left from a crash.
      for (const name of [local, "shallow"]) rmSync(join(this.path, `${name}.lock`), { force: true });
      // Version tags, which builds read through `git describe`, follow the commits that they name.
      const fetch = FETCH.filter((flag) => flag !== "--no-tags");
      await this.run([...fetch, "--update-shallow", "--", remote?.url ?? this.source, `+${ref}:${local}`], {
        env: remote?.env,
      });
      return this.run(["rev-parse", local]);
    });
  }
}

export function mirrorOf(source: string): string {
  return join(paths.mirrors, shortHash(source));
}

/** The daemon's repository for one checkout of one Ticket. Pushes leave from here, and it outlives the workspace. */
export class Repository extends Git {
  readonly mirror: Mirror;
  readonly owner: Git;

  constructor(
    places: Places,
    readonly checkout: CheckoutRecord,
    signal?: AbortSignal,
  ) {
    super(join(places.repositories, checkout.folder), signal, true);
    this.mirror = new Mirror(checkout.source, signal);
    this.owner = new Git(checkout.source, signal);
  }

  async create(): Promise<void> {
    const alternates = join(this.path, "objects", "info", "alternates");
    // A full disk can leave the file empty or short.
    if (existsSync(alternates) && readFileSync(alternates, "utf8").endsWith("\n")) return;
    await initBare(this, this.checkout.source);
    mkdirSync(join(this.mirror.path, "objects"), { recursive: true });
    writeFileSync(alternates, `${this.mirror.path}/objects\n`);
  }

  async setBase(commit: string): Promise<void> {
    const shallow = join(this.mirror.path, "shallow");
    if (existsSync(shallow)) copyFileSync(shallow, join(this.path, "shallow"));
    await this.run(["update-ref", BASE, commit]);
  }

  async fetch({ url, env }: Remote, from: string, to: string, flags: string[] = []): Promise<string> {
    await this.run([...FETCH, ...flags, "--", url, `+${from}:${to}`], { env });
    return this.run(["rev-parse", to]);
  }

  /** A commit of the files in the owner's folder as they are now. Nothing is written there. */
  async snapshot(parent: string | undefined): Promise<string> {
    const index = join(this.path, "snapshot-index");
    const env = {
      GIT_INDEX_FILE: index,
      GIT_OBJECT_DIRECTORY: join(this.path, "objects"),
      ...(this.checkout.kind === "folder" && { GIT_DIR: this.path, GIT_WORK_TREE: this.checkout.source }),
    };
    const exact = this.checkout.kind === "folder" ? ["-c", "core.autocrlf=false"] : [];
    const git = (...args: string[]): Promise<string> =>
      this.owner.run(["-c", `lfs.storage=${this.path}/lfs`, ...exact, ...args], { env });
    rmSync(index, { force: true });
    if (parent) await git("read-tree", parent);
    await git("add", "--all");
    const tree = await git("write-tree");
    rmSync(index, { force: true });
    const identity = ["-c", `user.name=${AUTHOR.name}`, "-c", `user.email=${AUTHOR.email}`];
    const parents = parent ? ["-p", parent] : [];
    return this.run([...identity, "commit-tree", "--no-gpg-sign", "-m", "The shared files", ...parents, tree]);
  }
}

/** HEAD names a branch that is never made, so no tool here reads settings such as `.lfsconfig` out of a commit. */
async function initBare(git: Git, source: string): Promise<void> {
  privateFolder(git.path);
  const format = (await new Git(source).ask(["rev-parse", "--show-object-format"])) ?? "sha1";
  await git.run(["init", "--quiet", "--bare", "--template=", "--initial-branch=none", `--object-format=${format}`]);
}

import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** Path to content; null deletes the file. */
export type Files = Record<string, string | null>;

export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" };

const CONFIG = "[receive]\nhideRefs = refs/pull\nautogc = false\n[gc]\nauto = 0\n[maintenance]\nauto = false\n";

/** GitHub's own rule: an App needs the `workflows` permission to change a workflow. */
const PRE_RECEIVE = `#!/bin/sh
[ "$MAY_CHANGE_WORKFLOWS" = no ] || exit 0
while read -r old new ref; do
  if [ -n "$(git log --format=%H "$new" --not --all -- .github/workflows 2>/dev/null)" ]; then
    echo "refusing to allow a GitHub App to create or update a workflow without \\\`workflows\\\` permission" >&2
    exit 1
  fi
done
`;

export function git(cwd: string, ...args: string[]): string {
  return execFileSync("git", args, { cwd, env: GIT_ENV, encoding: "utf8", stdio: "pipe" }).trimEnd();
}

/** A real bare repository. It is synchronous, so that each change to the stand-in is atomic. */
export class Bare {
  readonly #mergeable = new Map<string, boolean>();

  constructor(
    readonly folder: string,
    branch: string,
  ) {
    mkdirSync(join(folder, "hooks"), { recursive: true });
    this.git("init", "--bare", "--template=", `--initial-branch=${branch}`);
    appendFileSync(join(folder, "config"), CONFIG);
    writeFileSync(join(folder, "hooks/pre-receive"), PRE_RECEIVE, { mode: 0o755 });
  }

  git(...args: string[]): string {
    return git(this.folder, ...args);
  }

  /** Read from its files, which is much quicker than asking git. Nothing ever packs them. */
  branches(): Map<string, string> {
    const heads = join(this.folder, "refs/heads");
    const names = readdirSync(heads, { recursive: true, encoding: "utf8" }).filter(
      (name) => !name.endsWith(".lock") && statSync(join(heads, name)).isFile(),
    );
    return new Map(names.map((name) => [name, readFileSync(join(heads, name), "utf8").trim()]));
  }

  file(ref: string, path: string): string | undefined {
    const { status, stdout } = spawnSync("git", ["cat-file", "blob", `${ref}:${path}`], {
      cwd: this.folder,
      env: GIT_ENV,
      encoding: "utf8",
    });
    return status === 0 ? stdout : undefined;
  }

  /** Commits on top of `parent`, and moves `ref` there. */
  commit(ref: string, parent: string | undefined, files: Files, message: string, author: string): string {
    return this.#inClone(parent, author, (work, folder) => {
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        if (content === null) rmSync(join(folder, path));
        else writeFileSync(join(folder, path), content);
      }
      work("add", "--all");
      work("commit", "--allow-empty", "--message", message);
      return this.#take(folder, ref);
    });
  }

  merge(branch: string, head: string, message: string, author: string): string {
    return this.#inClone(this.branches().get(branch), author, (work, folder) => {
      work("merge", "--no-ff", "--message", message, head);
      return this.#take(folder, `refs/heads/${branch}`);
    });
  }

  mergeable(base: string, head: string): boolean {
    const known = this.#mergeable.get(base + head);
    if (known !== undefined) return known;
    let clean = true;
    try {
      if (this.git("merge-base", base, head) !== base)
        this.#inClone(base, "github", (work) => work("merge", "--no-commit", "--no-ff", head));
    } catch {
      clean = false;
    }
    this.#mergeable.set(base + head, clean);
    return clean;
  }

  #take(folder: string, ref: string): string {
    this.git("fetch", folder, `HEAD:${ref}`);
    return readFileSync(join(this.folder, ref), "utf8").trim();
  }

  #inClone<T>(
    start: string | undefined,
    author: string,
    use: (work: (...args: string[]) => string, folder: string) => T,
  ): T {
    const folder = mkdtempSync(`${this.folder}-work-`);
    const work = (...args: string[]): string =>
      git(
        folder,
        "-c",
        "maintenance.auto=false",
        "-c",
        `user.name=${author}`,
        "-c",
        `user.email=${author}@example.org`,
        ...args,
      );
    try {
      work("clone", "--shared", "--no-checkout", "--template=", this.folder, ".");
      if (start) work("checkout", "--detach", start);
      return use(work, folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

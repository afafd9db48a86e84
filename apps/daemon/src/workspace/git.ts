import { attempt, type Finished, type RunOptions, run } from "../system/programs.ts";

/** Git outside the sandbox runs only in the owner's checkout, which it never changes, and in the daemon's repositories. */
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "submodule.recurse=false",
  "fetch.recurseSubmodules=no",
  "fetch.writeCommitGraph=false",
  "credential.interactive=false",
  "http.lowSpeedLimit=1",
  "http.lowSpeedTime=60",
];

/** Set when farhand is started by a git hook or alias. They would point git at another repository. */
const LOCATING =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|NAMESPACE|PREFIX)$/;

export const AUTHOR = { name: "Farhand", email: "farhand@farhand.invalid" };

/** One repository, and the signal that stops whatever git is doing in it. */
export class Git {
  constructor(
    readonly path: string,
    readonly signal?: AbortSignal,
    /** Named outright, because git may be set never to discover a bare repository. */
    readonly bare = false,
  ) {}

  run(args: string[], options?: RunOptions): Promise<string> {
    return run(...this.#command(args, options));
  }

  attempt(args: string[], options?: RunOptions): Promise<Finished> {
    return attempt(...this.#command(args, options));
  }

  /** The output, or undefined if git says no. */
  async ask(args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args);
    return code === 0 ? stdout.toString().trim() : undefined;
  }

  /** For output with one item a line, or with `-z`. */
  async list(args: string[], options?: RunOptions): Promise<string[]> {
    return (await this.run(args, options)).split(args.includes("-z") ? "\0" : "\n").filter(Boolean);
  }

  commit(name: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--quiet", "--verify", `${name}^{commit}`]);
  }

  async isAncestor(ancestor: string, descendant: string): Promise<boolean> {
    return (await this.ask(["merge-base", "--is-ancestor", ancestor, descendant])) !== undefined;
  }

  #command(args: string[], options: RunOptions = {}): [string[], RunOptions] {
    const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING.test(name)));
    const env = { ...inherited, GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C", ...options.env };
    const place = ["-C", this.path, ...(this.bare ? ["--git-dir", this.path] : [])];
    const argv = ["git", ...place, ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
    return [argv, { signal: this.signal, ...options, env }];
  }
}

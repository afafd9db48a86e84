import { type Confinement, confine, confineScript } from "../sandbox/confinement.ts";
import { attempt, type Finished, type RunOptions, run, shellQuote } from "../system/programs.ts";
import type { Repository } from "./repository.ts";

/**
 * The daemon's hands in a workspace's checkout. A Worker controls everything there, git's hooks and settings
 * included, so each script runs confined, and the daemon itself never opens a path in it.
 */
export class Inside {
  constructor(
    readonly confinement: Confinement,
    readonly signal?: AbortSignal,
  ) {}

  async run(script: string, args: string[] = [], options?: RunOptions): Promise<string> {
    return run(await confineScript(this.confinement, script, args), { signal: this.signal, ...options });
  }

  async attempt(script: string, args: string[] = [], options?: RunOptions): Promise<Finished> {
    return attempt(await confineScript(this.confinement, script, args), { signal: this.signal, ...options });
  }

  /** Fetches from the checkout as from a stranger's server: that end runs confined, and every object is checked. */
  async export(repository: Repository, from: string, to: string): Promise<string> {
    const uploadPack = shellQuote(...(await confine(this.confinement, ["git", "upload-pack"])));
    const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "fetch.fsckObjects", GIT_CONFIG_VALUE_0: "true" };
    // As a URL, so that git does not look into the folder to see whether it is a bundle.
    const url = `file://${encodeURI(this.confinement.cwd)}`;
    return repository.fetch({ url, env }, from, to, [`--upload-pack=${uploadPack}`]);
  }
}

/** Shell that sets `$tree` to the files as they are now, committed or not, and leaves the index alone. */
export const CURRENT_TREE = `
index=$(mktemp); cp -p "$(git rev-parse --git-path index)" "$index" 2>/dev/null || rm "$index"
tree=$(export GIT_INDEX_FILE="$index"; git add --all 2>/dev/null; git write-tree); rm -f "$index"`;

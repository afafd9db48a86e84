import type { Core } from "@farhand/agents";
import type { Audience } from "@farhand/protocol";
import type { Change, Store, Tx } from "@farhand/store";
import type { Config } from "./config.ts";

/** Built files that the server hands out. */
export interface Assets {
  /** The folder of the console's static export. */
  console: string;
  /** The daemon's npm tarball. */
  daemon: string;
}

export interface Context {
  config: Config;
  store: Store;
  core: Core;
  assets: Assets;
  /** Where people reach the server, with no trailing slash. */
  url: string;
}

/** Tells open consoles, after the commit. */
export function announce(tx: Tx, team: string, kind: Change["kind"], id: string, audience: Audience = "team"): void {
  tx.afterCommit(() => tx.store.signals.send("change", { team, audience, kind, id }));
}

import type { Sources } from "@farhand/channels";
import type { Engine } from "@farhand/engine";
import type { Relay } from "@farhand/relay";
import type { Store } from "@farhand/store";
import type { Models } from "./models.ts";

/** What every agent and tool works with. */
export interface Services {
  readonly store: Store;
  readonly engine: Engine;
  readonly relay: Relay;
  readonly sources: Sources;
  readonly models: Models;
}

import { type Channel, deliverOutbox, Listeners, Sources } from "@farhand/channels";
import { startClock } from "@farhand/channels/schedule/index";
import { Engine, Reconciler, relayHost } from "@farhand/engine";
import { Loop } from "@farhand/loop";
import type { ModelSettings } from "@farhand/protocol";
import { Relay } from "@farhand/relay";
import type { Store } from "@farhand/store";
import { assessorAgent } from "./assessor/assessor.ts";
import { Models } from "./models.ts";
import { routerAgent } from "./router/router.ts";
import { wordReports } from "./router/wording.ts";
import type { Services } from "./services.ts";
import { workerAgent } from "./worker/agent.ts";

export interface CoreOptions {
  store: Store;
  channels: readonly Channel[];
  serverUrl: string;
  /** For Teams that have no model of their own. */
  modelSettings: ModelSettings | undefined;
}

export interface Core extends Services {
  readonly reconciler: Reconciler;
  /** Hands all work over to other replicas. The store stays open. */
  stop(): Promise<void>;
}

/** All of one replica but its HTTP. */
export async function startCore({ store, channels, serverUrl, modelSettings }: CoreOptions): Promise<Core> {
  const engine = new Engine(store);
  const sources = new Sources(engine, channels, serverUrl);
  const host = relayHost(engine, async (teamId, repository, access) =>
    (await sources.forgeFor(teamId, repository))?.forge.gitToken(repository, access),
  );
  const relay = await Relay.start(store, host);
  const services: Services = { store, engine, sources, relay, models: new Models(engine, modelSettings) };

  const worker = workerAgent(services);
  const loop = new Loop(store, {
    router: routerAgent(services),
    assessor: assessorAgent(services),
    worker,
    subagent: worker,
  });
  const reconciler = new Reconciler(engine);
  const listeners = new Listeners(sources);
  const clock = startClock(engine);
  deliverOutbox(sources);
  wordReports(services);
  await services.models.retryTroubled();
  for (const part of [store.effects, loop, reconciler]) part.start();

  return {
    ...services,
    reconciler,
    async stop() {
      await Promise.all([loop.stop(), reconciler.stop(), listeners.stop(), clock.stop(), store.effects.stop()]);
      await relay.stop();
    },
  };
}

import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startCore } from "@farhand/agents";
import { channels } from "@farhand/channels/all";
import type { Logger } from "@farhand/store";
import type { FastifyInstance } from "fastify";
import type { Config } from "./config.ts";
import type { Assets, Context } from "./context.ts";
import { serveEnvironments } from "./environments.ts";
import { setUpFirstTeam } from "./first-team.ts";
import { createApp } from "./http/app.ts";
import { type Listener, listen } from "./listener.ts";
import { openStore } from "./open-store.ts";
import { holdIfRestored } from "./operations/restored.ts";
import { startRetention } from "./operations/retention.ts";
import { serveOperator } from "./operator.ts";

/** How long requests in progress get to finish. */
const DRAIN_MS = 3000;

/** The build puts them beside the bundle. */
const BUILT: Assets = {
  console: path.join(import.meta.dirname, "console"),
  daemon: path.join(import.meta.dirname, "farhand.tgz"),
};

export interface RunningServer extends Context {
  app: FastifyInstance;
  /** Where this machine reaches it, whatever `FARHAND_URL` says. */
  address: string;
  /** Before `close`, where other replicas may carry on: they get its work at once, and its clients as these come back. */
  handOver(): Promise<unknown>;
  close(): Promise<void>;
}

export async function startServer(
  config: Config,
  { log, assets = BUILT }: { log?: Logger; assets?: Assets } = {},
): Promise<RunningServer> {
  const listener = await listen(config);
  const { server, address } = listener;
  const undo: (() => unknown)[] = [() => server.close().closeAllConnections()];
  async function close(): Promise<void> {
    while (undo.length > 0) await undo.pop()?.();
  }

  try {
    const url = config.FARHAND_URL ?? address;
    const store = await openStore(config, log);
    undo.push(() => store.close());
    await holdIfRestored(store);
    const core = await startCore({ store, channels, serverUrl: url, modelSettings: config.model });
    undo.push(() => core.stop());
    const context = { config, store, core, assets, url };
    const environments = serveEnvironments(context);
    undo.push(() => environments?.stop());
    await setUpFirstTeam(context);
    undo.push(startRetention(context).stop);
    if (config.OTEL_EXPORTER_OTLP_ENDPOINT)
      undo.push((await import("./operations/traces.ts")).startTraces(context).stop);

    const app = await createApp(context, server);
    await serveOperator(app, context, address);
    await app.ready();
    undo.push(() => drain(app, listener));
    listener.open(app.routing);
    const handOver = (): Promise<unknown> => Promise.all([listener.linger(), core.stop()]);
    return { ...context, app, address, handOver, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function drain(app: FastifyInstance, { server }: Listener): Promise<void> {
  const drained = once(server.close(), "close");
  await app.close();
  await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
}

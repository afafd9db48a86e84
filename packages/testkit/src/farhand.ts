import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type Core, startCore } from "@farhand/agents";
import type { Channel } from "@farhand/channels";
import {
  type Command,
  createTeam,
  getTicket,
  type Ingested,
  type Member,
  postMessage,
  savePolicy,
  type Ticket,
} from "@farhand/engine";
import { type ModelSettings, Policy, type Stage } from "@farhand/protocol";
import type { StoreOptions } from "@farhand/store";
import { WebSocketServer } from "ws";
import type { z } from "zod";
import { type EndpointOptions, ScriptedEndpoint } from "./endpoint.ts";
import { type Script, startModel } from "./model/index.ts";
import { createDatabase, openTestStore } from "./postgres/databases.ts";
import { until } from "./wait.ts";

export interface FarhandOptions {
  script: Script;
  model?: Parameters<typeof startModel>[1];
  modelSettings?: Partial<ModelSettings>;
  channels?: Channel[];
  policy?: z.input<typeof Policy>;
  /** Join an existing database, and its first Team, as another replica. */
  database?: StoreOptions["database"];
}

export interface TestFarhand extends Core {
  database: StoreOptions["database"];
  model: Awaited<ReturnType<typeof startModel>>;
  teamId: string;
  owner: Member;
  relayUrl: string;
  command<Result>(work: (c: Command) => Promise<Result>): Promise<Result>;
  setPolicy(policy: z.input<typeof Policy>): Promise<number>;
  /** As `POST /api/v1/messages` would. */
  ask(text: string, options?: { threadId?: string; member?: Member }): Promise<Ingested>;
  /** Waits until the Ticket exists and, if a stage is given, is in it. */
  ticket(id: string, stage?: Stage): Promise<Ticket>;
  /** What Farhand has said in a Thread, status lines aside. */
  replies(threadId: string): Promise<string[]>;
  /** Enrols a machine that speaks the real relay protocol and answers Calls by script. It starts online. */
  addEndpoint(options?: EndpointOptions): Promise<ScriptedEndpoint>;
  close(): Promise<void>;
}

/** Everything but the HTTP API, in this process, on a scripted model and a database of its own. */
export async function startFarhand(options: FarhandOptions): Promise<TestFarhand> {
  const database = options.database ?? (await createDatabase());
  const [store, model] = await Promise.all([openTestStore(database), startModel(options.script, options.model)]);
  const modelSettings = { baseUrl: model.url, model: "scripted", window: 200_000, ...options.modelSettings };
  const core = await startCore({
    store,
    channels: options.channels ?? [],
    serverUrl: "https://farhand.example",
    modelSettings,
  });
  const owner =
    (await store.db.selectFrom("members").selectAll().orderBy("seq").executeTakeFirst()) ??
    (await store.transaction((tx) => createTeam(tx, "Test", "owner"))).owner;
  const { teamId } = owner;

  const sockets = new WebSocketServer({ port: 0, host: "127.0.0.1" }).on("connection", (socket, upgrade) =>
    core.relay.accept(socket, upgrade),
  );
  await once(sockets, "listening");
  const endpoints: ScriptedEndpoint[] = [];

  const farhand: TestFarhand = {
    ...core,
    database,
    model,
    teamId,
    owner,
    relayUrl: `ws://127.0.0.1:${(sockets.address() as AddressInfo).port}`,
    command: (work) => core.engine.command(teamId, work),
    setPolicy: (policy) =>
      farhand.command((c) => savePolicy(c, { document: Policy.parse(policy), authorId: owner.id, note: "" })),
    ask: (text, { threadId, member = owner } = {}) =>
      core.engine.command(member.teamId, (c) => postMessage(c, { member, text, threadId })),
    async ticket(id, stage) {
      let last: Ticket | undefined;
      return until(`${id} is ${stage ?? "there"}`, async () => {
        last = await getTicket({ db: store.db, teamId }, id).catch(() => undefined);
        return last?.stage === (stage ?? last?.stage) && last;
      }).catch((error) =>
        Promise.reject(new Error(`${error.message} It is ${last?.stage}. ${model.rejections.join(" ")}`)),
      );
    },
    async replies(threadId) {
      const sent = store.db
        .selectFrom("replies")
        .select(["text", "footer"])
        .where("threadId", "=", threadId)
        .where("state", "=", "sent");
      const rows = await sent.where("kind", "<>", "status").orderBy("seq").execute();
      return rows.map(({ text, footer }) => (footer ? `${text}\n\n${footer}` : text));
    },
    async addEndpoint(endpointOptions) {
      const endpoint = await ScriptedEndpoint.enrol(core, farhand.relayUrl, { owner, ...endpointOptions });
      endpoints.push(endpoint);
      await endpoint.connect();
      return endpoint;
    },
    async close() {
      await core.stop();
      for (const endpoint of endpoints) endpoint.cut();
      for (const client of sockets.clients) client.terminate();
      sockets.close();
      await Promise.all([store.close(), model.close()]);
    },
  };
  if (options.policy) await farhand.setPolicy(options.policy);
  return farhand;
}

import type { IncomingMessage } from "node:http";
import {
  type CallResult,
  Close,
  type DaemonFrame,
  HEARTBEAT_MS,
  loadKey,
  type PublicKey,
  publicHalf,
} from "@farhand/protocol";
import { type Repeater, repeat, type Store, vacant } from "@farhand/store";
import type { CryptoKey } from "jose";
import { sql } from "kysely";
import pLimit from "p-limit";
import type { WebSocket } from "ws";
import { type NewCall, nudgeEndpoint } from "./calls.ts";
import { Connection, type ConnectionEvents, REVOKED } from "./connection.ts";
import { type Caller, Dispatch } from "./dispatch.ts";
import type { RelayHost } from "./host.ts";
import { markOffline, markOnline, saveState } from "./presence.ts";
import { Results } from "./results.ts";
import { serverKey } from "./server-key.ts";

const SWEEP_MS = 5000;
const ACK_AFTER_MS = 100;
const REPLACED = "A newer connection took over.";
/** With `exists`, Postgres would hash the queues of all Endpoints, the offline ones too. */
const HAS_UNSENT = sql<boolean>`(
  select true from calls where endpoint_id = endpoints.id and state in ('queued', 'sent', 'job')
    and (state = 'queued' or calls.connection is distinct from endpoints.connection)
  order by seq limit 1) is not null`;

/** The server's side of Endpoints, on one replica. */
export class Relay {
  readonly #connections = new Map<string, Connection>();
  /** Proved, and not yet given new Calls: stops and earlier Calls must go first. */
  readonly #arriving = new Map<string, Connection>();
  readonly #unacknowledged = new Map<Connection, string[]>();
  /** Keeps a storm of reconnections from filling the database's pool. */
  readonly #admitting = pLimit(6);
  readonly #results: Results;
  readonly #dispatch: Dispatch;
  readonly #events: ConnectionEvents;
  readonly #sweeper: Repeater;
  readonly #unsubscribe: (() => void)[];
  #stopped = false;

  private constructor(
    private readonly store: Store,
    private readonly host: RelayHost,
    private readonly key: CryptoKey,
    readonly publicKey: PublicKey,
  ) {
    this.#results = new Results(store, host);
    this.#dispatch = new Dispatch(store, host, this.#results);
    this.#events = {
      proved: (connection) => this.#admit(connection),
      frame: (connection, frame) => this.#handle(connection, frame),
      closed: (connection) => this.#forget(connection),
      failed: (err) => store.log.warn({ err }, "Could not handle a frame"),
    };
    this.#sweeper = repeat(store.log, "Checking Endpoints", SWEEP_MS, () => this.#sweep());
    this.#unsubscribe = [
      store.signals.on("vacancy", this.#sweeper.kick),
      store.signals.on("endpoint", ({ id, keep }) => {
        const connection = this.#connections.get(id);
        if (!connection) return;
        if (keep === undefined) void this.#dispatch.drain(connection);
        else if (keep === null) connection.close(Close.revoked, REVOKED);
        else if (keep !== connection.nonce) connection.close(Close.replaced, REPLACED);
      }),
    ];
  }

  static async start(store: Store, host: RelayHost): Promise<Relay> {
    const key = await serverKey(store);
    return new Relay(store, host, await loadKey(key), publicHalf(key));
  }

  get connected(): number {
    return this.#connections.size;
  }

  accept(socket: WebSocket, upgrade: IncomingMessage): void {
    if (this.#stopped) socket.close(1001);
    else new Connection(socket, upgrade.socket, this.store.db, this.key, this.#events);
  }

  /** Queues an agent's Call. `barred` if its Session was stopped, or has a person's message to read first. */
  async submit(call: NewCall, caller: Caller): Promise<"sent" | "queued" | "barred"> {
    const connection = this.#connections.get(call.endpointId);
    const state = await this.#dispatch.submit(call, caller, connection?.isOpen ? connection : undefined);
    if (state === "queued") await nudgeEndpoint(this.store.autocommit, call.endpointId);
    return state;
  }

  /** A short cut for a result that arrives on this replica. Any other is found in the Call's row. */
  expect(callId: string, endpointId: string, resolve: (result: CallResult) => void): () => void {
    return this.#results.expect(callId, endpointId, resolve);
  }

  /** Daemons reconnect, to any replica. */
  async stop(): Promise<void> {
    this.#stopped = true;
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    await this.#sweeper.stop();
    for (const connection of [...this.#arriving.values(), ...this.#connections.values()])
      connection.close(1001, "The server is restarting.");
  }

  async #admit(connection: Connection): Promise<void> {
    const { id, nonce, proof } = connection;
    if (!proof) return;
    for (const held of [this.#arriving, this.#connections]) held.get(id)?.close(Close.replaced, REPLACED);
    this.#arriving.set(id, connection);
    const admitted = await this.#admitting(() =>
      this.host.endpointChanged(
        connection,
        async (tx) => connection.isOpen && markOnline(tx, connection, nonce, proof.state),
      ),
    );
    if (!admitted) return connection.close(Close.revoked, REVOKED);
    await connection.send({ type: "welcome" });
    await this.#dispatch.drain(connection);
    if (!connection.isOpen) return;
    this.#arriving.delete(id);
    this.#connections.set(id, connection);
    void this.#dispatch.drain(connection);
  }

  async #handle(connection: Connection, frame: Exclude<DaemonFrame, { type: "proof" }>): Promise<void> {
    switch (frame.type) {
      case "result":
        await this.#results.receive(connection, frame.call, frame.result);
        if (frame.result.status !== "running") this.#acknowledge(connection, frame.call);
        return;
      case "state":
        await this.host.endpointChanged(connection, (tx) => saveState(tx, connection, connection.nonce, frame.state));
        return void this.#dispatch.drain(connection);
      case "notice":
        await this.host.notice(connection, frame);
        return this.#acknowledge(connection, frame.id);
      case "rotate":
        await this.store.db.updateTable("endpoints").set({ key: frame.key }).where("id", "=", connection.id).execute();
        return connection.send({ type: "rotated" });
    }
  }

  /** In batches, to keep a signature off the path of each Call. */
  #acknowledge(connection: Connection, id: string): void {
    if (this.#unacknowledged.get(connection)?.push(id)) return;
    const calls = [id];
    this.#unacknowledged.set(connection, calls);
    setTimeout(() => {
      this.#unacknowledged.delete(connection);
      void connection.send({ type: "ack", calls });
    }, ACK_AFTER_MS).unref();
  }

  #forget(connection: Connection): void {
    for (const held of [this.#arriving, this.#connections])
      if (held.get(connection.id) === connection) held.delete(connection.id);
    if (!connection.proof || this.#stopped) return;
    this.host
      .endpointChanged(connection, (tx) => markOffline(tx, connection, connection.nonce))
      .catch((err) => this.store.log.warn({ err }, "Could not mark an Endpoint offline; the next sweep will"));
  }

  /** Mends whatever a lost signal, a failed write or a dead replica left behind. */
  async #sweep(): Promise<void> {
    const before = [...this.#connections.values()];
    const self = this.store.replica.id;
    const rows = await this.store.db
      .selectFrom("endpoints")
      .select(["id", "teamId", "connection", "replica"])
      .select(sql<boolean>`presence_at < now() - interval '30 seconds'`.as("settled"))
      .select(HAS_UNSENT.as("unsent"))
      .where("replica", "is not", null)
      .where((eb) => eb.or([eb("replica", "=", self), vacant("endpoints.replica")]))
      .execute();

    const current = new Set(rows.filter(({ replica }) => replica === self).map(({ connection }) => connection));
    for (const connection of before) {
      const silent = Date.now() - connection.heardAt > 3 * HEARTBEAT_MS;
      if (silent || !current.has(connection.nonce)) connection.close(1001, "The connection is stale.");
    }
    for (const row of rows) {
      const connection = this.#connections.get(row.id);
      if (row.replica !== self || (row.settled && connection?.nonce !== row.connection)) {
        await this.host.endpointChanged(row, (tx) => markOffline(tx, row, row.connection));
      } else if (connection && row.unsent) void this.#dispatch.drain(connection);
    }
  }
}

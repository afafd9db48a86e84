import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { sql } from "kysely";
import type pg from "pg";
import type { Logger } from "pino";
import type { Backend } from "./backend.ts";
import { type Db, statement } from "./database.ts";
import { type Repeater, repeat } from "./repeat.ts";
import { type Signal, Signals } from "./signals.ts";

const BEAT_MS = 500;
const FROZEN_AFTER = "20 seconds";
const LOCK_SPACE = 7002;
const CHANNEL = "farhand";
/** A notification holds less than 8,000 bytes, and a signal about 150. */
const SIGNALS_PER_NOTIFY = 30;

/**
 * A replica is alive while it holds its advisory lock and keeps beating. The lock is freed the moment a
 * process dies; the beat catches one that is frozen. After a restart of Postgres all get time to return.
 */
const beat = statement<{ known: boolean; peers: number; buried: number }>(`
  with me as (update replicas set seen_at = now() where id = $1 returning id),
  dead as (
    delete from replicas where id in (
      select id from replicas r
      where id <> $1 and (seen_at < now() - interval '${FROZEN_AFTER}' or (
        now() - pg_postmaster_start_time() > interval '5 seconds'
        and pg_try_advisory_xact_lock(${LOCK_SPACE}, r.lock)))
      for update skip locked)
    returning id)
  select exists (select from me) as known, (select count(*) from replicas where id <> $1) as peers,
    (select count(*) from dead) as buried, set_config('synchronous_commit', 'off', true)`);

/** SQL that is true when `column` names no live replica, so whatever it leased is free. */
export const vacant = (column: string) => sql<boolean>`not exists (select from replicas where id = ${sql.ref(column)})`;

/** This process among its peers. Leases name a replica, so one beat renews them all. */
export class Replica {
  /** Changes if peers took this process for dead: what it leased is then no longer its own. */
  id: string = randomUUID();
  readonly signals = new Signals(
    () => this.id,
    (signal, to) => this.#queue(signal, to),
  );
  #line: pg.Client | undefined;
  #peers = 0;
  #outgoing: [Signal, string | undefined][] = [];
  #beating: Repeater | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly db: Db,
    private readonly log: Logger,
  ) {}

  async join(): Promise<void> {
    if (!this.backend.connectPeerLine) await this.db.deleteFrom("replicas").execute();
    await this.#register();
    await this.#beat();
    this.#beating = repeat(this.log, "The heartbeat", this.backend.connectPeerLine ? BEAT_MS : 60_000, () =>
      this.#beat(),
    );
  }

  async leave(): Promise<void> {
    await this.#beating?.stop();
    await this.db
      .deleteFrom("replicas")
      .where("id", "=", this.id)
      .execute()
      .then(() => this.#notify([[["vacancy", {}], undefined]]))
      .catch((err) => this.log.warn({ err }, "Could not hand over; peers will notice by themselves"));
    await this.#line?.end();
  }

  async #register(): Promise<void> {
    const line = await this.backend.connectPeerLine?.();
    const row = `insert into replicas (id) values ($1) on conflict (id) do update set seen_at = now()
      returning pg_advisory_lock(${LOCK_SPACE}, lock)`;
    try {
      await (line ?? this.backend.pool).query(row, [this.id]);
      if (line) await this.#listen(line);
    } catch (error) {
      await line?.end();
      throw error;
    }
  }

  async #listen(line: pg.Client): Promise<void> {
    line.on("notification", ({ payload }) => this.#hear(payload));
    line.on("end", () => {
      if (this.#line === line) this.#line = undefined;
    });
    await line.query(`listen ${CHANNEL}`);
    const echo = once(line, "notification", { signal: AbortSignal.timeout(3000) }).catch(() =>
      this.log.warn(
        "Notifications do not arrive, so replicas wake slowly. Connect to Postgres without a transaction pooler.",
      ),
    );
    await this.#notify([]);
    await echo;
    this.#line = line;
  }

  async #beat(): Promise<void> {
    const [state] = await beat(this.db, this.id);
    if (!state) return;
    this.#peers = state.peers;
    if (!state.known) {
      this.log.warn("Peers took this replica for dead. It joins again as a new one.");
      this.id = randomUUID();
      await this.#line?.end();
    }
    if (!state.known || (this.backend.connectPeerLine && !this.#line)) await this.#register();
    if (!state.known || state.buried > 0) this.signals.send("vacancy", {});
  }

  /** Sent after the commit and in batches: a NOTIFY inside every commit would serialise them all. */
  #queue(signal: Signal, to: string | undefined): void {
    if (to === undefined && this.#peers === 0) return;
    if (this.#outgoing.push([signal, to]) > 1) return;
    setImmediate(() => {
      while (this.#outgoing.length > 0) {
        this.#notify(this.#outgoing.splice(0, SIGNALS_PER_NOTIFY)).catch((err) =>
          this.log.debug({ err }, "Lost a signal"),
        );
      }
    });
  }

  async #notify(signals: [Signal, string | undefined][]): Promise<void> {
    const payload = JSON.stringify({ from: this.id, signals });
    await sql`select pg_notify(${CHANNEL}, ${payload}), set_config('synchronous_commit', 'off', true)`.execute(this.db);
  }

  #hear(payload = "{}"): void {
    const { from, signals = [] } = JSON.parse(payload) as { from?: string; signals?: [Signal, string | null][] };
    if (from === this.id) return;
    this.#peers ||= 1;
    for (const [signal, to] of signals) if (!to || to === this.id) this.signals.receive(signal);
  }
}

import { CompiledQuery } from "kysely";
import { type Job, PgBoss } from "pg-boss";
import type { Logger } from "pino";
import type { Backend } from "./backend.ts";
import { type Repeater, repeat } from "./repeat.ts";
import type { Tx } from "./transaction.ts";

const QUEUE = "effects";
const AT_ONCE = 64;
const POLL_MS = 1000;
/** A Team with this many running gets no more, so that its slow service leaves places for the other Teams. */
const A_TEAM = 24;
/** An effect whose replica has stopped vouching for it for this long is run again. */
const HEARTBEAT_SECONDS = 30;

/** Names a kind of effect, and carries the type of its data. */
export interface Effect<Data> {
  readonly name: string;
  readonly data?: Data;
}

const teamOf = (data: unknown): string => (data as { teamId?: string } | null)?.teamId ?? "none";

interface Envelope {
  name: string;
  data: unknown;
}

/**
 * Work to do after a commit, on any replica, at least once. A handler that throws is run again with
 * backoff, for about a day.
 */
export class Effects {
  readonly #boss: PgBoss;
  readonly #handlers = new Map<string, (data: never, signal: AbortSignal) => Promise<void>>();
  readonly #running = new Map<Promise<unknown>, Job<Envelope>>();
  readonly #stopping = new AbortController();
  #pump: Repeater | undefined;
  #heart: Repeater | undefined;

  constructor(
    backend: Backend,
    private readonly log: Logger,
  ) {
    const db = { executeSql: (text: string, values?: unknown[]) => backend.pool.query(text, values) };
    const watch = { superviseIntervalSeconds: HEARTBEAT_SECONDS, monitorIntervalSeconds: HEARTBEAT_SECONDS / 2 };
    this.#boss = new PgBoss({ db, backend: backend.kind, schedule: false, registerInstance: false, ...watch });
    this.#boss.on("error", (err) => log.warn({ err }, "The effect queue failed"));
  }

  async open(): Promise<void> {
    await this.#boss.start();
    const retry = { retryLimit: 300, retryDelay: 1, retryBackoff: true, retryDelayMax: 300 };
    const life = { heartbeatSeconds: HEARTBEAT_SECONDS, expireInSeconds: 900, deleteAfterSeconds: 3600 };
    await this.#boss.createQueue(QUEUE, { ...retry, ...life });
    // Fills pg-boss's cache of queues, which it would otherwise read from the pool in mid-transaction.
    await this.#boss.fetch(QUEUE, { minPriority: 1 });
  }

  async enqueue<Data>(tx: Tx, { name }: Effect<Data>, data: Data, delayMs = 0): Promise<void> {
    const db = {
      executeSql: (text: string, values: unknown[] = []) => tx.db.executeQuery(CompiledQuery.raw(text, values)),
    };
    await this.#boss.send(
      QUEUE,
      { name, data },
      { db, group: { id: teamOf(data) }, ...(delayMs > 0 && { startAfter: delayMs / 1000 }) },
    );
    if (delayMs === 0) tx.afterCommit(() => this.#pump?.kick());
  }

  handle<Data>({ name }: Effect<Data>, handler: (data: Data, signal: AbortSignal) => Promise<void>): void {
    this.#handlers.set(name, handler);
  }

  /** The data of the effects that this replica is carrying out now. */
  get running(): unknown[] {
    return [...this.#running.values()].map((job) => job.data.data);
  }

  /** Fetches by itself, because pg-boss's workers wait for a whole batch: one slow effect would delay the rest. */
  start(): void {
    this.#pump = repeat(this.log, "Fetching effects", POLL_MS, async () => {
      const batchSize = Math.min(A_TEAM, AT_ONCE - this.#running.size);
      const teams = this.running.map(teamOf);
      const ignoreGroups = [...new Set(teams)].filter((team) => teams.filter((each) => each === team).length >= A_TEAM);
      const jobs = batchSize > 0 ? await this.#boss.fetch<Envelope>(QUEUE, { batchSize, ignoreGroups }) : [];
      for (const job of jobs) {
        const run = this.#run(job).finally(() => {
          if (this.#running.size >= A_TEAM) this.#pump?.kick();
          this.#running.delete(run);
        });
        this.#running.set(run, job);
      }
      if (jobs.length === A_TEAM) this.#pump?.kick();
    });
    this.#heart = repeat(this.log, "Renewing effects", (HEARTBEAT_SECONDS * 1000) / 3, async () => {
      const ids = [...this.#running.values()].map(({ id }) => id);
      if (ids.length > 0) await this.#boss.touch(QUEUE, ids);
    });
  }

  async stop(): Promise<void> {
    await Promise.all([this.#pump?.stop(), this.#heart?.stop()]);
    this.#stopping.abort();
    await Promise.all(this.#running.keys());
  }

  async close(): Promise<void> {
    await this.stop();
    await this.#boss.stop({ graceful: false, close: false });
  }

  async #run({ id, data: { name, data } }: Job<Envelope>): Promise<void> {
    try {
      const handler = this.#handlers.get(name);
      if (!handler) throw new Error(`This replica cannot carry out "${name}".`);
      await handler(data as never, this.#stopping.signal);
      await this.#boss.complete(QUEUE, id);
    } catch (err) {
      // One that a shutdown cut short has not failed.
      if (!this.#stopping.signal.aborted)
        this.log.warn({ err, effect: name }, "An effect failed, and will be tried again");
      await this.#boss.fail(QUEUE, id, { message: String(err) }).catch(() => {});
    }
  }
}

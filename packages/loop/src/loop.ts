import { setTimeout as sleep } from "node:timers/promises";
import { type Repeater, repeat, type Store, type Tx, vacant } from "@farhand/store";
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import type { Agent } from "./agent.ts";
import { backoff } from "./backoff.ts";
import type { Entry } from "./entry.ts";
import { LeaseLost, type Rest, Session } from "./session.ts";
import { claim } from "./session-sql.ts";

const SWEEP_MS = 500;
const SWEEP_SIZE = 100;
const CACHED_TOKENS = 8_000_000;

class Draining extends Error {}

interface Run {
  session?: Session;
  /** It was woken since its claim began. */
  again: boolean;
  done?: Promise<void>;
}

/** Runs whichever Sessions are due. Any number of replicas may run one each. */
export class Loop {
  readonly #runs = new Map<number, Run>();
  /** Spares a Session that wakes again soon the reading of its log. Logs only grow, so an entry is never stale. */
  readonly #logs = new LRUCache<number, { start: number; log: readonly Entry[] }>({
    maxSize: CACHED_TOKENS,
    ttl: 10 * 60_000,
    ttlAutopurge: true,
  });
  #tasks: Repeater[] = [];
  #unsubscribe: (() => void)[] = [];
  #stopped = false;

  constructor(
    private readonly store: Store,
    private readonly agents: Record<string, Agent>,
  ) {}

  start(): void {
    const { log, signals } = this.store;
    const sweep = repeat(log, "Looking for due Sessions", SWEEP_MS, () => this.#sweep());
    const adopt = repeat(log, "Freeing dead replicas' Sessions", 30_000, () => this.#adopt().then(sweep.kick));
    this.#tasks = [sweep, adopt];
    this.#unsubscribe = [
      signals.on("vacancy", adopt.kick),
      signals.on("session", ({ id, interrupt }) =>
        interrupt ? this.#runs.get(id)?.session?.abort(new LeaseLost()) : this.#wake(id),
      ),
    ];
  }

  /** Hands every Session over, due at once. */
  async stop(): Promise<void> {
    this.#stopped = true;
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    await Promise.all(this.#tasks.map((task) => task.stop()));
    for (const run of this.#runs.values()) run.session?.abort(new Draining());
    await Promise.all([...this.#runs.values()].map((run) => run.done));
    this.#logs.clear();
  }

  async #sweep(): Promise<void> {
    const due = await this.store.db
      .selectFrom("sessions")
      .select("id")
      .where(sql<boolean>`due_at <= now() and replica is null and not held`)
      .orderBy("dueAt")
      .limit(SWEEP_SIZE)
      .execute();
    for (const { id } of due) this.#wake(id);
  }

  async #adopt(): Promise<void> {
    await this.store.db
      .updateTable("sessions")
      .set({ replica: null, dueAt: sql`now()` })
      .where("replica", "is not", null)
      .where(vacant("sessions.replica"))
      .execute();
  }

  #wake(id: number): void {
    const running = this.#runs.get(id);
    if (running) {
      running.again = true;
      running.session?.poke();
    } else if (!this.#stopped) {
      const run: Run = { again: true };
      this.#runs.set(id, run);
      run.done = this.#serve(id, run);
    }
  }

  async #serve(id: number, run: Run): Promise<void> {
    while (run.again && !this.#stopped) {
      run.again = false;
      try {
        run.session = await this.#claim(id);
        if (run.again) run.session?.poke();
        if (this.#stopped) run.session?.abort(new Draining());
        if (run.session && (await this.#drive(run.session))) run.again = true;
      } catch (err) {
        this.#logs.delete(id);
        if (err instanceof LeaseLost) continue;
        // The database is away. The lease may still be ours, and then nobody else will take it.
        this.store.log.warn({ err, session: id }, "Could not run a Session");
        run.again = true;
        await sleep(SWEEP_MS);
      } finally {
        run.session = undefined;
      }
    }
    this.#runs.delete(id);
  }

  async #claim(id: number): Promise<Session | undefined> {
    const replica = this.store.replica.id;
    const cached = this.#logs.get(id) ?? { start: 0, log: [] };
    const [row] = await claim(this.store.db, id, replica, cached.start + cached.log.length);
    if (!row) return undefined;
    const log = [...cached.log.slice(row.start - cached.start), ...(row.entries ?? []), ...(row.inputs ?? [])];
    if (row.start + log.length === row.length) return new Session(this.store, id, replica, row, log);
    // The claim waited for another replica's last write, which its snapshot does not hold.
    if (!this.#logs.delete(id) && row.fence > 1) await sleep(SWEEP_MS);
    return this.#claim(id);
  }

  /** Returns whether the Session is due again. */
  async #drive(session: Session): Promise<boolean> {
    const agent = this.agents[session.kind];
    const rest = await this.#turn(session, agent);
    let due = false;
    const release = async (tx: Tx): Promise<void> => {
      due = await session.release(tx.db, rest);
    };
    await (agent?.rest ? agent.rest(session, rest, release) : release(this.store.autocommit));
    return due;
  }

  async #turn(session: Session, agent: Agent | undefined): Promise<Rest> {
    try {
      if (!agent) throw new Error(`This replica has no agent for a "${session.kind}" Session.`);
      const rest = await agent.run(session);
      await session.flush();
      this.#logs.set(session.id, { start: session.start, log: session.log }, { size: session.tokens + 1 });
      return rest;
    } catch (thrown) {
      const err = session.signal.aborted ? session.signal.reason : thrown;
      if (err instanceof LeaseLost) throw err;
      await session.flush().catch(() => {});
      if (err instanceof Draining) return { why: "retry", retryInMs: 0 };
      this.store.log.error({ err, session: session.id }, "A Session failed, and will be tried again");
      return { why: "broken", retryInMs: backoff(++session.failures) };
    }
  }
}

import { EventEmitter } from "node:events";
import { type Db, type Store, type Tx, toJson } from "@farhand/store";
import { type Entry, lastAnswerIndex } from "./entry.ts";
import { estimateTokens } from "./model/index.ts";
import { append, type Claimed, release, take } from "./session-sql.ts";

const IMAGE_TOKENS = 1500;

export class LeaseLost extends Error {
  constructor() {
    super("The Session's lease has been taken away.");
  }
}

export interface Rest {
  /** `parked`: a tool call waits for something outside. `broken`: Farhand itself failed. */
  why: "idle" | "parked" | "retry" | "broken";
  retryInMs?: number;
}

export function tokensOf(entry: Entry): number {
  const text = entry.kind === "answer" ? entry.text + entry.calls.map((call) => call.arguments).join("") : entry.text;
  return estimateTokens(text) + 8 + (entry.kind === "answer" ? 0 : (entry.images?.length ?? 0) * IMAGE_TOKENS);
}

/** A Session while this replica holds its lease. */
export class Session {
  readonly teamId: string;
  readonly kind: string;
  readonly subject: string;
  /** `poke`: something outside changed. `commit`: the log grew. */
  readonly events = new EventEmitter<{ poke: []; commit: [] }>();
  /** Roughly what `log` costs a request. */
  tokens = 0;
  failures: number;
  readonly #aborter = new AbortController();
  readonly #lease: [id: number, fence: number, replica: string];
  readonly #abandoned: number;
  #log: Entry[] = [];
  #start: number;
  #committed: number;
  #writing: Promise<void> = Promise.resolve();
  #waiting: boolean;

  constructor(
    private readonly store: Store,
    readonly id: number,
    replica: string,
    row: Claimed,
    log: Entry[],
  ) {
    ({ teamId: this.teamId, kind: this.kind, subject: this.subject, failures: this.failures } = row);
    this.#lease = [id, row.fence, replica];
    this.#start = row.start;
    this.#committed = row.length;
    this.#abandoned = row.abandoned;
    this.#waiting = row.unread > 0;
    for (const entry of log) this.#push(entry);
  }

  /** What the model is shown: the log from its last restart. */
  get log(): readonly Entry[] {
    return this.#log;
  }

  get start(): number {
    return this.#start;
  }

  /** The position that the next entry gets. */
  get length(): number {
    return this.#start + this.#log.length;
  }

  /** How much of the log the database holds. */
  get committed(): number {
    return this.#committed;
  }

  get fence(): number {
    return this.#lease[1];
  }

  get signal(): AbortSignal {
    return this.#aborter.signal;
  }

  get lastAnswerWasAbandoned(): boolean {
    return this.#start + lastAnswerIndex(this.#log) < this.#abandoned;
  }

  poke(): void {
    this.#waiting = true;
    this.events.emit("poke");
  }

  abort(reason: Error): void {
    this.#aborter.abort(reason);
    this.events.emit("poke");
  }

  /** Adds an entry whose commit overlaps what comes next. Only for one that could be made again. */
  stage(entry: Entry): void {
    this.#push(entry);
    setImmediate(() => this.flush().catch(() => {}));
  }

  append(entry: Entry, options?: { unsynced: boolean }): Promise<void> {
    this.#push(entry);
    return this.flush(options);
  }

  /** Commits `work` and the entry that it returns together, or neither. */
  async commit(work: (tx: Tx) => Promise<Entry>): Promise<void> {
    await this.flush();
    let written = false;
    const entry = await this.store
      .transaction(async (tx) => {
        const made = await work(tx);
        await this.#write(tx.db, [made], this.#start);
        written = true;
        return made;
      })
      .catch((error) => {
        // The commit may have gone through: only a fresh claim can tell.
        if (written) this.abort(error);
        throw error;
      });
    this.#push(entry);
    this.#committed++;
    this.events.emit("commit");
  }

  /** From now on the model is shown only `entries`, and what follows them. */
  async restart(entries: Entry[]): Promise<void> {
    await this.flush();
    const start = this.length;
    await this.#write(this.store.db, entries, start);
    [this.#start, this.#log, this.tokens] = [start, [], 0];
    for (const entry of entries) this.#push(entry);
    this.#committed = this.length;
  }

  /** Moves the inbox into the log. Free when nothing is known to wait. */
  async takeInbox(): Promise<void> {
    while (this.#waiting) {
      await this.flush();
      this.#waiting = false;
      const [row] = await take(this.store.db, ...this.#lease, this.#committed);
      if (!row) throw new LeaseLost();
      this.#waiting ||= row.waiting;
      for (const entry of row.inputs ?? []) this.#push(entry);
      this.#committed = this.length;
      if (row.inputs) this.events.emit("commit");
    }
  }

  flush({ unsynced = false } = {}): Promise<void> {
    this.#writing = this.#writing.then(async () => {
      const entries = this.#log.slice(this.#committed - this.#start);
      if (entries.length === 0) return;
      await this.#write(this.store.db, entries, this.#start, unsynced);
      this.#committed += entries.length;
      this.events.emit("commit");
    });
    return this.#writing;
  }

  /** Gives the lease up. Returns whether the Session is due again already. */
  async release(db: Db, { why, retryInMs }: Rest): Promise<boolean> {
    const [row] = await release(db, ...this.#lease, retryInMs ?? null, this.failures, why);
    if (!row) throw new LeaseLost();
    return row.due === true;
  }

  async #write(db: Db, entries: Entry[], start: number, unsynced = false): Promise<void> {
    const [row] = await append(db, ...this.#lease, this.#committed, entries.length, start, toJson(entries), unsynced);
    if (!row) {
      this.abort(new LeaseLost());
      throw this.signal.reason;
    }
    this.#waiting ||= row.waiting;
  }

  #push(entry: Entry): void {
    this.#log.push(entry);
    const counted = entry.kind === "answer" && !entry.copy ? (entry.tokens ?? 0) : 0;
    this.tokens = Math.max(this.tokens + tokensOf(entry), counted);
  }
}

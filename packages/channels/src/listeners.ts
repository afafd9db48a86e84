import { setTimeout as sleep } from "node:timers/promises";
import { API_SOURCE } from "@farhand/engine";
import { type Repeater, repeat, vacant } from "@farhand/store";
import type { SourceRow, Sources } from "./sources.ts";

const REVIEW_MS = 10_000;
const MAX_PAUSE_MS = 300_000;

interface Listener {
  revision: number;
  aborter: AbortController;
  done: Promise<void>;
}

/** Keeps each Source that polls or holds a socket running, on exactly one replica. */
export class Listeners {
  readonly #running = new Map<string, Listener>();
  readonly #review: Repeater;
  readonly #unsubscribe: (() => void)[];

  constructor(private readonly sources: Sources) {
    const { log, signals } = sources.engine.store;
    this.#review = repeat(log, "Reviewing Sources", REVIEW_MS, () => this.#reconcile());
    this.#unsubscribe = [
      signals.on("vacancy", this.#review.kick),
      signals.on("change", ({ kind }) => kind === "source" && this.#review.kick()),
    ];
  }

  async stop(): Promise<void> {
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    await this.#review.stop();
    await Promise.all([...this.#running.keys()].map((id) => this.#end(id)));
  }

  async #reconcile(): Promise<void> {
    const { db, replica } = this.sources.engine.store;
    await db
      .updateTable("sources")
      .set({ replica: replica.id })
      .where("removedAt", "is", null)
      .where("kind", "<>", API_SOURCE.kind)
      .where(vacant("sources.replica"))
      .execute();
    const own = await this.sources.rows().where("replica", "=", replica.id).execute();
    for (const [id, { revision }] of this.#running) {
      if (!own.some((row) => row.id === id && row.revision === revision)) await this.#end(id);
    }
    for (const row of own.filter(({ id }) => !this.#running.has(id))) {
      const aborter = new AbortController();
      this.#running.set(row.id, { revision: row.revision, aborter, done: this.#listen(row, aborter.signal) });
    }
  }

  async #end(id: string): Promise<void> {
    const listener = this.#running.get(id);
    this.#running.delete(id);
    listener?.aborter.abort();
    await Promise.race([listener?.done, sleep(5000, undefined, { ref: false })]);
  }

  async #listen(row: SourceRow, signal: AbortSignal): Promise<void> {
    for (let pauseMs = 500; !signal.aborted; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
      const startedAt = Date.now();
      try {
        return await (await this.sources.open(row)).connection.listen?.(signal);
      } catch (error) {
        if (signal.aborted) return;
        const { message } = error as Error;
        this.sources.engine.store.log.warn({ source: row.id }, `Lost a ${row.kind} Source: ${message}`);
        await this.sources.setProblem(row, message).catch(() => {});
      }
      if (Date.now() - startedAt > MAX_PAUSE_MS) pauseMs = 500;
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  }
}

import { setTimeout as pause, setImmediate as yieldOnce } from "node:timers/promises";

const POLL_MS = 4;

/**
 * The workload's time, in seconds. It runs at real speed while anything computes, and jumps when everything under way
 * is asleep on it. A fixed speed-up would multiply the contenders' own milliseconds into minutes.
 */
export class Clock {
  #began = Date.now();
  #jumps = [{ date: 0, skipped: 0 }];
  #sleepers = new Set();
  #tracked = 0;
  #changes = 0;

  /** The time at which something with this real date happened. */
  at(date) {
    return (date - this.#began) / 1000 + this.#jumps.findLast((jump) => jump.date < date).skipped;
  }

  now() {
    return (Date.now() - this.#began) / 1000 + this.#jumps.at(-1).skipped;
  }

  /** `holding` is how many of the things under way wait for this. */
  async sleep(seconds, { signal, holding = 1 } = {}) {
    const sleeper = { due: this.now() + seconds, holding };
    this.#sleepers.add(sleeper);
    this.#changes++;
    await new Promise((wake) => {
      sleeper.wake = wake;
      signal?.addEventListener("abort", wake);
    });
    this.#sleepers.delete(sleeper);
    this.#changes++;
    signal?.removeEventListener("abort", sleeper.wake);
    signal?.throwIfAborted();
  }

  /** Counts `work` as under way until it settles. */
  track(work) {
    this.#tracked++;
    return work.finally(() => this.#tracked--);
  }

  /** Starts at zero and runs until `work` is done and nothing is under way. `elsewhere` counts what is not tracked. */
  async run(work, elsewhere = () => 0) {
    [this.#began, this.#jumps] = [Date.now(), [{ date: 0, skipped: 0 }]];
    await Promise.all([this.track(work()), this.#tick(elsewhere)]);
  }

  async #tick(elsewhere) {
    for (;;) {
      await yieldOnce();
      const [changes, tracked] = [this.#changes, this.#tracked];
      const underWay = tracked + (await elsewhere());
      const sleepers = [...this.#sleepers].sort((a, b) => a.due - b.due);
      const asleep = sleepers.reduce((sum, { holding }) => sum + holding, 0);
      if (underWay !== asleep || changes !== this.#changes) await pause(POLL_MS);
      else if (underWay === 0) return;
      else this.#skip(sleepers[0].due - this.now());
      for (const { due, wake } of sleepers) if (due <= this.now() + 0.001) wake();
    }
  }

  #skip(seconds) {
    if (seconds > 0) this.#jumps.push({ date: Date.now(), skipped: this.#jumps.at(-1).skipped + seconds });
  }
}

const TICK_MS = 500;

/**
 * A timeout that counts only the time for which this process was running: a sleeping machine
 * misses its ticks. Returns the function that cancels it.
 */
export function awakeTimeout(ms: number, expire: () => void): () => void {
  let left = ms;
  const timer = setInterval(() => {
    left -= TICK_MS;
    if (left > 0) return;
    clearInterval(timer);
    expire();
  }, TICK_MS);
  return () => clearInterval(timer);
}

/** The promise's value, or undefined if it takes longer than `ms`. */
export function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    // After a stall, timers fire before pending input is read. Let that input win.
    const timer = setTimeout(() => setImmediate(resolve, undefined), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Runs tasks one after another, whether or not the earlier ones failed. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();

  add<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {});
    return result;
  }
}

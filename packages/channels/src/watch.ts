import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@farhand/store";

/** Signals are hints that can be lost. */
const AT_LEAST_EVERY_MS = 5000;
const AT_MOST_EVERY_MS = 200;

/** Yields at once, and then whenever the Team's Threads or Tickets may have changed, until `signal` or the time ends it. */
export async function* watchTeam(
  store: Store,
  teamId: string,
  signal: AbortSignal,
  forMs = Number.POSITIVE_INFINITY,
): AsyncGenerator<void> {
  const deadline = Date.now() + forMs;
  let changed = new AbortController();
  const stop = store.signals.on("change", ({ team, kind }) => {
    if (team === teamId && (kind === "ticket" || kind === "thread" || kind === "trigger")) changed.abort();
  });
  const wake = (): void => changed.abort();
  signal.addEventListener("abort", wake);
  try {
    do {
      changed = new AbortController();
      yield;
      await sleep(AT_MOST_EVERY_MS);
      const pause = Math.min(AT_LEAST_EVERY_MS, deadline - Date.now());
      if (pause > 0 && !signal.aborted) await sleep(pause, undefined, { signal: changed.signal }).catch(() => {});
    } while (!signal.aborted && Date.now() < deadline);
  } finally {
    stop();
    signal.removeEventListener("abort", wake);
  }
}

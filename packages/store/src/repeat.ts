import type { Logger } from "pino";

export interface Repeater {
  /** Runs the task now, or once more after the run in progress. */
  kick(): void;
  /** Waits for the run in progress. */
  stop(): Promise<void>;
}

/** Runs `task` at once and then `everyMs` after each run, never twice at a time. A failure is logged. */
export function repeat(log: Logger, name: string, everyMs: number, task: () => Promise<unknown>): Repeater {
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void> | undefined;
  let again = false;
  let stopped = false;

  async function run(): Promise<void> {
    clearTimeout(timer);
    do {
      again = false;
      await task().catch((err) => log.warn({ err }, `${name} failed, and will be tried again`));
    } while (again && !stopped);
    running = undefined;
    if (!stopped) timer = setTimeout(kick, everyMs);
  }

  function kick(): void {
    if (running) again = true;
    else if (!stopped) running = Promise.resolve().then(run);
  }

  kick();
  return {
    kick,
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await running;
    },
  };
}

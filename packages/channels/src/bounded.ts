import vm from "node:vm";

/** Stops a parser that would hold the event loop. For libraries that some inputs keep busy for minutes, or for ever. */
export function bounded<Result>(timeoutMs: number, read: () => Result): Result {
  try {
    return vm.runInNewContext("read()", { read }, { timeout: timeoutMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Error("It takes too long to work out.");
  }
}

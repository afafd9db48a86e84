import type { CallResult } from "@farhand/protocol";
import type { Operations } from "../executor/operations.ts";
import { type Sandbox, SandboxStopped } from "../sandbox/sandbox.ts";
import { messageOf } from "../system/errors.ts";
import { ignore } from "../system/streams.ts";
import { awakeTimeout } from "../system/time.ts";

/** Time enough for SIGTERM, the wait and SIGKILL. An executor that takes longer is not doing as it is told. */
const STOP_MS = 10_000;

/** A command in a sandbox. Its time limit is kept out here, where the command cannot interfere with it. */
export class Job {
  readonly result: Promise<CallResult>;
  readonly #id: string;
  #stoppedBecause: string | undefined;

  constructor(
    readonly sandbox: Sandbox,
    request: Operations["run"],
    seconds: number,
  ) {
    this.#id = request.job;
    const cancel = awakeTimeout(seconds * 1000, () => this.stop(`stopped at its time limit of ${seconds} s`));
    this.result = sandbox
      .request("run", request)
      .then(
        ({ text, exitCode }): CallResult => {
          const ending = this.#stoppedBecause ?? (exitCode ? `exit code ${exitCode}` : undefined);
          const lines = [text, ending && `[${ending}]`].filter(Boolean);
          return { status: "done", text: lines.join("\n") || "(no output)", exitCode };
        },
        (error): CallResult => {
          if (!(error instanceof SandboxStopped)) return { status: "error", text: messageOf(error) };
          if (this.#stoppedBecause) return { status: "done", text: `[${this.#stoppedBecause}]` };
          return {
            status: "unknown",
            text: `${error.message} The command was cut short, and may have done part of its work.`,
          };
        },
      )
      .finally(cancel);
  }

  async soFar(): Promise<CallResult> {
    const { text } = await this.sandbox.promptly("output", { job: this.#id }).catch(() => ({ text: "" }));
    return { status: "running", text };
  }

  /** Resolves when the command and all that it started are gone. */
  async stop(because: string): Promise<void> {
    this.#stoppedBecause ??= because;
    const cancel = awakeTimeout(STOP_MS, () => this.sandbox.kill());
    this.sandbox.request("stop", { job: this.#id }).catch(ignore);
    await this.result.finally(cancel);
  }
}

import type { Action, Call, CallResult } from "@farhand/protocol";
import { SandboxStopped } from "../sandbox/sandbox.ts";
import { messageOf } from "../system/errors.ts";
import { ignore } from "../system/streams.ts";
import { Queue, within } from "../system/time.ts";
import { Job } from "../workspace/job.ts";
import { guidanceOnTouch, needsPreparing, prepare, tidy } from "../workspace/lifecycle.ts";
import { diffOf, done, useTool } from "../workspace/tools.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { keepAwake } from "./desktop.ts";

const JOB_SECONDS = 30 * 60;
/** How long a command may take before it becomes a job. One with a terminal is probably waiting for input. */
const PATIENCE_MS = { plain: 5000, terminal: 1500, console: 0 };
/** How long `end` waits for aborted work to let go. */
const SETTLE_MS = 3000;

/** How a Call's progress gets to the journal and the server. */
export interface Receipt {
  /** Throws if the machine would no longer take the Call. */
  check(): void;
  /** Called just before the Call has any effect. */
  start(): void;
  running(result: CallResult): void;
}

/** Carries out one Ticket's Calls: in order, one Assignment at a time, and only while nobody has taken over. */
export class Desk {
  readonly jobs = new Map<string, Job>();
  /** Settles when the Call that is under way, if any, has given its first result. */
  underWay: Promise<unknown> = Promise.resolve();
  #queue = new Queue();
  /** Settles when the last Assignment has been cleared away. */
  #cleared: Promise<unknown> = Promise.resolve();

  constructor(
    readonly workspace: Workspace,
    /** Settles when Calls may start. */
    readonly whenFree: (signal: AbortSignal) => Promise<void>,
  ) {}

  /** The Call's last result. */
  async perform(call: Call, receipt: Receipt): Promise<CallResult> {
    const { workspace } = this;
    const {
      action,
      workspace: { assignment },
    } = call;
    if (action.tool === "end") return this.#end(assignment, () => tidy(workspace, action.pack));
    if (action.tool === "diff") return this.#cleared.then(() => diffOf(workspace)).then(done);
    const { record } = workspace;
    if (assignment > record.assignment && record.assignment > record.ended)
      this.#end(record.assignment, async () => done("")).catch(ignore);
    workspace.admit(call);
    const { signal } = workspace;
    if (action.tool === "job_output" || action.tool === "job_input" || action.tool === "job_stop") {
      // Typing into a terminal is as good as a new command.
      if (action.tool === "job_input") await this.whenFree(signal).then(() => this.#recheck(call, receipt, signal));
      receipt.start();
      return this.#useJob(action);
    }
    const cleared = this.#cleared;
    // Wrapped, so that the queue moves on at the first result and not at a job's last.
    const { last } = await this.#queue.add(async () => {
      await cleared;
      // Lets the Call before this one journal its result, so that a crash puts at most one in doubt.
      await new Promise(setImmediate);
      await this.whenFree(signal);
      const begun = this.#recheck(call, receipt, signal).then(() => this.#begin(call, action, receipt, signal));
      this.underWay = begun.then(ignore, ignore);
      return begun;
    });
    return last;
  }

  async stopJobs(because: string): Promise<void> {
    await Promise.all([...this.jobs.values()].map((job) => job.stop(because)));
  }

  /** The policy may have changed while the Call waited, and the Call itself may narrow what its Ticket is allowed. */
  async #recheck(call: Call, receipt: Receipt, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    receipt.check();
    this.workspace.admit(call);
    await this.workspace.runtime.enforce();
  }

  async #begin(
    call: Call,
    action: Exclude<Action, { tool: "end" | "diff" | `job_${string}` }>,
    receipt: Receipt,
    signal: AbortSignal,
  ): Promise<{ last: Promise<CallResult> | CallResult }> {
    const { workspace } = this;
    const { record, runtime, machine } = workspace;
    if (action.tool === "shell") checkCommand(action, workspace);
    const forWorker = action.tool === "shell" ? !action.console : action.tool !== "pack" && action.tool !== "unpack";
    const opening = needsPreparing(workspace) ? await prepare(workspace, call, signal) : undefined;
    const mention = action.tool === "shell" ? action.command : "path" in action ? action.path : "";
    const sections = forWorker ? [...(opening ? [opening] : []), ...(await guidanceOnTouch(workspace, mention))] : [];
    const worded = (result: CallResult): CallResult => {
      const remarks = forWorker ? runtime.takeRemarks().map((remark) => `[${remark}]`) : [];
      const guidance = sections.splice(0).join("\n\n") || undefined;
      if (guidance && !signal.aborted) {
        record.guided = record.assignment;
        workspace.save();
      }
      return { ...result, text: [result.text, ...remarks].join("\n"), guidance };
    };

    signal.throwIfAborted();
    if (action.tool !== "shell") {
      receipt.start();
      return { last: worded(await useTool(workspace, action, call, signal).catch(failure)) };
    }
    const sandbox = await runtime.sandbox();
    signal.throwIfAborted();
    receipt.start();
    const terminal = action.terminal || action.console;
    const request = { job: call.id, command: action.command, terminal, raw: action.console };
    const job = new Job(sandbox, request, action.timeoutSeconds ?? JOB_SECONDS);
    this.jobs.set(call.id, job);
    const finished = job.result.finally(() => this.jobs.delete(call.id));
    const quick = await within(PATIENCE_MS[action.console ? "console" : terminal ? "terminal" : "plain"], finished);
    if (quick) return { last: worded(quick) };
    const soFar = await job.soFar();
    if (this.jobs.has(call.id)) receipt.running(worded(soFar));
    const release = action.console ? ignore : keepAwake();
    machine.audit.record({ event: "job", ticket: record.ticket, call: call.id, text: "goes on in the background" });
    return { last: finished.then(worded).finally(release) };
  }

  async #useJob(action: Extract<Action, { tool: `job_${string}` }>): Promise<CallResult> {
    const job = this.jobs.get(action.job);
    if (action.tool === "job_stop") {
      await job?.stop("stopped");
      return done(job ? "Stopped." : "That job had ended already.");
    }
    const sandbox = this.workspace.runtime.current;
    if (!sandbox) throw new Error("That job has ended, and its output is no longer kept.");
    const answer = await (action.tool === "job_input"
      ? sandbox.promptly("input", action)
      : sandbox.promptly("output", action));
    if (action.tool === "job_output" && action.offset !== undefined) return { status: "done", ...answer };
    const state = answer.exitCode === undefined ? "still running" : `ended with exit code ${answer.exitCode}`;
    return { status: "done", ...answer, text: `${answer.text || "(no new output)"}\n[${state}]` };
  }

  /** Never waits behind the Assignment's other Calls: it aborts them. */
  #end(assignment: number, clear: () => Promise<CallResult>): Promise<CallResult> {
    const { workspace } = this;
    if (assignment < workspace.record.assignment) return Promise.resolve({ ...done("Ended."), clean: true });
    workspace.fence(assignment);
    const aborted = this.underWay;
    this.#queue = new Queue();
    const stopped = this.stopJobs("stopped: the Assignment has ended");
    const cleared = this.#cleared.then(async () => {
      await stopped;
      await workspace.runtime.stop();
      await within(SETTLE_MS, aborted);
      return clear();
    });
    this.#cleared = cleared.catch(ignore);
    return cleared;
  }
}

export function failure(error: unknown): CallResult {
  return { status: error instanceof SandboxStopped ? "unknown" : "error", text: messageOf(error) };
}

function checkCommand(action: Extract<Action, { tool: "shell" }>, { machine, masker }: Workspace): void {
  const { policy } = machine.settings;
  if (action.console && !policy.terminal) {
    throw new Error(
      "This machine does not open terminals for the console. Its owner can run `farhand config terminal true`.",
    );
  }
  const [mask] = masker.found(action.command);
  if (mask)
    throw new Error(`Not run: ${mask} only hides a secret's value, and a command would write it literally. Use edit.`);
}

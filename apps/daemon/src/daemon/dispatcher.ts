import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Action, Call, CallResult, DaemonFrame } from "@farhand/protocol";
import { ignore } from "../system/streams.ts";
import { wellFormed } from "../system/text.ts";
import type { Machine } from "../workspace/machine.ts";
import { Workspace } from "../workspace/workspace.ts";
import { Desk, failure, type Receipt } from "./desk.ts";
import type { Entry, Journal } from "./journal.ts";

/** A waiting Ticket should cost no memory. */
const IDLE_MS = 10 * 60_000;

const NEVER_STARTED = "Not run: it was withdrawn, and never started.";
const DELIVERED: CallResult = {
  status: "unknown",
  text: "This has run already, and its result was delivered. It was not run again.",
};

export interface Surroundings extends Machine {
  readonly journal: Journal;
  /** Rises with each connection. */
  readonly connections: number;
  /** Whether Calls must wait before they start. */
  readonly holding: boolean;
  send(frame: DaemonFrame): void;
  /** Throws if this machine does not take the Call at all. */
  check(call: Call): void;
  ended(ticket: string): void;
}

interface Seat {
  desk: Desk;
  users: number;
  idle: NodeJS.Timeout;
}

/** Between the server and the Tickets' desks: sees that each Call starts at most once, and that its result arrives. */
export class Dispatcher {
  readonly takenOver = new Set<string>();
  readonly #seats = new Map<string, Seat>();
  /** Calls without a last result, and the `running` result of those that have one. */
  readonly #live = new Map<string, CallResult | undefined>();
  readonly #withdrawn = new Set<string>();
  readonly #events = new EventEmitter().setMaxListeners(0);

  constructor(readonly daemon: Surroundings) {}

  get desks(): Desk[] {
    return [...this.#seats.values()].map(({ desk }) => desk);
  }

  async receive(call: Call): Promise<void> {
    const { daemon } = this;
    const { journal, audit } = daemon;
    const { id, action } = call;
    const { ticket, assignment } = call.workspace;
    if (this.#live.has(id)) {
      if (call.ifKnown) this.#withdrawn.add(id);
      const running = this.#live.get(id);
      return running && daemon.send({ type: "result", call: id, result: running });
    }
    const known = journal.find(id);
    if (known) return daemon.send(frameOf(known));

    this.#live.set(id, undefined);
    const result = await this.#carryOut(call).catch(failure);
    journal.finish({ id, ticket, assignment }, result);
    this.#live.delete(id);
    this.#withdrawn.delete(id);
    daemon.send({ type: "result", call: id, result });
    if (action.tool === "end" && result.status === "done") journal.forget(ticket, assignment);
    audit.record({ event: "result", ticket, call: id, text: outcome(result) });
  }

  /** After each `welcome`. */
  resend(): void {
    for (const entry of this.daemon.journal.unacknowledged()) this.daemon.send(frameOf(entry));
  }

  /** Tells a Ticket's Worker something, now or when the server is next reached. */
  tell({ record, masker }: Workspace, text: string): void {
    const notice = { id: randomUUID(), ticket: record.ticket, assignment: record.assignment };
    const hidden = wellFormed(masker.hide(text).slice(0, 19_000));
    this.daemon.journal.notice(notice, hidden);
    this.daemon.send({ type: "notice", id: notice.id, ticket: record.ticket, text: hidden });
  }

  /** Lends a Ticket's desk. One that nobody has used for a while is put away, with its sandbox and services. */
  async use<T>(ticket: string, task: (desk: Desk) => Promise<T>): Promise<T> {
    const seat = this.#seats.get(ticket) ?? this.#seat(ticket);
    seat.users++;
    try {
      return await task(seat.desk);
    } finally {
      seat.users--;
      const { record } = seat.desk.workspace;
      if (record.ended >= record.assignment) this.#putAway(ticket, seat);
      else seat.idle.refresh();
    }
  }

  /** After a resume or a hand-back. */
  wake(): void {
    this.#events.emit("free");
  }

  #seat(ticket: string): Seat {
    const whenFree = async (signal: AbortSignal): Promise<void> => {
      while (!signal.aborted && (this.daemon.holding || this.takenOver.has(ticket))) {
        await once(this.#events, "free", { signal }).catch(ignore);
      }
    };
    const desk = new Desk(new Workspace(this.daemon, ticket), whenFree);
    const seat: Seat = { desk, users: 0, idle: setTimeout(() => this.#putAway(ticket, seat), IDLE_MS) };
    this.#seats.set(ticket, seat);
    return seat;
  }

  async #putAway(ticket: string, seat: Seat): Promise<void> {
    if (seat.users > 0) return;
    await seat.desk.workspace.runtime.stop();
    if (seat.users > 0 || seat.desk.workspace.runtime.current || this.#seats.get(ticket) !== seat) return;
    clearTimeout(seat.idle);
    this.#seats.delete(ticket);
  }

  async #carryOut(call: Call): Promise<CallResult> {
    const { daemon } = this;
    const { id, action } = call;
    const { ticket, assignment } = call.workspace;
    if (call.ifKnown) throw new Error(NEVER_STARTED);
    const logged = daemon.audit.record({
      event: action.tool,
      ticket,
      call: id,
      text: daemon.settings.masker.hide(summary(action)),
    });
    // A stop is let through regardless.
    if (action.tool === "end") daemon.ended(ticket);
    else if (logged) daemon.check(call);
    else throw new Error("Not run: the machine's audit log cannot be written. Its disk may be full.");

    return this.use(ticket, async (desk) => {
      let runningSentOn: number | undefined;
      const receipt: Receipt = {
        start: () => {
          if (this.#withdrawn.has(id)) throw new Error(NEVER_STARTED);
          daemon.journal.start({ id, ticket, assignment });
        },
        running: (first) => {
          const result = fitToSend(first, desk.workspace, call);
          this.#live.set(id, result);
          runningSentOn = daemon.connections;
          daemon.send({ type: "result", call: id, result });
        },
      };
      const last = await desk.perform(call, receipt).catch(failure);
      // Guidance that went with `running` may have been lost with its connection.
      const lost = runningSentOn === daemon.connections ? undefined : this.#live.get(id)?.guidance;
      return fitToSend({ ...last, guidance: last.guidance ?? lost }, desk.workspace, call);
    });
  }
}

/** Every result passes through here, so no known secret and no broken text leaves the machine. */
function fitToSend(result: CallResult, { masker }: Workspace, { tokens = {} }: Call): CallResult {
  const hideToken = (text: string, token: string): string => (token ? text.replaceAll(token, "«hidden»") : text);
  const fit = (text: string): string => wellFormed(Object.values(tokens).reduce(hideToken, masker.hide(text)));
  return { ...result, text: fit(result.text), guidance: result.guidance && fit(result.guidance) };
}

function outcome({ status, exitCode, text }: CallResult): string {
  if (status !== "done") return `${status}: ${text.slice(0, 300)}`;
  return exitCode ? `done, exit code ${exitCode}` : "done";
}

function frameOf(entry: Entry): DaemonFrame {
  if (entry.is === "notice") return { type: "notice", id: entry.id, ticket: entry.ticket, text: entry.text };
  return { type: "result", call: entry.id, result: entry.is === "finished" ? entry.result : DELIVERED };
}

/** An Action as the audit log shows it: commands whole, files by path. */
function summary(action: Action): string {
  if (action.tool === "shell") return action.command;
  if ("path" in action) return action.path;
  if ("repository" in action) return action.repository;
  const { tool: _, ...rest } = action;
  return Object.keys(rest).length > 0 ? JSON.stringify(rest) : "";
}

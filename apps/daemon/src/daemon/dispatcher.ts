import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { type Call, type CallResult, type DaemonFrame, wellFormed } from "@farhand/protocol";
import { ignore } from "../system/streams.ts";
import type { Machine } from "../workspace/machine.ts";
import { Workspace } from "../workspace/workspace.ts";
import { Desk, failure, type Receipt } from "./desk.ts";
import type { Entry, Journal } from "./journal.ts";
import { fitToSend, outcome, summary } from "./wording.ts";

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

/** One delivery of a Call. Until it has started, it is good only on the connection that brought it. */
interface Attempt {
  connection: number;
  started: boolean;
  running?: CallResult;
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
  /** The Calls that have no last result yet. */
  readonly #live = new Map<string, Attempt>();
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
    const live = this.#live.get(id);
    if (live?.started) return live.running && daemon.send({ type: "result", call: id, result: live.running });
    if (live?.connection === daemon.connections && !call.ifKnown) return;
    const known = journal.find(id);
    if (known) return daemon.send(frameOf(known));

    // The server checks a Call again before it sends it again. So one that was still waiting when the connection was
    // lost is dropped without a word, and a "cancel that" in between wins. A stop is never dropped.
    const attempt: Attempt = { connection: daemon.connections, started: action.tool === "end" };
    const isCurrent = (): boolean => this.#live.get(id) === attempt && attempt.connection === daemon.connections;
    this.#live.set(id, attempt);
    const result = await this.#carryOut(call, attempt, isCurrent).catch(failure);
    const counts = attempt.started || isCurrent();
    if (this.#live.get(id) === attempt) this.#live.delete(id);
    if (!counts) return void audit.record({ event: "result", ticket, call: id, text: "dropped before it started" });
    journal.finish({ id, ticket, assignment }, result);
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

  async #carryOut(call: Call, attempt: Attempt, isCurrent: () => boolean): Promise<CallResult> {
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
        check: () => daemon.check(call),
        start: () => {
          if (!isCurrent()) throw new Error(NEVER_STARTED);
          daemon.journal.start({ id, ticket, assignment });
          attempt.started = true;
        },
        running: (first) => {
          const result = fitToSend(first, desk.workspace, call);
          attempt.running = result;
          runningSentOn = daemon.connections;
          daemon.send({ type: "result", call: id, result });
        },
      };
      const last = await desk.perform(call, receipt).catch(failure);
      // Guidance that went with `running` may have been lost with its connection.
      const lost = runningSentOn === daemon.connections ? undefined : attempt.running?.guidance;
      return fitToSend({ ...last, guidance: last.guidance ?? lost }, desk.workspace, call);
    });
  }
}

function frameOf(entry: Entry): DaemonFrame {
  if (entry.is === "notice") return { type: "notice", id: entry.id, ticket: entry.ticket, text: entry.text };
  return { type: "result", call: entry.id, result: entry.is === "finished" ? entry.result : DELIVERED };
}

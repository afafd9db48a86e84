import { assign, detachCall, jobName, markRunning } from "@farhand/engine";
import { PARKED, type Session, type ToolOutcome, type ToolResult } from "@farhand/loop";
import { type Action, type CallResult, Refusal } from "@farhand/protocol";
import type { CallRow } from "@farhand/relay";
import { statement } from "@farhand/store";
import type { WorkerUse } from "./context.ts";

/** A little longer than the daemon takes to turn a command into a job. After that, waiting costs no memory. */
const WAIT_MS = 6000;

const READ_FIRST: CallResult = {
  status: "error",
  text: "Not run: a Member has just written. Read their message, which follows, and call again if it still fits.",
};
const WITHDRAWN: CallResult = {
  status: "error",
  text: "Not run: it was withdrawn before it reached the machine. What follows says why; call again if it still fits.",
};

type Progress = Pick<CallRow, "seq" | "state" | "interim" | "result" | "journal" | "endpointId"> & {
  ageMs: number;
  online: boolean;
  urgent: boolean;
};

const readProgress = statement<Progress>(`
  select c.seq, c.state, c.interim, c.result, c.journal, c.endpoint_id, e.replica is not null as online, s.urgent,
    extract(epoch from now() - c.created_at)::float8 * 1000 as age_ms
  from calls c join endpoints e on e.id = c.endpoint_id join sessions s on s.id = c.session_id where c.id = $1`);

/** Runs an action on the Ticket's machine, and words its result for the model. */
export async function onMachine(use: WorkerUse, action: Action): Promise<ToolOutcome> {
  // A job stays on the machine that started it.
  const started =
    "job" in action
      ? await use.store.db
          .selectFrom("calls")
          .select("endpointId")
          .where("id", "=", action.job)
          .where("assignment", "=", use.work.ticket.assignment)
          .executeTakeFirst()
      : undefined;
  const result = await callMachine(use, action, use.callId, started?.endpointId);
  return result === PARKED ? result : toToolResult(result);
}

export function toToolResult({ status, text, image, guidance }: CallResult): ToolResult {
  return { text, images: image && [image], guidance, isError: status === "error" || undefined };
}

/** Safe to run again with the same id: the Call's row says how far it has come. */
export async function callMachine(
  use: WorkerUse,
  action: Action,
  id = use.callId,
  elsewhere?: string,
): Promise<CallResult | typeof PARKED> {
  const { store, engine, relay, work, session } = use;
  const [known] = use.fresh ? [] : await readProgress(store.db, id);
  if (!known && !work.ticket.endpointId) {
    work.ticket = await engine.command(session.teamId, (c) => assign(c, work.ticket.id));
  }
  const { id: ticketId, teamId, assignment } = work.ticket;
  const endpointId = known?.endpointId ?? elsewhere ?? work.ticket.endpointId;
  if (!endpointId) return (await hasUrgentInput(use)) ? READ_FIRST : PARKED;

  const watch = new Watch(session);
  const forget = relay.expect(id, endpointId, (result) => watch.answer(result));
  try {
    const state = known
      ? undefined
      : await relay.submit({ id, teamId, endpointId, ticketId, assignment, action }, session);
    if (state === "barred") return READ_FIRST;
    if (state === "sent") await watch.next(WAIT_MS);
    const result = await follow(use, id, watch);
    if (result !== PARKED && watch.result && work.running !== assignment) {
      await engine.command(teamId, (c) => markRunning(c, ticketId, assignment));
      work.running = assignment;
    }
    return result;
  } finally {
    forget();
    watch.close();
  }
}

async function follow(
  { store, engine, session }: WorkerUse,
  id: string,
  watch: Watch,
): Promise<CallResult | typeof PARKED> {
  for (;;) {
    session.signal.throwIfAborted();
    if (watch.result) return watch.result;
    const [call] = await readProgress(store.db, id);
    if (!call) throw new Error("The Call was not recorded.");
    if (call.interim) return noteAbsence(call, asJob(call, call.interim));
    if (call.result) return call.result;
    if (call.state === "withdrawn")
      return call.journal
        ? { status: "unknown", text: "It was cut short, and may have taken effect." }
        : noteAbsence(call, WITHDRAWN);
    if (call.state === "sent" && call.online && call.ageMs < WAIT_MS) await watch.next(WAIT_MS - call.ageMs);
    else if (call.state === "sent" && call.urgent) await engine.command(session.teamId, (c) => detachCall(c, id));
    else return watch.result ?? PARKED;
  }
}

/** So that a Worker who is woken meanwhile can say why nothing moves. */
function noteAbsence({ online }: Progress, result: CallResult): CallResult {
  return online
    ? result
    : { ...result, text: `${result.text}\n[The machine is offline. Calls wait until it is back.]` };
}

function asJob(call: Progress, interim: CallResult): CallResult {
  const text = `${interim.text}\n[Goes on as job ${jobName(call)}. Its result will come to you.]`.trim();
  return { ...interim, status: "running", text };
}

async function hasUrgentInput({ store, session }: WorkerUse): Promise<boolean> {
  return (await store.db.selectFrom("sessions").select("urgent").where("id", "=", session.id).executeTakeFirstOrThrow())
    .urgent;
}

/** The shell Call behind a job's name. */
export async function findJob({ store, work }: WorkerUse, name: string | number): Promise<string> {
  const seq = /^J?(\d{1,15})$/i.exec(String(name).trim())?.[1] ?? 0;
  const calls = store.db.selectFrom("calls").select("id").where("ticketId", "=", work.ticket.id);
  const call = await calls.where("seq", "=", Number(seq)).executeTakeFirst();
  if (!call) throw new Refusal(`There is no job ${name}.`);
  return call.id;
}

/** Ends a wait early when the result comes, or anything else about the Session changes. */
class Watch {
  result: CallResult | undefined;
  #stirred = false;
  #wake = (): void => {};
  readonly #stir = (): void => {
    this.#stirred = true;
    this.#wake();
  };

  constructor(private readonly session: Session) {
    session.events.on("poke", this.#stir);
  }

  answer(result: CallResult): void {
    this.result = result;
    this.#stir();
  }

  async next(timeoutMs: number): Promise<void> {
    if (!this.#stirred) {
      const timer = setTimeout(this.#stir, timeoutMs);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      clearTimeout(timer);
    }
    this.#stirred = false;
  }

  close(): void {
    this.session.events.off("poke", this.#stir);
  }
}

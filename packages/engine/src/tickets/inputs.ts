import { type Delivery, give as giveSession, type Input, wake } from "@farhand/loop";
import { statement } from "@farhand/store";
import { decide } from "../admission/decisions.ts";
import { ticketUse } from "../budgets.ts";
import { type Command, getOpenTicket, type Ticket, type Trigger, updateTicket } from "../command.ts";
import { MAX_UNREAD, setAsideUnread } from "../limits.ts";
import { tag } from "../tags.ts";
import { isUntrusted, showTrigger } from "./present.ts";

/** How long a Worker sleeps on after the first event of a burst. */
export const BURST_MS = 1500;

export function give(c: Command, ticket: Ticket, input: Omit<Input, "kind">, delivery?: Delivery): Promise<boolean> {
  c.touched.add(ticket.id);
  return giveSession(c, ticket.sessionId, input, delivery);
}

/** Has the Worker and its subagents look again at what they wait for. */
export async function wakeAgents(c: Command, { id, sessionId }: Pick<Ticket, "id" | "sessionId">): Promise<void> {
  await wake(c, sessionId);
  await wakeSubagents(c, [id]);
  c.touched.add(id);
}

/** One that has finished, or was stopped, is `abandoned`, and must stay at rest. */
const liveSubagents = statement<{ id: number }>(
  "select id from sessions where subject = any($1) and kind = 'subagent' and abandoned = 0",
);

export async function wakeSubagents(c: Command, ticketIds: string[]): Promise<void> {
  for (const { id } of await liveSubagents(c.db, ticketIds)) await wake(c, id);
}

/** Only a Member's message sets such a Ticket going again. Anything else waits in its inbox until then. */
export const waitsForMember = ({ report, question }: Ticket): boolean =>
  report === "blocked" || report === "failed" || question !== null;

/** Tells the Worker something that code has found. */
export async function tell(c: Command, ticket: Ticket, text: string, { quiet = false } = {}): Promise<void> {
  await give(c, ticket, { text: tag("notice", {}, text), quiet: quiet || waitsForMember(ticket) });
}

export async function deliverEvent(
  c: Command,
  ticket: Ticket,
  trigger: Trigger,
  { burst }: { burst?: boolean },
): Promise<void> {
  const input = { text: showTrigger(trigger), quiet: waitsForMember(ticket), refs: [trigger.id] };
  const delivery = { delayMs: burst ? BURST_MS : 0, maxUnread: MAX_UNREAD.events };
  if (!(await give(c, ticket, input, delivery))) return setAsideUnread(c, trigger, ticket);
  if (isUntrusted(trigger)) await markUntrusted(c, ticket.id);
  await decide(c, trigger, { verdict: "accept", reason: `Passed to ${ticket.id}.`, ticketId: ticket.id });
}

/** What changes when a person sets a Ticket going again. */
export function resumed(c: Command, ticket: Ticket): Partial<Omit<Ticket, "id" | "seq">> {
  // A follow-up may take the reserved slot.
  c.slotsChanged ||= !ticket.slot;
  const { share } = ticketUse(c.policy, ticket);
  return {
    report: ticket.report === "ready" ? "ready" : null,
    followUp: true,
    unplaced: false,
    allowances: share >= 1 ? Math.floor(share * ticket.allowances) + 1 : ticket.allowances,
    ...(ticket.timer?.reminder && { timer: null, wakeAt: null }),
  };
}

export async function retryTicket(c: Command, id: string, by: string): Promise<void> {
  const ticket = await getOpenTicket(c, id);
  await c.db.updateTable("sessions").set({ failures: 0, broken: false }).where("subject", "=", id).execute();
  await tell(c, await updateTicket(c, id, { ...resumed(c, ticket), question: null }), `${by} asked you to try again.`);
}

/** Information from one Ticket's result for another. It carries no authority, so it wakes nobody. */
export async function leaveNote(c: Command, from: Ticket, to: Ticket, text: string): Promise<void> {
  await give(c, to, { text: tag("note", { from: from.id }, text), quiet: true });
  if (from.untrusted) await markUntrusted(c, to.id);
}

export function markUntrusted(c: Command, ticketId: string): Promise<Ticket> {
  return updateTicket(c, ticketId, { untrusted: true });
}

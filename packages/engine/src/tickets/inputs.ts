import { type Delivery, give as giveSession, type Input, wake } from "@farhand/loop";
import { withdrawCalls } from "@farhand/relay";
import { decide } from "../admission/decisions.ts";
import { mayAct } from "../admission/senders.ts";
import { ticketUse } from "../budgets.ts";
import { type Command, getMember, getOpenTicket, type Ticket, type Trigger, updateTicket } from "../command.ts";
import { MAX_UNREAD, setAsideUnread } from "../limits.ts";
import { post } from "../outbox.ts";
import { tag } from "../tags.ts";
import { correlateLinks } from "./links.ts";
import { isUntrusted, showAttachments, showTrigger } from "./present.ts";

/** How long a Worker sleeps on after the first event of a burst. */
const BURST_MS = 1500;

export function give(c: Command, ticket: Ticket, input: Omit<Input, "kind">, delivery?: Delivery): Promise<boolean> {
  c.touched.add(ticket.id);
  return giveSession(c, ticket.sessionId, input, delivery);
}

/** Has the Worker and its subagents look again at what they wait for. */
export async function wakeAgents(c: Command, { id, sessionId }: Pick<Ticket, "id" | "sessionId">): Promise<void> {
  await wake(c, sessionId);
  await wakeSubagents(c, id);
  c.touched.add(id);
}

/** One that has finished, or was stopped, is `abandoned`, and must stay at rest. */
async function wakeSubagents(c: Command, ticketId: string): Promise<void> {
  const own = c.db.selectFrom("sessions").select("id").where("subject", "=", ticketId).where("kind", "=", "subagent");
  for (const { id } of await own.where("abandoned", "=", 0).execute()) await wake(c, id);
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

/** A Member's words, with what comes before them. The Ticket then owes the Member an outcome. */
export async function deliverMessage(
  c: Command,
  ticket: Ticket,
  trigger: Trigger,
  { burst, preface = "", opening }: { burst?: boolean; preface?: string; opening?: boolean },
): Promise<void> {
  const attachments = await showAttachments(c.db, trigger);
  const linked = await correlateLinks(c, ticket, trigger);
  const links = linked.map(({ id, label }) => `\n${tag("linked", { thread: id }, label)}`).join("");
  const text = `${preface}${showTrigger(trigger)}${attachments.text}${links}`;
  const input = { text, images: attachments.images, pinned: true, refs: opening ? undefined : [trigger.id] };
  const delivery = { urgent: true, delayMs: burst ? BURST_MS : 0, maxUnread: MAX_UNREAD.messages };
  if (!(await give(c, ticket, input, delivery))) return setAsideUnread(c, trigger, ticket);

  // A rule's Ticket becomes a Member's own when they address it or answer it, not when they merely speak nearby.
  const asks = trigger.strength === "explicit" || ticket.resultAt !== null || waitsForMember(ticket);
  const silent = ticket.silent && !asks;
  if (!opening) {
    await withdrawCalls(c, ticket.id, ["queued"]);
    await wakeSubagents(c, ticket.id);
    await updateTicket(c, ticket.id, {
      ...resumed(c, ticket),
      askerId: asks && !(await hasAsker(c, ticket)) ? trigger.memberId : ticket.askerId,
      authorisedSeq: Math.max(ticket.authorisedSeq, trigger.seq),
      question: null,
      approval: null,
      silent,
    });
  }
  const reason = opening ? `Opened ${ticket.id}.` : `Passed to ${ticket.id}.`;
  await decide(c, trigger, { verdict: "accept", reason, ticketId: ticket.id, owner: silent ? undefined : ticket.id });
  if (trigger.strength !== "explicit") return;
  const ack = opening ? `On it: ${ticket.title} (${ticket.id}).` : `Passed on to ${ticket.id}.`;
  await post(c, { threadId: trigger.threadId, ticketId: ticket.id, triggerId: trigger.id, kind: "ack", text: ack });
}

async function hasAsker(c: Command, { askerId }: Ticket): Promise<boolean> {
  return askerId !== null && mayAct(await getMember(c, askerId));
}

/** What changes when a person sets a Ticket going again. */
function resumed(c: Command, ticket: Ticket): Partial<Omit<Ticket, "id" | "seq">> {
  c.slotsChanged = true;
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

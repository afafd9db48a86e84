import type { Input } from "@farhand/loop";
import { withdrawCalls } from "@farhand/relay";
import { type Decision, decideAll } from "../admission/decisions.ts";
import { mayAct } from "../admission/senders.ts";
import { type Command, getMember, type Ticket, type Trigger } from "../command.ts";
import { MAX_UNREAD, setAsideUnread } from "../limits.ts";
import { post } from "../outbox.ts";
import { tag } from "../tags.ts";
import { BURST_MS, give, resumed, waitsForMember, wakeSubagents } from "./inputs.ts";
import { correlateLinks } from "./links.ts";
import { showAttachments, showTrigger } from "./present.ts";

/** A Member's words for one Ticket. */
export interface Message {
  ticket: Ticket;
  trigger: Trigger;
  burst?: boolean;
  /** What the Worker reads before them. */
  preface?: string;
  /** They are the request that opened the Ticket. */
  opening?: boolean;
}

/** Gives each message to its Ticket, in order. The Ticket goes on, and owes the Member an outcome. */
export async function deliverMessages(c: Command, messages: Message[]): Promise<void> {
  if (messages.length === 0) return;
  const changes = new Map<string, Partial<Omit<Ticket, "id" | "seq">>>();
  const decisions = new Map<Trigger, Decision>();
  for (const { ticket: before, trigger, opening } of await putInInboxes(c, messages)) {
    const ticket = { ...before, ...changes.get(before.id) };
    // A rule's Ticket becomes a Member's own when they address it or answer it, not when they merely speak nearby.
    const asks = trigger.strength === "explicit" || ticket.resultAt !== null || waitsForMember(ticket);
    const silent = ticket.silent && !asks;
    if (!opening) {
      changes.set(ticket.id, {
        ...changes.get(ticket.id),
        ...resumed(c, ticket),
        askerId: asks && !(await hasAsker(c, ticket)) ? trigger.memberId : ticket.askerId,
        authorisedSeq: Math.max(ticket.authorisedSeq, trigger.seq),
        question: null,
        approval: null,
        silent,
      });
    }
    const reason = opening ? `Opened ${ticket.id}.` : `Passed to ${ticket.id}.`;
    decisions.set(trigger, { verdict: "accept", reason, ticketId: ticket.id, owner: silent ? undefined : ticket.id });
    if (trigger.strength !== "explicit") continue;
    const text = opening ? `On it: ${ticket.title} (${ticket.id}).` : `Passed on: ${ticket.title} (${ticket.id}).`;
    await post(c, { threadId: trigger.threadId, ticketId: ticket.id, triggerId: trigger.id, kind: "ack", text });
  }
  const resuming = [...changes.keys()];
  await Promise.all([
    withdrawCalls(c, resuming, ["queued"]),
    wakeSubagents(c, resuming),
    ...[...changes].map(([id, change]) => c.db.updateTable("tickets").set(change).where("id", "=", id).execute()),
    decideAll(c, decisions),
  ]);
}

/** Returns the messages that there was room for. */
async function putInInboxes(c: Command, messages: Message[]): Promise<Message[]> {
  const prepared = await Promise.all(
    messages.map(async (message) => ({ ...message, input: await toInput(c, message) })),
  );
  const room = await Promise.all(
    prepared.map(({ ticket, input, burst }) =>
      give(c, ticket, input, { urgent: true, delayMs: burst ? BURST_MS : 0, maxUnread: MAX_UNREAD.messages }),
    ),
  );
  for (const { ticket, trigger } of messages.filter((_, n) => !room[n])) await setAsideUnread(c, trigger, ticket);
  return messages.filter((_, n) => room[n]);
}

async function toInput(c: Command, { ticket, trigger, preface = "", opening }: Message): Promise<Omit<Input, "kind">> {
  const attachments = await showAttachments(c.db, trigger);
  const linked = await correlateLinks(c, ticket, trigger);
  const links = linked.map(({ id, label }) => `\n${tag("linked", { thread: id }, label)}`).join("");
  const text = `${preface}${showTrigger(trigger)}${attachments.text}${links}`;
  return { text, images: attachments.images, pinned: true, refs: opening ? undefined : [trigger.id] };
}

async function hasAsker(c: Command, { askerId }: Ticket): Promise<boolean> {
  return askerId !== null && mayAct(await getMember(c, askerId));
}

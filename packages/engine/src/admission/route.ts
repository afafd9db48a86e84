import type { Command, Thread, Ticket, Trigger } from "../command.ts";
import type { Inbound } from "../inbound.ts";
import { index } from "../search.ts";
import { approvePush } from "../tickets/approvals.ts";
import { stopTicket } from "../tickets/end.ts";
import { deliverEvent, deliverMessage } from "../tickets/inputs.ts";
import { wordsOf } from "../tickets/present.ts";
import { setPullState } from "../tickets/pull-requests.ts";
import { decide, refer } from "./decisions.ts";

const BARE_STOP = /^(stop|cancel|停止?|取消|中止)[\s.!。！]*$/i;
const BARE_APPROVAL = /^approved?[\s.!]*$/i;
/** Chatter is assessed once the conversation has had a moment to go on. */
const CHAT_DEBOUNCE_MS = 3000;

/** Sends a stored Trigger on its way: straight to its Thread's Tickets if it can, else by what the Gate said. */
export async function route(
  c: Command,
  trigger: Trigger,
  event: Inbound,
  threads: [Thread, ...Thread[]],
): Promise<void> {
  const [thread] = threads;
  if (event.pullState) await setPullState(c, thread.id, event.pullState);
  if (event.kind === "note") return;
  if (trigger.memberId) await index(c.db, trigger, wordsOf(trigger));

  const tickets = await c.db
    .selectFrom("tickets")
    .selectAll()
    .where("outcome", "is", null)
    .where("id", "in", (eb) =>
      eb
        .selectFrom("subscriptions")
        .select("ticketId")
        .where(
          "threadId",
          "in",
          threads.map(({ id }) => id),
        ),
    )
    .orderBy("seq")
    .execute();

  const ambiguous = trigger.strength === "explicit" && tickets.length > 1;
  if (tickets.length > 0 && !ambiguous) return passThrough(c, trigger, event, tickets);
  if (trigger.strength === "explicit") return refer(c, trigger, "router");
  if (trigger.strength === "inferred") return refer(c, trigger, "assessor", thread.chat ? CHAT_DEBOUNCE_MS : 0);
}

async function passThrough(c: Command, trigger: Trigger, event: Inbound, tickets: Ticket[]): Promise<void> {
  const { memberId } = trigger;
  if (event.kind === "event" && trigger.strength !== "explicit") {
    for (const ticket of tickets) await deliverEvent(c, ticket, trigger, event);
    return;
  }
  if (!memberId) {
    const reason = "Recorded. An outsider's words reach a Ticket only when a Member points to them.";
    return decide(c, trigger, { verdict: "ignore", reason });
  }
  const words = (event.bare ?? event.text).trim();
  const only = tickets.length === 1 ? tickets[0] : undefined;
  if (only && BARE_STOP.test(words)) return stopTicket(c, only.id, { memberId, trigger });
  if (only?.approval && !only.approval.by && BARE_APPROVAL.test(words)) {
    await approvePush(c, only.id, memberId);
    return decide(c, trigger, { verdict: "accept", reason: "Approved a push.", ticketId: only.id });
  }
  for (const ticket of tickets) await deliverMessage(c, ticket, trigger, event);
}

import type { Command, Thread, Trigger } from "../command.ts";
import type { Inbound } from "../inbound.ts";
import { referIfRoom } from "../limits.ts";
import { index } from "../search.ts";
import { deliverEvent } from "../tickets/inputs.ts";
import { wordsOf } from "../tickets/present.ts";
import { setPullState } from "../tickets/pull-requests.ts";
import { decide } from "./decisions.ts";
import { directedBy, obeyInChat, passMessage } from "./fast-path.ts";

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

  const explicit = trigger.strength === "explicit";
  if (tickets.length > 0 && event.kind === "event" && !explicit) {
    for (const ticket of tickets) await deliverEvent(c, ticket, trigger, event);
    return;
  }
  if (explicit && thread.openEnded && (await obeyInChat(c, trigger, event.bare ?? trigger.text))) return;
  const directed = await directedBy(c, trigger, thread, tickets);
  if (explicit && directed.length !== 1) return referIfRoom(c, trigger, "router");
  if (directed.length > 0) return passMessage(c, trigger, directed, event);
  if (tickets.length > 0) {
    const reason = trigger.memberId
      ? "Recorded. The sender is a Member only in this repository, and the Ticket reaches further."
      : "Recorded. An outsider's words reach a Ticket only when a Member points to them.";
    return decide(c, trigger, { verdict: "ignore", reason });
  }
  if (trigger.strength === "inferred") return referIfRoom(c, trigger, "assessor", thread.chat ? CHAT_DEBOUNCE_MS : 0);
}

import { statement } from "@farhand/store";
import type { Command, Member, Thread, Ticket, Trigger } from "../command.ts";
import type { Inbound } from "../inbound.ts";
import { referIfRoom } from "../limits.ts";
import { index } from "../search.ts";
import { deliverEvent } from "../tickets/inputs.ts";
import { deliverMessages, type Message } from "../tickets/messages.ts";
import { shareOwed } from "../tickets/owed.ts";
import { wordsOf } from "../tickets/present.ts";
import { setPullState } from "../tickets/pull-requests.ts";
import { decide } from "./decisions.ts";
import { directedBy, isBareWord, obeyBareWord, obeyInChat } from "./fast-path.ts";

/** Chatter is assessed once the conversation has had a moment to go on. */
const CHAT_DEBOUNCE_MS = 3000;

/** A Trigger that has just been stored. */
export interface Arrival {
  trigger: Trigger;
  event: Inbound;
  thread: Thread;
  member: Pick<Member, "vouched"> | undefined;
}

const subscribers = statement<Ticket & { follows: string[] }>(`
  select t.*, s.follows
  from (select ticket_id, array_agg(thread_id) as follows from subscriptions where thread_id = any($1) group by 1) s,
    lateral (select * from tickets where id = s.ticket_id limit 1) t
  where t.outcome is null order by t.seq`);

/** Sends each Trigger on its way: straight to its Thread's Tickets if it can, else by what the Gate said. */
export async function route(c: Command, arrivals: Arrival[]): Promise<void> {
  let together: Arrival[] = [];
  for (const arrival of arrivals) {
    const { event, thread } = arrival;
    // Ordinary messages share their statements. Anything else may change who hears the next one, so it goes alone.
    if (event.kind === "message" && !event.pullState && !isBareWord(bareText(arrival))) {
      together.push(arrival);
      continue;
    }
    await routeTogether(c, together);
    together = [];
    if (event.pullState) await setPullState(c, thread.id, event.pullState);
    if (event.kind !== "note") await routeTogether(c, [arrival]);
  }
  await routeTogether(c, together);
}

const bareText = ({ event, trigger }: Arrival): string => event.bare ?? trigger.text;

async function routeTogether(c: Command, arrivals: Arrival[]): Promise<void> {
  if (arrivals.length === 0) return;
  const threadIds = arrivals.map(({ thread }) => thread.id);
  const said = arrivals.flatMap(({ member, trigger }) => (member ? [trigger] : []));
  const [open] = await Promise.all([
    subscribers(c.db, threadIds),
    index(
      c.db,
      said.map((trigger) => [trigger, wordsOf(trigger)]),
    ),
  ]);
  const messages: Message[] = [];
  for (const arrival of arrivals) {
    const { trigger, event, thread } = arrival;
    const tickets = open.filter(({ follows }) => follows.includes(thread.id));
    const hearers = await dispatch(c, arrival, tickets);
    for (const ticket of hearers) messages.push({ ticket, trigger, burst: event.burst });
    await shareOwed(c, trigger, hearers);
  }
  await deliverMessages(c, messages);
}

/** Returns the Tickets that a Member's message is for. Anything else it settles by itself. */
async function dispatch(c: Command, arrival: Arrival, tickets: Ticket[]): Promise<Ticket[]> {
  const { trigger, event, member, thread } = arrival;
  const explicit = trigger.strength === "explicit";
  const directed = member ? directedBy(member, thread, tickets) : [];
  if (explicit && thread.openEnded && (await obeyInChat(c, trigger, bareText(arrival)))) return [];

  if (tickets.length > 0 && event.kind === "event" && !explicit) {
    for (const ticket of tickets) await deliverEvent(c, ticket, trigger, event);
  } else if (explicit || directed.length > 0) {
    if (await obeyBareWord(c, directed, trigger, bareText(arrival))) return [];
    if (!explicit || directed.length === 1) return directed;
    await referIfRoom(c, trigger, "router");
  } else if (tickets.length > 0) {
    const reason = member
      ? "Recorded. The sender is a Member only in this repository, and the Ticket reaches further."
      : "Recorded. An outsider's words reach a Ticket only when a Member points to them.";
    await decide(c, trigger, { verdict: "ignore", reason });
  } else if (trigger.strength === "inferred") {
    await referIfRoom(c, trigger, "assessor", thread.chat ? CHAT_DEBOUNCE_MS : 0);
  }
  return [];
}

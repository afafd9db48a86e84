import { sql } from "kysely";
import { type Command, getMember, getTicket, type Member, type Thread, type Ticket, type Trigger } from "../command.ts";
import { approvePush } from "../tickets/approvals.ts";
import { stopTicket } from "../tickets/end.ts";
import { isVouchedFor } from "../tickets/mandates.ts";
import { meantInChat } from "../tickets/meant.ts";
import { deliverMessages } from "../tickets/messages.ts";
import { decide } from "./decisions.ts";
import { UNADDRESSED } from "./gate.ts";

const BARE_STOP = /^(stop|cancel|停止?|取消|中止)[\s.!。！]*$/i;
const BARE_APPROVAL = /^approved?[\s.!]*$/i;
const TICKET_ID = /\bT\d+\b/i;
const MAX_CAUGHT_UP = 50;

/** A Subscription grants nothing: of a Thread's Tickets, those that the sender could direct from anywhere. */
export function directedBy({ vouched }: Pick<Member, "vouched">, thread: Thread, tickets: Ticket[]): Ticket[] {
  return tickets.filter(({ repositories }) => !vouched || isVouchedFor(thread, repositories));
}

const withoutTicket = (text: string): string => text.replace(TICKET_ID, "").trim();

/** Whether code may obey the text by itself. */
export const isBareWord = (text: string): boolean =>
  [BARE_STOP, BARE_APPROVAL].some((word) => word.test(withoutTicket(text)));

/** "Stop" and "approve" need no model, if only one Ticket can be meant. Returns whether the text was obeyed. */
export async function obeyBareWord(c: Command, tickets: Ticket[], trigger: Trigger, text: string): Promise<boolean> {
  const { memberId } = trigger;
  const named = TICKET_ID.exec(text)?.[0].toUpperCase();
  const words = withoutTicket(text);
  const stops = BARE_STOP.test(words);
  const [ticket, ...others] = tickets
    .filter(({ id }) => !named || id === named)
    .filter(({ approval }) => stops || (approval && !approval.by && BARE_APPROVAL.test(words)));
  if (!memberId || !ticket || others.length > 0) return false;
  // Approval is a person's word, so no word of another Team's agent is a command.
  if ((await getMember(c, memberId)).peer) return false;
  if (stops) await stopTicket(c, ticket.id, { memberId, trigger });
  else {
    await approvePush(c, ticket.id, memberId);
    await decide(c, trigger, { verdict: "accept", reason: "Approved a push.", ticketId: ticket.id });
  }
  return true;
}

/** The same in an open-ended chat, which no Ticket follows. There a word could also be about anything else that was said. */
export async function obeyInChat(c: Command, trigger: Trigger, text: string): Promise<boolean> {
  return isBareWord(text) && obeyBareWord(c, await meantInChat(c, trigger, TICKET_ID.test(text)), trigger, text);
}

/** What Members added to the Thread while `trigger` was being decided would have reached the Ticket a moment later. */
export async function catchUp(c: Command, ticketId: string, thread: Thread, trigger: Trigger): Promise<void> {
  if (thread.openEnded) return;
  const missed = await c.db
    .selectFrom("triggers")
    .selectAll()
    .where("threadId", "=", thread.id)
    .where(sql<boolean>`seq > (select seq from triggers where id = ${trigger.id})`)
    .where(sql<boolean>`kind = 'message' and member_id is not null and ticket_id is null`)
    .where(sql<boolean>`(strength = 'inferred' or reason = any(${Object.values(UNADDRESSED)}))`)
    .orderBy("seq")
    .limit(MAX_CAUGHT_UP)
    .$narrowType<{ memberId: string }>()
    .execute();
  for (const each of missed) {
    const ticket = await getTicket(c, ticketId);
    if (ticket.outcome) return;
    const directed = directedBy(await getMember(c, each.memberId), thread, [ticket]);
    if (directed.length === 0 || (await obeyBareWord(c, directed, each, each.text))) continue;
    await deliverMessages(c, [{ ticket, trigger: each }]);
  }
}

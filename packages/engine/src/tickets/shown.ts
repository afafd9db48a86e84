import { type Audience, maySee, Refusal } from "@farhand/protocol";
import type { Db } from "@farhand/store";
import { type Command, getTicket, type Ticket, updateTicket } from "../command.ts";
import { recentFacts } from "../memory.ts";
import { tag } from "../tags.ts";

/** A Worker may repeat whatever it has seen, so a Ticket keeps account of that against the day it gains readers. */

const FACTS_INLINE = 20;

/** Call before the Worker is shown something that belongs to these audiences. */
export async function noteShown(c: Command, ticketId: string, audiences: Audience[]): Promise<void> {
  const narrow = audiences.filter((audience) => audience !== "public");
  if (narrow.length === 0) return;
  const { shown } = await getTicket(c, ticketId);
  await updateTicket(c, ticketId, { shown: [...new Set([...shown, ...narrow])] });
}

/** Its Worker has seen what its present readers may not, and must start afresh before it says anything more. */
export const knowsTooMuch = ({ shown, audience }: Ticket): boolean => shown.some((each) => !maySee(audience, each));

export function refuseIfKnowsTooMuch(ticket: Ticket): void {
  if (knowsTooMuch(ticket)) throw new Refusal("Not done: this Ticket has more readers than it had.");
}

export function showTicket({ id, title, brief, level, repositories, needs, silent }: Ticket): string {
  const pull = needs.checkouts?.[0]?.pull?.number;
  return tag(
    "ticket",
    { id, title, scope: level, repositories: repositories.join(" "), pull_request: pull, silent },
    brief,
  );
}

/** What every Worker's log begins with: the brief, and the memory that `reader` may see. */
export async function showBrief(
  db: Db,
  ticket: Ticket,
  reader: Audience,
): Promise<{ text: string; audiences: Audience[] }> {
  const facts = await recentFacts(db, ticket.teamId, reader, FACTS_INLINE);
  const memory = facts.map((fact) => `${tag("memory", { id: fact.id }, fact.text)}\n`).join("");
  return { text: `${showTicket(ticket)}\n${memory}`, audiences: facts.map(({ audience }) => audience) };
}

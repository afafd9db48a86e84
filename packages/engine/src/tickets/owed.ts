import { Refusal } from "@farhand/protocol";
import { sql } from "kysely";
import { decide, refer } from "../admission/decisions.ts";
import { type Command, getTrigger, type Ticket, type Trigger, updateTicket } from "../command.ts";

/** The Members' messages that the Ticket has not yet answered, oldest first. */
export function owedTriggers(c: Command, ticketId: string): Promise<Trigger[]> {
  const owed = sql<boolean>`id = any(array(
    select id from triggers where owner = ${ticketId} union all select unnest(overheard) from tickets where id = ${ticketId}))`;
  return c.db.selectFrom("triggers").selectAll().where(owed).orderBy("seq").execute();
}

/** Each Thread where a Member waits to hear from the Ticket, with the newest message there. */
export async function owedThreads(c: Command, ticketId: string): Promise<Map<string, Trigger>> {
  return new Map((await owedTriggers(c, ticketId)).map((trigger) => [trigger.threadId, trigger]));
}

/** Where to say that the Ticket is held up. A silent Ticket waits in the console alone. */
export async function waitingThreads(c: Command, ticket: Ticket): Promise<string[]> {
  if (ticket.silent) return [];
  const owed = [...(await owedThreads(c, ticket.id)).keys()];
  return owed.length > 0 ? owed : [ticket.threadId];
}

export async function releaseOwed(c: Command, ticketId: string): Promise<void> {
  await sql`with released as (update triggers set owner = null where owner = ${ticketId})
    update tickets set overheard = '{}' where id = ${ticketId} and overheard <> '{}'`.execute(c.db);
}

/** A message that went to several Tickets may be meant for any. It has one owner, but each owes it an answer. */
export async function shareOwed(c: Command, trigger: Trigger, tickets: Ticket[]): Promise<void> {
  if (tickets.length < 2) return;
  const ids = tickets.map(({ id }) => id);
  await sql`update tickets set overheard = overheard || ${trigger.id}::text where id = any(${ids}) and not silent`.execute(
    c.db,
  );
}

/** The Worker says that a message is not for it. */
export async function handBack(c: Command, ticket: Ticket, triggerId: string): Promise<void> {
  const trigger = await getTrigger(c, triggerId);
  const shared = ticket.overheard.includes(triggerId);
  if (trigger.owner !== ticket.id && !shared)
    throw new Refusal(`${triggerId} is not waiting for an answer from this Ticket.`);
  const change = {
    declinedBy: [...trigger.declinedBy, ticket.id],
    owner: trigger.owner === ticket.id ? null : trigger.owner,
  };
  await c.db.updateTable("triggers").set(change).where("id", "=", triggerId).execute();
  if (shared) await updateTicket(c, ticket.id, { overheard: ticket.overheard.filter((id) => id !== triggerId) });
  else if (trigger.strength === "explicit") await refer(c, trigger, "router");
  else await decide(c, trigger, { verdict: "ignore", reason: `${ticket.id} found that it was not meant for it.` });
}

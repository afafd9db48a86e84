import type { Input } from "@farhand/loop";
import { sql } from "kysely";
import { type Command, getTicket } from "./command.ts";
import { tag } from "./tags.ts";
import { showTicket } from "./tickets/shown.ts";

/** Pruning drops bodies and keeps keys, so that what was done once is still known as done. */

const BATCH = 1000;

/**
 * Empties the oldest Triggers that were never admitted. It goes on where it last stopped, so each is looked at once.
 * Returns whether there may be more.
 */
export async function forgetNoise({ db, teamId }: Command, days: number): Promise<boolean> {
  const { rows } = await sql<{ more: boolean }>`
    with next as (
      select id, seq, created_at from triggers
      where team_id = ${teamId} and seq > (select pruned_seq from teams where id = ${teamId}) order by seq limit ${BATCH}),
    aged as (
      select id, seq from (select id, seq, max(created_at) over (order by seq) as newest from next) t
      where newest < now() - ${days} * interval '1 day'),
    emptied as (
      update triggers set text = '', quoted = null, attachments = 0
      where id = any(array(select id from aged)) and strength = 'not_admitted' and ticket_id is null returning id),
    files as (delete from attachments where trigger_id = any(array(select id from emptied)))
    update teams set pruned_seq = (select max(seq) from aged) where id = ${teamId} and exists (select from aged)
    returning (select count(*) from aged) = ${BATCH} as more`.execute(db);
  return rows[0]?.more ?? false;
}

/** The Ticket can still be reopened: its Worker then starts from the brief and the last report. */
export async function forgetSteps(c: Command, id: string): Promise<void> {
  const ticket = await getTicket(c, id);
  const { outcome, sessionId, reportText } = ticket;
  const session = await c.db
    .updateTable("sessions")
    .set({ start: sql`length`, length: sql`length + 1` })
    .where("id", "=", sessionId)
    .where(sql<boolean>`${outcome !== null} and replica is null and length > start + 1`)
    .returning("start")
    .executeTakeFirst();
  if (!session) return;
  const text = [
    showTicket(ticket),
    tag("notice", {}, `The earlier steps were deleted with age. Your last report: ${reportText ?? "none"}`),
  ].join("\n");
  const entry: Input = { kind: "input", text, pinned: true, quiet: true };
  await sql`delete from log where session_id in (select id from sessions where subject = ${id})`.execute(c.db);
  await c.db.insertInto("log").values({ teamId: c.teamId, sessionId, position: session.start, entry }).execute();
  await sql`update calls set action = json_build_object('tool', action ->> 'tool'), interim = null, result = null
    where ticket_id = ${id} and state in ('done', 'withdrawn')`.execute(c.db);
}

import { interrupt } from "@farhand/loop";
import { LIVE } from "@farhand/relay";
import { sql } from "kysely";
import type { Command } from "../command.ts";

/** Stops those that are at work, and returns their ids. What they have started runs on, and wakes nobody. */
export async function stopSubagents(c: Command, ticketId: string): Promise<number[]> {
  const sessions = c.db
    .selectFrom("sessions")
    .select("id")
    .where("subject", "=", ticketId)
    .where("kind", "=", "subagent");
  const ids = (await sessions.where("abandoned", "=", 0).execute()).map(({ id }) => id);
  if (ids.length === 0) return ids;
  await interrupt(c, ids);
  await c.db
    .updateTable("calls")
    .set({ quiet: true, state: sql`case when state = 'queued' then 'withdrawn' else state end` })
    .where("ticketId", "=", ticketId)
    .where(LIVE)
    .where("sessionId", "in", ids)
    .execute();
  c.touched.add(ticketId);
  return ids;
}

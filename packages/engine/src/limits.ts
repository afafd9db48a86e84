import { Refusal } from "@farhand/protocol";
import { statement } from "@farhand/store";
import { type Desk, refer, setAside } from "./admission/decisions.ts";
import type { Command, Ticket, Trigger } from "./command.ts";

/**
 * Caps on a Team's queues, far above what people make: they stop a loop or a flood. A Trigger that finds no room is
 * still stored, with the reason, and a Member who asked is told. docs/limits.md states them.
 */

/** For each desk, so that outsiders' events cannot crowd out Members' requests. */
export const MAX_UNDECIDED = 10_000;
export const MAX_QUEUED_TICKETS = 10_000;
/** Events stop short, so that a Member's message still gets in. */
export const MAX_UNREAD = { events: 1000, messages: 2000 };

const undecided = statement<{ count: number }>("select count(*) from triggers where owner = $2 and team_id = $1");
const queued = statement<{ count: number }>(
  "select count(*) from tickets where team_id = $1 and silent = $2 and queued_at is not null",
);

/** For a new Trigger. One that comes back from a Ticket is always taken. */
export async function referIfRoom(c: Command, trigger: Trigger, desk: Desk, delayMs?: number): Promise<void> {
  const [{ count = 0 } = {}] = await undecided(c.db, c.teamId, desk);
  if (count < MAX_UNDECIDED) return refer(c, trigger, desk, delayMs);
  return setAside(c, trigger, `${MAX_UNDECIDED} messages already wait for a decision. Send it again later.`);
}

/** Speculative work is counted apart, and so never keeps out what was asked for. */
export async function requireQueueRoom(c: Command, silent: boolean): Promise<void> {
  const [{ count = 0 } = {}] = await queued(c.db, c.teamId, silent);
  if (count >= MAX_QUEUED_TICKETS)
    throw new Refusal(`${MAX_QUEUED_TICKETS} Tickets already wait for a slot. Stop some, or ask again later.`, 429);
}

export function setAsideUnread(c: Command, trigger: Trigger, { id }: Ticket): Promise<void> {
  return setAside(c, trigger, `${id} has too much that it has not read. Send it again later, or stop ${id}.`);
}

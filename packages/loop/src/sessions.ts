import { statement, type Tx } from "@farhand/store";
import type { Input } from "./entry.ts";

/** What others may do to a Session, inside their own transaction. */

export async function createSession(
  tx: Tx,
  session: { teamId: string; kind: string; subject: string; held?: boolean },
): Promise<number> {
  return (await tx.db.insertInto("sessions").values(session).returning("id").executeTakeFirstOrThrow()).id;
}

export interface Delivery {
  /** Must be read before the agent starts anything more. */
  urgent?: boolean;
  /** Lets a burst gather before the agent wakes. */
  delayMs?: number;
  /** It is not given if this many items are unread. */
  maxUnread?: number;
}

interface Lease {
  replica: string | null;
  held: boolean;
}

const deliver = statement<Lease>(`
  with session as (
    update sessions
    set unread = unread + 1, urgent = urgent or $3, due_at = least(due_at, now() + $4 * interval '1 ms')
    where id = $1 and coalesce(unread < $5, true) returning id, team_id, replica, held),
  item as (insert into inbox (session_id, team_id, entry) select id, team_id, $2 from session)
  select replica, held from session`);

/** Returns whether there was room. */
export async function give(tx: Tx, id: number, input: Omit<Input, "kind">, delivery: Delivery = {}): Promise<boolean> {
  const { urgent = false, maxUnread = null } = delivery;
  const delayMs = input.quiet ? null : (delivery.delayMs ?? 0);
  const [lease] = await deliver(tx.db, id, { kind: "input", ...input }, urgent, delayMs, maxUnread);
  if (lease && delayMs === 0) announce(tx, id, lease);
  return lease !== undefined;
}

const makeDue = statement<Lease>(
  "update sessions set due_at = least(due_at, now() + $2 * interval '1 ms') where id = $1 returning replica, held",
);

/** Has the agent look again at whatever it waits for. Costs no model request unless something changed. */
export async function wake(tx: Tx, id: number, delayMs = 0): Promise<void> {
  const [lease] = await makeDue(tx.db, id, delayMs);
  if (lease && delayMs === 0) announce(tx, id, lease);
}

const setHeld = statement<Lease & { id: number; due: boolean | null }>(`
  update sessions set held = $2 where subject = $1 and held <> $2 returning id, replica, held, due_at <= now() as due`);

/** Keeps a subject's Sessions from starting, or lets them. */
export async function hold(tx: Tx, subject: string, held: boolean): Promise<void> {
  for (const session of await setHeld(tx.db, subject, held)) if (session.due) announce(tx, session.id, session);
}

const revoke = statement<{ id: number; replica: string | null }>(`
  update sessions s
  set fence = s.fence + 1, replica = null, due_at = null, abandoned = greatest(s.length, 1), failures = 0, broken = false
  from (select id, replica from sessions where id = any($1) for update) before
  where s.id = before.id returning s.id, before.replica`);

/** Takes the leases away at once. Whatever their holders write next is refused. */
export async function interrupt(tx: Tx, ids: number[]): Promise<void> {
  for (const { id, replica } of await revoke(tx.db, ids)) {
    if (replica) tx.afterCommit(() => tx.store.signals.send("session", { id, interrupt: true }, replica));
  }
}

/** Empties the inbox, and returns what was never read. */
export async function recallInbox(tx: Tx, id: number): Promise<Input[]> {
  await tx.db.updateTable("sessions").set({ unread: 0, urgent: false }).where("id", "=", id).execute();
  const rows = await tx.db.deleteFrom("inbox").where("sessionId", "=", id).returning("entry").execute();
  return rows.map(({ entry }) => entry as Input);
}

function announce(tx: Tx, id: number, { replica, held }: Lease): void {
  if (replica || !held) tx.afterCommit(() => tx.store.signals.send("session", { id }, replica ?? tx.store.replica.id));
}

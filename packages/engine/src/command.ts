import { type Audience, type Policy, Refusal } from "@farhand/protocol";
import type { Change, Db, Row, Tables, Tx } from "@farhand/store";
import type { UpdateObject } from "kysely";

export type Ticket = Row<"tickets">;
export type Trigger = Row<"triggers">;
export type Thread = Row<"threads">;
export type Member = Row<"members">;

/** One transaction that holds its Team's lock, so the Team's commands happen one after another. */
export interface Command extends Tx {
  readonly teamId: string;
  policy: Policy;
  policyVersion: number;
  /** After a restore, no Ticket gets a slot. */
  held: boolean;
  /** How many on-demand environments the Team may have. */
  readonly environmentLimit: number;
  /** Tickets whose facts may have changed. Their slots and stages are settled before the commit. */
  readonly touched: Set<string>;
  /** Room may have opened or closed, so the queue is looked at too. */
  slotsChanged: boolean;
}

export function announce(c: Command, kind: Change["kind"], id: string, audience: Audience = "team"): void {
  c.afterCommit(() => c.store.signals.send("change", { team: c.teamId, audience, kind, id }));
}

type Reader = { db: Db; teamId: string };

async function find<Found>(id: string, row: Promise<Found | undefined>): Promise<Found> {
  const found = await row;
  if (!found) throw new Refusal(`There is no ${id}.`, 404);
  return found;
}

export function getTicket({ db, teamId }: Reader, id: string): Promise<Ticket> {
  return find(
    id,
    db.selectFrom("tickets").selectAll().where("id", "=", id).where("teamId", "=", teamId).executeTakeFirst(),
  );
}

export function getTrigger({ db, teamId }: Reader, id: string): Promise<Trigger> {
  return find(
    id,
    db.selectFrom("triggers").selectAll().where("id", "=", id).where("teamId", "=", teamId).executeTakeFirst(),
  );
}

export function getThread({ db, teamId }: Reader, id: string): Promise<Thread> {
  return find(
    id,
    db.selectFrom("threads").selectAll().where("id", "=", id).where("teamId", "=", teamId).executeTakeFirst(),
  );
}

export function getMember({ db, teamId }: Reader, id: string): Promise<Member> {
  return find(
    id,
    db.selectFrom("members").selectAll().where("id", "=", id).where("teamId", "=", teamId).executeTakeFirst(),
  );
}

export async function getOpenTicket(reader: Reader, id: string): Promise<Ticket> {
  const ticket = await getTicket(reader, id);
  if (ticket.outcome) throw new Refusal(`${id} has ended (${ticket.outcome}).`);
  return ticket;
}

export function updateTicket(c: Command, id: string, change: UpdateObject<Tables, "tickets">): Promise<Ticket> {
  c.touched.add(id);
  return c.db.updateTable("tickets").set(change).where("id", "=", id).returningAll().executeTakeFirstOrThrow();
}

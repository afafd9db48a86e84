import { randomBytes } from "node:crypto";
import { createEnrolmentToken } from "@farhand/relay";
import type { Effect } from "@farhand/store";
import { sql } from "kysely";
import { type Command, getTicket, type Ticket } from "../command.ts";
import { wakeAgents } from "../tickets/inputs.ts";
import { revokeEndpoint } from "./endpoints.ts";

// On-demand environments: machines that the server's operator starts and removes with two commands.

export interface EnvironmentRef {
  teamId: string;
  /** Also its Endpoint's name. */
  name: string;
}

export const START_ENVIRONMENT: Effect<EnvironmentRef> = { name: "start-environment" };
export const STOP_ENVIRONMENT: Effect<EnvironmentRef> = { name: "stop-environment" };

/** For a Ticket that no machine fits. Each Assignment gets one try. */
export async function requestEnvironment(c: Command, ticket: Ticket): Promise<void> {
  const { id: ticketId, assignment, repositories, needs } = ticket;
  if (c.environmentLimit === 0 || repositories.length === 0 || needs.endpoint || needs.uncommitted) return;
  const live = await c.db
    .selectFrom("environments")
    .select("name")
    .where("teamId", "=", c.teamId)
    .where("state", "<>", "removed")
    .execute();
  if (live.length >= c.environmentLimit) return;
  const name = `farhand-${ticketId.toLowerCase()}-${randomBytes(4).toString("hex")}`;
  const added = await c.db
    .insertInto("environments")
    .values({ name, teamId: c.teamId, ticketId, assignment, state: "wanted" })
    .onConflict((conflict) => conflict.doNothing())
    .returning("name")
    .executeTakeFirst();
  if (added) await c.store.effects.enqueue(c, START_ENVIRONMENT, { teamId: c.teamId, name });
}

export async function awaitsEnvironment(c: Command, { id, assignment }: Ticket): Promise<boolean> {
  const own = c.db
    .selectFrom("environments")
    .select("name")
    .where("ticketId", "=", id)
    .where("assignment", "=", assignment);
  return (await own.where("state", "<>", "removed").executeTakeFirst()) !== undefined;
}

/** Answers only once, so that an effect which is run again starts no second machine. */
export async function claimEnvironment(
  c: Command,
  name: string,
): Promise<{ ticket: Ticket; token: string } | undefined> {
  const claimed = await c.db
    .updateTable("environments")
    .set({ state: "started" })
    .where("name", "=", name)
    .where("state", "=", "wanted")
    .returning("ticketId")
    .executeTakeFirst();
  if (!claimed) return undefined;
  const owners = c.db
    .selectFrom("members")
    .select(["id", "teamId"])
    .where("teamId", "=", c.teamId)
    .where("role", "=", "owner");
  const owner = await owners.where("removedAt", "is", null).orderBy("seq").executeTakeFirstOrThrow();
  return { ticket: await getTicket(c, claimed.ticketId), token: await createEnrolmentToken(c.db, owner) };
}

export async function removeEnvironment(c: Command, name: string): Promise<void> {
  const removed = await c.db
    .updateTable("environments")
    .set({ state: "removed" })
    .where("name", "=", name)
    .where("state", "<>", "removed")
    .returning("ticketId")
    .executeTakeFirst();
  if (!removed) return;
  const enrolled = c.db.selectFrom("endpoints").select("id").where("teamId", "=", c.teamId).where("name", "=", name);
  for (const { id } of await enrolled.where("revokedAt", "is", null).execute()) await revokeEndpoint(c, id);
  await c.store.effects.enqueue(c, STOP_ENVIRONMENT, { teamId: c.teamId, name });
  // There is room for another now. And if this one never came, its asker hears that no machine fits.
  const waiting = c.db.selectFrom("tickets").select(["id", "sessionId"]).where("teamId", "=", c.teamId);
  for (const ticket of await waiting.where(sql<boolean>`unplaced`).execute()) await wakeAgents(c, ticket);
}

/** Removes those that no Ticket uses or waits for. One that holds work which exists nowhere else stays until it is revoked. */
export async function removeIdleEnvironments(c: Command): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select v.name from environments v
    join tickets t on t.id = v.ticket_id
    left join endpoints e on e.team_id = v.team_id and e.name = v.name
    where v.team_id = ${c.teamId} and v.state <> 'removed' and (e.revoked_at is not null or not (
      (t.outcome is null and t.assignment = v.assignment and v.created_at > now() - interval '15 minutes')
      or exists (select from tickets where team_id = v.team_id and endpoint_id = e.id and outcome is null)
      or exists (select from calls where endpoint_id = e.id and state in ('queued', 'sent', 'job'))
      or v.holds_work))`.execute(c.db);
  for (const { name } of rows) await removeEnvironment(c, name);
}

/** A machine ended an Assignment without saying that all of its work is on the remote. */
export async function noteWorkLeft(c: Command, endpointId: string): Promise<void> {
  const name = c.db.selectFrom("endpoints").select("name").where("id", "=", endpointId);
  await c.db
    .updateTable("environments")
    .set({ holdsWork: true })
    .where("teamId", "=", c.teamId)
    .where("name", "=", name)
    .execute();
}

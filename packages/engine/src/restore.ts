import { sql } from "kysely";
import { announce, type Command } from "./command.ts";
import { endAssignment, restartAssignment } from "./machines/assignments.ts";
import { scheduleReply } from "./outbox.ts";
import { tell } from "./tickets/inputs.ts";

/** Machines remember Assignments that the backup does not, and refuse those that have ended. */
const ASSIGNMENT_GAP = 1000;

const RESTORED =
  "Farhand was restored from a backup, so you may have taken steps that you do not remember. " +
  "Look before you repeat anything that must happen only once.";

/** The world has moved on since the backup. Until an admin has looked, no Worker runs and no reply is sent. */
export async function holdTeam(c: Command): Promise<void> {
  const { db, teamId } = c;
  await db.updateTable("teams").set({ heldAt: sql`now()` }).where("id", "=", teamId).execute();
  c.held = true;
  const open = db.selectFrom("tickets").selectAll().where("teamId", "=", teamId).where("outcome", "is", null);
  for (const ticket of await open.execute()) {
    if (ticket.slot || ticket.queuedAt || ticket.stage === "waiting_for_endpoint")
      await restartAssignment(c, ticket, RESTORED);
    else await tell(c, await endAssignment(c, ticket, "Restored from a backup."), RESTORED, { quiet: true });
  }
  await sql`update tickets set assignment = assignment + ${ASSIGNMENT_GAP}, slot = false,
    queued_at = case when slot then now() else queued_at end where team_id = ${teamId}`.execute(db);
  await sql`update sessions set held = true where team_id = ${teamId} and kind in ('worker', 'subagent')`.execute(db);
  // Any of these may have gone out since, and a counted attempt makes the sender look first.
  await sql`update replies set attempts = attempts + 1
    where team_id = ${teamId} and state in ('wording', 'pending')`.execute(db);
}

export async function releaseTeam(c: Command): Promise<void> {
  if (!c.held) return;
  await c.db.updateTable("teams").set({ heldAt: null }).where("id", "=", c.teamId).execute();
  Object.assign(c, { held: false, slotsChanged: true });
  const unsent = c.db.selectFrom("replies").select(["id", "threadId", "state"]).where("teamId", "=", c.teamId);
  for (const reply of await unsent.where("state", "=", "pending").execute()) await scheduleReply(c, reply);
  announce(c, "settings", "health");
}

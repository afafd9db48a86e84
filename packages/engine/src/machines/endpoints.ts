import { give, spill, wake } from "@farhand/loop";
import { type CallResult, Refusal } from "@farhand/protocol";
import {
  type CallRow,
  type EndpointRef,
  nudgeEndpoint,
  type RelayHost,
  revokeKey,
  withdrawCalls,
} from "@farhand/relay";
import { sql } from "kysely";
import { announce, type Command, getTicket, updateTicket } from "../command.ts";
import type { Engine } from "../engine.ts";
import { excerpt, tag, wrap } from "../tags.ts";
import { tell, waitsForMember, wakeAgents } from "../tickets/inputs.ts";
import { markRunning, restartAssignment } from "./assignments.ts";
import { clearCall, type MintToken } from "./clearance.ts";
import { noteWorkLeft } from "./environments.ts";

const JOB_END_TOKENS = 4000;

/** What follows, for Tickets, from what the relay hears. */
export function relayHost(engine: Engine, mint: MintToken): RelayHost {
  return {
    clear: (call) => clearCall(engine.store.db, mint, call),
    endpointChanged: (endpoint, write) =>
      engine.command(endpoint.teamId, async (c) => {
        const changed = await write(c);
        if (changed) await endpointChanged(c, endpoint.id);
        return changed;
      }),
    callAnswered: (teamId, result, write) =>
      engine.command(teamId, async (c) => {
        const call = await write(c);
        if (call) await callAnswered(c, call, result);
      }),
    notice: (endpoint, notice) => engine.command(endpoint.teamId, (c) => passNotice(c, endpoint, notice)),
  };
}

async function endpointChanged(c: Command, endpointId: string): Promise<void> {
  // Only Tickets that are using the machine, or that it names, can be affected: most just wait for people.
  const { rows } = await sql<{ id: string }>`
    select ticket_id as id from calls where endpoint_id = ${endpointId} and state in ('queued', 'sent', 'job') and not quiet
    union select id from tickets
      where endpoint_id = ${endpointId} and outcome is null and stage in ('taken_over', 'waiting_for_answer', 'working', 'queued')
    union select t.id from endpoints e, tickets t,
        jsonb_array_elements_text((e.state -> 'takenOver') || jsonb_path_query_array(e.state, '$.approvals[*].ticket')) named
      where e.id = ${endpointId} and t.id = named and t.endpoint_id = e.id`.execute(c.db);
  for (const { id } of rows) c.touched.add(id);

  const unplaced = c.db.selectFrom("tickets").select(["id", "sessionId"]).where("teamId", "=", c.teamId);
  for (const ticket of await unplaced.where(sql<boolean>`unplaced`).execute()) await wakeAgents(c, ticket);
  c.slotsChanged = true;
  announce(c, "endpoint", endpointId);
}

export const jobName = ({ seq }: Pick<CallRow, "seq">): string => `J${seq}`;

/** `call` is as it was before the result. */
async function callAnswered(c: Command, call: CallRow, result: CallResult): Promise<void> {
  if (call.action.tool === "end") await assignmentCleared(c, call, result);
  if (call.sessionId === null) return;
  c.touched.add(call.ticketId);
  await markRunning(c, call.ticketId, call.assignment);
  if (call.state !== "job") return wake(c, call.sessionId);
  const ticket = await getTicket(c, call.ticketId);
  const quiet = call.quiet || (call.sessionId === ticket.sessionId && waitsForMember(ticket));
  if (result.guidance)
    await give(c, call.sessionId, { text: wrap("guidance", {}, result.guidance), pinned: true, quiet: true });
  await give(c, call.sessionId, { text: showJobEnd(call, result), quiet });
}

function showJobEnd(call: CallRow, { status, text }: CallResult): string {
  const seen = call.interim?.text ?? "";
  const id = jobName(call);
  const command = call.action.tool === "shell" ? excerpt(call.action.command, 60) : call.action.tool;
  // The Worker was shown the start when the command became a job.
  const rest = text.startsWith(seen) ? text.slice(seen.length).trim() : text;
  const output = spill(rest, JOB_END_TOKENS, () => `job_output ${id}`) || "(no more output)";
  return tag("job", { id, status: status === "done" ? "ended" : status, command }, output);
}

async function assignmentCleared(
  c: Command,
  { action, endpointId, ticketId }: CallRow,
  result: CallResult,
): Promise<void> {
  if (!result.clean && c.environmentLimit > 0) await noteWorkLeft(c, endpointId);
  // The next machine's first Call was held for this.
  const next = "pack" in action && (await getTicket(c, ticketId)).endpointId;
  if (next) await nudgeEndpoint(c, next);
}

/** Lets the Worker read a Member's message now; the Call's result then arrives as an event. */
export async function detachCall(c: Command, callId: string): Promise<void> {
  const interim: CallResult = { status: "unknown", text: "The machine has not answered yet." };
  await c.db
    .updateTable("calls")
    .set({ state: "job", interim })
    .where("id", "=", callId)
    .where("state", "=", "sent")
    .execute();
}

async function passNotice(
  c: Command,
  endpoint: EndpointRef,
  notice: { id: string; ticket: string; text: string },
): Promise<void> {
  const ticket = await getTicket(c, notice.ticket).catch(() => undefined);
  if (!ticket?.endpointId) return;
  // A second machine may speak too, once this Assignment has run a command there.
  const calls = c.db
    .selectFrom("calls")
    .select("id")
    .where("ticketId", "=", ticket.id)
    .where("assignment", "=", ticket.assignment);
  if (
    ticket.endpointId !== endpoint.id &&
    !(await calls.where("endpointId", "=", endpoint.id).limit(1).executeTakeFirst())
  )
    return;
  const fresh = await c.db
    .insertInto("notices")
    .values({ id: notice.id, teamId: c.teamId })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!fresh) return;
  if (ticket.stage !== "taken_over") {
    // The owner has answered a request, which may be just what the Worker was blocked on.
    const unblocked = ticket.report === "blocked" ? await updateTicket(c, ticket.id, { report: null }) : ticket;
    return tell(c, unblocked, notice.text);
  }
  // What the Worker decided before or during a take-over could undo what the person has done.
  await withdrawCalls(c, [ticket.id], ["queued"]);
  await give(
    c,
    ticket.sessionId,
    { text: tag("notice", {}, notice.text), quiet: waitsForMember(ticket) },
    { urgent: true },
  );
  await wakeAgents(c, ticket);
}

/** Cuts the machine off for good. Its Tickets go on elsewhere, from their last push. */
export async function revokeEndpoint(c: Command, id: string): Promise<void> {
  if (!(await revokeKey(c, { id, teamId: c.teamId }))) throw new Refusal(`There is no ${id}.`, 404);
  const tickets = await c.db
    .selectFrom("tickets")
    .selectAll()
    .where("endpointId", "=", id)
    .where("outcome", "is", null)
    .execute();
  for (const ticket of tickets) await restartAssignment(c, ticket, "Your machine was removed from the Team.");
  await c.db
    .updateTable("tickets")
    .set({ needs: sql`needs - 'endpoint'` })
    .where("teamId", "=", c.teamId)
    .where(sql<boolean>`needs ->> 'endpoint' = ${id}`)
    .execute();
  await c.db
    .updateTable("calls")
    .set({ state: "withdrawn" })
    .where("endpointId", "=", id)
    .where("state", "=", "queued")
    .execute();
  announce(c, "endpoint", id);
}

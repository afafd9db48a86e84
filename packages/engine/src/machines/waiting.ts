import { LIVE } from "@farhand/relay";
import type { Effect } from "@farhand/store";
import { sql } from "kysely";
import { type Command, getTicket, type Ticket, updateTicket } from "../command.ts";
import { post, postAbout } from "../outbox.ts";
import { wakeAgents } from "../tickets/inputs.ts";
import { owedThreads } from "../tickets/owed.ts";
import { report } from "../tickets/reports.ts";
import { restartAssignment } from "./assignments.ts";
import { awaitsEnvironment } from "./environments.ts";
import { ENDPOINT_AVAILABLE, eligibleEndpoints } from "./placement.ts";
import { tellOfNoMachine } from "./unplaced.ts";

const MINUTE = 60_000;
/** A cut in the middle of work is usually over before anyone needs to hear of it. */
const MENTION_AFTER_MS = MINUTE;
/** A machine that has only just gone is probably dialling another replica. */
const RECONNECT_MS = 3000;
const MOVE_AFTER_MS = 10 * MINUTE;

/** Carried out by the Reconciler. */
export const reviewWaitLater: Effect<{ teamId: string; ticketId: string }> = { name: "review-wait" };

/** The asker hears once which machine the work waits for. */
export async function tellOfWait(c: Command, ticket: Ticket): Promise<void> {
  const { id, endpointId, assignment } = ticket;
  if (!endpointId) return (await awaitsEnvironment(c, ticket)) ? undefined : tellOfNoMachine(c, ticket);
  // A command on a second machine waits for that one.
  const live = c.db.selectFrom("calls").select("endpointId").where("ticketId", "=", id).where(LIVE);
  const call = await live.where("quiet", "=", false).limit(1).executeTakeFirst();
  const { name, state, replica, presenceAt, available, begun, justLeft } = await c.db
    .selectFrom("endpoints as e")
    .select(["name", "state", "replica", "presenceAt"])
    .select(sql.raw<boolean>(ENDPOINT_AVAILABLE).as("available"))
    .select(sql<boolean>`replica is null and presence_at > now() - ${RECONNECT_MS} * interval '1 ms'`.as("justLeft"))
    .select(
      sql<boolean>`exists (select from calls where ticket_id = ${id} and assignment = ${assignment} and journal is not null)`.as(
        "begun",
      ),
    )
    .where("id", "=", call?.endpointId ?? endpointId)
    .executeTakeFirstOrThrow();
  if (available) return;
  const owed = [...(await owedThreads(c, id)).values()];
  // Someone who has written since the machine left is waiting for an answer now.
  const asked = owed.some(({ createdAt }) => presenceAt && createdAt > presenceAt && !replica);
  if (begun && !asked && Date.now() - ticket.stageAt.getTime() < MENTION_AFTER_MS) return;
  if (justLeft) return c.store.effects.enqueue(c, reviewWaitLater, { teamId: c.teamId, ticketId: id }, RECONNECT_MS);
  const why = !replica
    ? "is offline"
    : state?.paused
      ? "is paused"
      : "has no sandbox (`farhand doctor` there says why)";
  const text = `${id} waits for the machine "${name}", which ${why}. It goes on by itself when the machine is back.`;
  const notice = { kind: "notice", text, once: `waiting:${id}:${assignment}` } as const;
  await postAbout(c, ticket, notice);
  for (const { threadId, strength } of owed)
    if (strength === "explicit") await post(c, { ...notice, threadId, ticketId: id });
}

/**
 * False where `reviewWait` would surely do nothing for the row `tickets`, which spares it a command.
 * With `exists`, or in the id's own collation, Postgres would read every reply.
 */
export const WORTH_REVIEW = sql<boolean>`(endpoint_id is null
  or (select true from replies
    where thread_id = tickets.thread_id and once = ('waiting:' || tickets.id || ':' || tickets.assignment) collate "default") is null
  or (stage_at < now() - ${MOVE_AFTER_MS} * interval '1 ms' and team_id in (
    select team_id from endpoints where replica is not null))
  or stage_at < now() - interval '1 day' * (select coalesce((document ->> 'waitDays')::float8, 0)
    from teams join policies p on p.team_id = teams.id and version = policy_version where teams.id = tickets.team_id))`;

/** Looked at now and then while a Ticket waits: it may move by itself, and in the end asks whether to go on. */
export async function reviewWait(c: Command, ticketId: string): Promise<void> {
  const ticket = await getTicket(c, ticketId);
  if (ticket.stage !== "waiting_for_endpoint") return;
  const waited = Date.now() - ticket.stageAt.getTime();
  // Who may use a machine also changes without the machine: when an asker links their account, say.
  if (ticket.unplaced && ticket.repositories.length > 0 && (await eligibleEndpoints(c, ticket)).length > 0)
    return wakeAgents(c, ticket);
  await tellOfWait(c, ticket);

  const chosen = ticket.needs.endpoint && !ticket.needs.drifted;
  if (ticket.endpointId && waited >= MOVE_AFTER_MS && !chosen && (await isPortable(c, ticket))) {
    const needs = { ...ticket.needs, endpoint: undefined };
    const other = (await eligibleEndpoints(c, { ...ticket, needs })).find(({ available }) => available);
    if (other) {
      const pinned = await updateTicket(c, ticketId, { needs: { ...needs, endpoint: other.id, drifted: true } });
      return restartAssignment(c, pinned, `Your machine stayed offline, so the Ticket moved to ${other.name}.`);
    }
  }
  if (waited >= c.policy.waitDays * 24 * 60 * MINUTE) {
    await c.db
      .updateTable("calls")
      .set({ state: "withdrawn" })
      .where("ticketId", "=", ticketId)
      .where(LIVE)
      .where("state", "=", "queued")
      .where("quiet", "=", false)
      .execute();
    await updateTicket(c, ticketId, { unplaced: false });
    const text = `${ticketId} has waited ${c.policy.waitDays} days for a machine. Reply if it should go on, or say "stop".`;
    await report(c, ticketId, { status: "question", text, byCode: true });
  }
}

/** Everything is pushed, and no Call is in doubt. */
async function isPortable(c: Command, { id, assignment, needs }: Ticket): Promise<boolean> {
  const last = await c.db
    .selectFrom("calls")
    .select(["action", "result"])
    .where("ticketId", "=", id)
    .where("assignment", "=", assignment)
    .where("journal", "is not", null)
    .where(sql<boolean>`action ->> 'tool' not in ('read', 'diff', 'job_output', 'sync')`)
    .orderBy("seq", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!last) return assignment === 1 || needs.drifted === true;
  const pushed = last.action.tool === "push" && last.action.remote && last.result?.pushed;
  return Boolean(pushed && !pushed.needsApproval && needs.checkouts?.length === 1);
}

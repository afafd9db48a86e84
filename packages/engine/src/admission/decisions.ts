import { createSession, wake } from "@farhand/loop";
import type { Audience, Verdict } from "@farhand/protocol";
import { statement, toJson } from "@farhand/store";
import { sql } from "kysely";
import { announce, type Command, type Trigger } from "../command.ts";
import { post } from "../outbox.ts";

/** The agents that decide what becomes of a Trigger. A Team has one Session of each per audience. */
export type Desk = "router" | "assessor";

export interface Decision {
  verdict: Verdict;
  reason: string;
  ticketId?: string;
  rule?: string;
  /** The Ticket that now owes it an outcome. */
  owner?: string;
}

/** What the Gate alone would not have admitted counts as inferred once a Subscription has taken it in. */
const record = statement(`
  update triggers t
  set verdict = d.verdict, reason = d.reason, owner = d.owner,
    ticket_id = coalesce(d."ticketId", t.ticket_id), rule = coalesce(d.rule, t.rule),
    strength = case when d.verdict <> 'ignore' and d.strength = 'not_admitted' then 'inferred' else d.strength end
  from json_to_recordset($2::json) as d (id text, strength text, verdict text, reason text, owner text, "ticketId" text, rule text)
  where t.id = any($1) and t.id = d.id`);

export function decide(c: Command, trigger: Trigger, decision: Decision): Promise<void> {
  return decideAll(c, new Map([[trigger, decision]]));
}

export async function decideAll(c: Command, decisions: Map<Trigger, Decision>): Promise<void> {
  const rows = [...decisions].map(([{ id, strength }, decision]) => ({ id, strength, ...decision }));
  const ids = rows.map(({ id }) => id);
  await record(c.db, ids, toJson(rows));
  for (const { id, audience } of decisions.keys()) announce(c, "trigger", id, audience);
}

export async function refer(c: Command, trigger: Trigger, desk: Desk, delayMs = 0): Promise<void> {
  await c.db
    .updateTable("triggers")
    .set({ owner: desk, verdict: null, attempts: 0 })
    .where("id", "=", trigger.id)
    .execute();
  await wakeDesk(c, desk, trigger.audience, delayMs);
  announce(c, "trigger", trigger.id, trigger.audience);
}

export async function wakeDesk(c: Command, kind: Desk, subject: Audience, delayMs = 0): Promise<void> {
  const session = await c.db
    .selectFrom("sessions")
    .select("id")
    .where("teamId", "=", c.teamId)
    .where("kind", "=", kind)
    .where("subject", "=", subject)
    .executeTakeFirst();
  await wake(c, session?.id ?? (await createSession(c, { teamId: c.teamId, kind, subject })), delayMs);
}

/** What waits for a desk's decision, oldest first. */
export function waitingFor(
  { db, teamId }: Pick<Command, "db" | "teamId">,
  desk: Desk,
  audience: Audience,
  limit: number,
): Promise<Trigger[]> {
  const owned = db.selectFrom("triggers").selectAll().where("owner", "=", desk).where("teamId", "=", teamId);
  return owned.where("audience", "=", audience).orderBy("seq").limit(limit).execute();
}

/** Counts a try at each Trigger that the desk still owns. */
export async function countAttempt(c: Command, desk: Desk, ids: string[]): Promise<void> {
  await c.db
    .updateTable("triggers")
    .set({ attempts: sql`attempts + 1` })
    .where("id", "in", ids)
    .where("owner", "=", desk)
    .execute();
}

/** Gives up on a Trigger, so that it holds up nothing. A Member who asked is told. */
export async function setAside(c: Command, trigger: Trigger, reason: string): Promise<void> {
  await decide(c, trigger, { verdict: "unavailable", reason });
  if (trigger.strength !== "explicit") return;
  const text = `I could not handle this message, and nothing was started. ${reason}`;
  await post(c, { threadId: trigger.threadId, triggerId: trigger.id, kind: "notice", text });
}

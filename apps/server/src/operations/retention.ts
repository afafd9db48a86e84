import { type Command, getTicket, tag } from "@farhand/engine";
import type { Input } from "@farhand/loop";
import { type Repeater, repeat } from "@farhand/store";
import { type RawBuilder, sql } from "kysely";
import type { Context } from "../context.ts";

const EVERY_MS = 10 * 60_000;
const BATCH = 1000;
/** One pass is bounded, so that a stop need not wait long for it. */
const BATCHES = 50;

const ago = (days: number): RawBuilder<Date> => sql`now() - ${days} * interval '1 day'`;

export function startRetention(context: Context): Repeater {
  return repeat(context.store.log, "Pruning", EVERY_MS, () => prune(context));
}

/** Drops bodies and keeps keys, so that what was done once is still known as done. */
export async function prune({ config, store: { db }, core }: Context): Promise<void> {
  async function inBatches(statement: RawBuilder<unknown>): Promise<void> {
    for (let batch = 0; batch < BATCHES; batch++) if (!(await statement.execute(db)).numAffectedRows) return;
  }

  if (config.FARHAND_KEEP_NOISE_DAYS) {
    await inBatches(sql`
      with old as (
        select id from triggers where strength = 'not_admitted' and ticket_id is null and text <> ''
          and created_at < ${ago(config.FARHAND_KEEP_NOISE_DAYS)} limit ${BATCH} for update skip locked),
      files as (delete from attachments where trigger_id in (select id from old))
      update triggers set text = '', quoted = null where id in (select id from old)`);
  }
  if (config.FARHAND_KEEP_HISTORY_DAYS) {
    const before = ago(config.FARHAND_KEEP_HISTORY_DAYS);
    for (const [table, time] of Object.entries({
      audit: "created_at",
      presence: "created_at",
      incidents: "closed_at",
    })) {
      await inBatches(sql`delete from ${sql.table(table)}
        where ctid = any(array(select ctid from ${sql.table(table)} where ${sql.ref(time)} < ${before} limit ${BATCH}))`);
    }
  }
  if (config.FARHAND_KEEP_TRANSCRIPTS_DAYS) {
    const old = await db
      .selectFrom("tickets")
      .innerJoin("sessions", "sessions.id", "tickets.sessionId")
      .select(["tickets.id", "tickets.teamId"])
      .where("endedAt", "<", ago(config.FARHAND_KEEP_TRANSCRIPTS_DAYS))
      .where(sql<boolean>`length > start + 1`)
      .limit(BATCH)
      .execute();
    for (const { id, teamId } of old) await core.engine.command(teamId, (c) => forgetSteps(c, id));
  }
}

/** The Ticket can still be reopened: its Worker then starts from the brief and the last report. */
async function forgetSteps(c: Command, id: string): Promise<void> {
  const { outcome, sessionId, title, brief, reportText, level, repositories } = await getTicket(c, id);
  const session = await c.db
    .updateTable("sessions")
    .set({ start: sql`length`, length: sql`length + 1` })
    .where("id", "=", sessionId)
    .where(sql<boolean>`${outcome !== null} and replica is null and length > start + 1`)
    .returning("start")
    .executeTakeFirst();
  if (!session) return;
  const text = [
    tag("ticket", { id, title, scope: level, repositories: repositories.join(", ") }, brief),
    tag("notice", {}, `The earlier steps were deleted with age. Your last report: ${reportText ?? "none"}`),
  ].join("\n");
  const entry: Input = { kind: "input", text, pinned: true, quiet: true };
  await sql`delete from log where session_id in (select id from sessions where subject = ${id})`.execute(c.db);
  await c.db.insertInto("log").values({ teamId: c.teamId, sessionId, position: session.start, entry }).execute();
  await sql`update calls set action = json_build_object('tool', action ->> 'tool'), interim = null, result = null
    where ticket_id = ${id} and state in ('done', 'withdrawn')`.execute(c.db);
}

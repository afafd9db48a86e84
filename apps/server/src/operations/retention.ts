import { forgetNoise, forgetSteps } from "@farhand/engine";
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

async function inBatches(removesSome: () => Promise<unknown>): Promise<void> {
  for (let batch = 0; batch < BATCHES; batch++) if (!(await removesSome())) return;
}

export async function prune({ config, store: { db }, core }: Context): Promise<void> {
  const noiseDays = config.FARHAND_KEEP_NOISE_DAYS;
  if (noiseDays) {
    for (const { id } of await db.selectFrom("teams").select("id").execute())
      await inBatches(() => core.engine.command(id, (c) => forgetNoise(c, noiseDays)));
  }
  if (config.FARHAND_KEEP_HISTORY_DAYS) {
    const before = ago(config.FARHAND_KEEP_HISTORY_DAYS);
    for (const [table, time] of Object.entries({
      audit: "created_at",
      presence: "created_at",
      incidents: "closed_at",
    })) {
      const remove = sql`delete from ${sql.table(table)}
        where ctid = any(array(select ctid from ${sql.table(table)} where ${sql.ref(time)} < ${before} limit ${BATCH}))`;
      await inBatches(async () => (await remove.execute(db)).numAffectedRows);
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

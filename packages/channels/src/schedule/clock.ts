import { type Command, type Engine, post } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { type Db, type Repeater, repeat, type Tables } from "@farhand/store";
import { type SelectQueryBuilder, sql } from "kysely";
import { runSchedule } from "./run.ts";
import { type Schedule, updateSchedule } from "./schedules.ts";

const TICK_MS = 2000;
const BATCH = 200;

/** Every replica runs one. A run and the move to the next time are one commit under the Team's lock, so it happens once. */
export function startClock(engine: Engine): Repeater {
  return repeat(engine.store.log, "Running schedules", TICK_MS, () => runDue(engine, new Date()));
}

export async function runDue(engine: Engine, now: Date): Promise<void> {
  const { db, log } = engine.store;
  for (const { id, teamId } of await due(db, now).orderBy("nextAt").limit(BATCH).execute()) {
    const ifStillDue = (work: (c: Command, schedule: Schedule) => Promise<void>): Promise<void> =>
      engine.command(teamId, async (c) => {
        const schedule = await due(c.db, now).where("id", "=", id).executeTakeFirst();
        if (schedule) await work(c, schedule);
      });
    await ifStillDue((c, schedule) => runSchedule(c, schedule, now))
      .catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        return ifStillDue((c, schedule) => pause(c, schedule, error.message));
      })
      .catch((err) => log.warn({ err, schedule: id }, "A schedule could not run, and will be tried again"));
  }
}

function due(db: Db, now: Date): SelectQueryBuilder<Tables, "schedules", Schedule> {
  return db
    .selectFrom("schedules")
    .selectAll()
    .where("nextAt", "<=", now)
    .where(sql<boolean>`state in ('active', 'waiting')`)
    .where(sql<boolean>`(state = 'active' or (select model_problem is null from teams where id = team_id))`);
}

async function pause(c: Command, schedule: Schedule, problem: string): Promise<void> {
  await updateSchedule(c, schedule, { state: "paused", problem });
  const text = `I have paused ${schedule.id}. ${problem} It can be resumed or cancelled in the console.`;
  await post(c, { threadId: schedule.threadId, kind: "notice", text });
}

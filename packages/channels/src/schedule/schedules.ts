import {
  announce,
  type Command,
  checkScope,
  gateLevel,
  getThread,
  lower,
  type Member,
  resolveRepositories,
  type Thread,
} from "@farhand/engine";
import { type Audience, atLeast, Refusal, Role, type ScopeLevel } from "@farhand/protocol";
import type { Db, Row, Tables } from "@farhand/store";
import type { SelectQueryBuilder, Updateable } from "kysely";
import { firstRun, showTime, type When } from "./timing.ts";

const PER_MEMBER = 100;

export type Schedule = Row<"schedules">;

export interface ScheduleRequest extends When {
  kind: Schedule["kind"];
  text?: string | undefined;
  /** The creator's, if not given. */
  timeZone?: string | undefined;
  scope?: ScopeLevel | undefined;
  repositories?: string[] | undefined;
  triggerId?: string;
}

export async function createSchedule(
  c: Command,
  creator: Member,
  thread: Thread,
  { kind, text = "", triggerId, ...request }: ScheduleRequest,
): Promise<Schedule> {
  if (kind !== "summary" && !text.trim()) throw new Refusal("Give the `text` to remind of, or of the work to do.", 400);
  const timeZone = request.timeZone ?? creator.timeZone ?? "UTC";
  const nextAt = firstRun(request, timeZone, new Date());
  const work =
    kind === "work"
      ? {
          scope: request.scope ?? lower("propose", c.policy.maxScope),
          repositories: await resolveRepositories(c, request.repositories, thread),
        }
      : {};
  await checkAuthority(c, creator, thread, { kind, work });
  const { count } = await c.db
    .selectFrom("schedules")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("teamId", "=", c.teamId)
    .where("creatorId", "=", creator.id)
    .where("state", "!=", "ended")
    .executeTakeFirstOrThrow();
  if (count >= PER_MEMBER) throw new Refusal(`${creator.name} has ${PER_MEMBER} schedules. Cancel one first.`);

  const ids = { teamId: c.teamId, creatorId: creator.id, threadId: thread.id, triggerId };
  const schedule = await c.db
    .insertInto("schedules")
    .values({ ...ids, kind, text: text.trim(), cron: request.cron?.trim() || null, timeZone, work, nextAt })
    .returningAll()
    .executeTakeFirstOrThrow();
  announce(c, "thread", thread.id, thread.audience);
  return schedule;
}

/** Asked when a schedule is made, and again before each run. */
export async function checkAuthority(
  c: Command,
  creator: Member,
  thread: Thread,
  { kind, work }: Pick<Schedule, "kind" | "work">,
): Promise<void> {
  if (creator.removedAt || creator.role === "viewer") {
    throw new Refusal(`${creator.name} may no longer direct work in this Team.`, 403);
  }
  // Their right rests on a repository's word, which is given with a message and cannot be asked for at a run.
  if (creator.vouched && kind !== "reminder") {
    throw new Refusal(`${creator.name} has not joined the Team, and can schedule only reminders.`, 403);
  }
  const source = c.db.selectFrom("sources").select("removedAt").where("id", "=", thread.sourceId);
  if ((await source.executeTakeFirstOrThrow()).removedAt) throw new Refusal(`${thread.label} is no longer connected.`);
  if (gateLevel(c.policy, thread) === "ignore") throw new Refusal(`The Gate ignores ${thread.label}.`, 403);
  if (work.scope) checkScope(c.policy, creator, thread, { level: work.scope, repositories: work.repositories ?? [] });
}

/** Those that have not ended, and speak where one of these audiences reads. */
export function liveSchedules(
  db: Db,
  teamId: string,
  audiences: Audience[],
): SelectQueryBuilder<Tables, "schedules" | "threads", Schedule> {
  return db
    .selectFrom("schedules")
    .innerJoin("threads", "threads.id", "schedules.threadId")
    .selectAll("schedules")
    .where("schedules.teamId", "=", teamId)
    .where("schedules.state", "!=", "ended")
    .where("threads.audience", "in", audiences);
}

/** A Ticket that it has already opened goes on. */
export async function cancelSchedule(c: Command, by: Member, audiences: Audience[], id: string): Promise<Schedule> {
  return updateSchedule(c, await ownSchedule(c, by, audiences, id), { state: "ended", nextAt: null, problem: null });
}

/** The run that it missed happens now, if its creator's authority is back. */
export async function resumeSchedule(c: Command, by: Member, audiences: Audience[], id: string): Promise<Schedule> {
  return updateSchedule(c, await ownSchedule(c, by, audiences, id), { state: "active", problem: null });
}

async function ownSchedule(c: Command, by: Member, audiences: Audience[], id: string): Promise<Schedule> {
  const found = await c.db
    .selectFrom("schedules")
    .innerJoin("threads", "threads.id", "schedules.threadId")
    .selectAll("schedules")
    .select("threads.audience")
    .where("schedules.teamId", "=", c.teamId)
    .where("schedules.id", "=", id)
    .where("schedules.state", "!=", "ended")
    .executeTakeFirst();
  if (found?.creatorId === by.id) return found;
  if (!found || !audiences.includes(found.audience)) throw new Refusal(`There is no schedule ${id}.`, 404);
  if (!atLeast(Role, by.role, "admin")) throw new Refusal(`Only its creator or an admin can change ${id}.`, 403);
  return found;
}

export async function updateSchedule(
  c: Command,
  { id, threadId }: Schedule,
  change: Updateable<Tables["schedules"]>,
): Promise<Schedule> {
  announce(c, "thread", threadId, (await getThread(c, threadId)).audience);
  return c.db.updateTable("schedules").set(change).where("id", "=", id).returningAll().executeTakeFirstOrThrow();
}

/** `Fri 2027-03-05 09:00 Europe/Paris`, and how it repeats. */
export function showWhen({ nextAt, cron, timeZone }: Schedule): string {
  return [nextAt && showTime(nextAt, timeZone), cron && `🔁 \`${cron}\``].filter(Boolean).join(", ");
}

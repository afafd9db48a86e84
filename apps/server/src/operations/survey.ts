import type { Survey, WatchedTicket } from "@farhand/protocol/watchdog";
import type { Db } from "@farhand/store";
import { type RawBuilder, sql } from "kysely";
import type { Context } from "../context.ts";

/** These save their cursor on a timer, so silence means trouble. The others speak only when there is work. */
const READ_ON_A_TIMER = ["github", "email", "slack", "feishu", "calendar"];
const MOST_QUESTIONS = 20;

const since = (time: string): RawBuilder<number> => sql`extract(epoch from now() - ${sql.raw(time)})::float8`;
const rowsOf = async <Row>(db: Db, query: RawBuilder<unknown>): Promise<Row[]> =>
  (await query.execute(db)).rows as Row[];

/** Facts about all Teams, and no judgement of them. Each query reads only what is under way. */
export async function survey(context: Context, watched: string[]): Promise<Survey> {
  const { db } = context.store;
  const questions = db.selectFrom("questions").select("id").where("answer", "is", null);
  return {
    ...(await backlogs(db)),
    sources: await sources(context),
    tickets: await tickets(db, watched),
    questions: (await questions.orderBy("seq").limit(MOST_QUESTIONS).execute()).map(({ id }) => id),
  };
}

export async function backlogs(db: Db): Promise<Pick<Survey, "unclaimedFor" | "models" | "outboxes" | "routers">> {
  const [due] = await rowsOf<{ age: number | null }>(
    db,
    sql`select ${since("min(due_at)")} as age from sessions
      where due_at is not null and replica is null and not held`,
  );
  return {
    unclaimedFor: Math.max(due?.age ?? 0, 0),
    models: await rowsOf(
      db,
      sql`select id as team, model_problem as problem, ${since("model_problem_at")} as age
        from teams where model_problem is not null and model_problem_at is not null`,
    ),
    outboxes: await rowsOf(
      db,
      sql`select team_id as team, count(*) as count, ${since("min(created_at)")} as age
        from replies where state <> 'sent' and state <> 'undeliverable' group by 1`,
    ),
    routers: await rowsOf(
      db,
      sql`select team_id as team, count(*) as count, ${since("min(created_at)")} as age
        from triggers where owner = 'router' group by 1`,
    ),
  };
}

export async function sources({ core }: Context): Promise<Survey["sources"]> {
  const rows = await core.sources
    .rows()
    .select(since("coalesce(read_at, created_at)").as("lag"))
    .where((eb) => eb.or([eb("kind", "in", READ_ON_A_TIMER), eb("problem", "is not", null)]))
    .execute();
  const listening: Survey["sources"] = [];
  for (const row of rows) {
    const { id, teamId: team, kind, problem, lag } = row;
    if (problem || (await core.sources.open(row)).connection.listen) listening.push({ id, team, kind, problem, lag });
  }
  return listening;
}

function tickets(db: Db, watched: string[]): Promise<WatchedTicket[]> {
  return rowsOf(
    db,
    sql`select t.id, t.team_id as team, t.stage, s.length as position,
        ${since("greatest(t.stage_at, last.created_at)")} as quiet_for,
        (s.failures > 0 and not s.broken)
          or exists (select from calls where ticket_id = t.id and state in ('queued', 'sent', 'job') and not quiet)
          or exists (select from sessions
            where subject = t.id and id <> s.id and (replica is not null or due_at is not null)) as waiting
      from tickets t join sessions s on s.id = t.session_id
      left join log last on last.session_id = s.id and last.position = s.length - 1
      where t.id in (select id from tickets where slot union select unnest(${watched}::text[]))`,
  );
}

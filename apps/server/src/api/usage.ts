import type { UsageDay } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import type { Handlers } from "../http/handlers.ts";
import { readPolicy } from "./policy.ts";

const TODAY = sql`(now() at time zone 'UTC')::date`;

export const usageHandlers = {
  /** Totals cover the whole Team, private Tickets too: they share its budget. */
  async getUsage(input) {
    const { db, teamId, query } = input;
    const first = sql`(${TODAY} - ${query.days - 1}::int)`;
    const since = sql`${first}::timestamp at time zone 'UTC'`;
    const [days, month, { policy }] = await Promise.all([
      sql<UsageDay>`
        select to_char(day, 'YYYY-MM-DD') as day, coalesce(opened, 0) as opened, coalesce(done, 0) as done,
          coalesce(merged, 0)::bigint as merged_pull_requests, median as median_seconds_to_result,
          coalesce(requests, 0) as requests, coalesce(input, 0)::bigint as input_tokens,
          coalesce(cached, 0)::bigint as cached_tokens, coalesce(output, 0)::bigint as output_tokens, coalesce(cost, 0) as cost
        from (select ${first} + n as day from generate_series(0, ${query.days - 1}::int) n) days
        left join (
          select (created_at at time zone 'UTC')::date as day, count(*) as opened,
            percentile_cont(0.5) within group (order by date_part('epoch', result_at - created_at)) as median
          from tickets where team_id = ${teamId} and created_at >= ${since} group by 1) opened using (day)
        left join (
          select (ended_at at time zone 'UTC')::date as day, count(*) filter (where outcome = 'done') as done,
            sum((select count(*) from pull_requests where ticket_id = tickets.id and state = 'merged')) as merged
          from tickets where team_id = ${teamId} and ended_at >= ${since} group by 1) ended using (day)
        left join (
          select day, sum(requests) as requests, sum(input_tokens) as input, sum(cached_tokens) as cached,
            sum(output_tokens) as output, sum(cost) as cost
          from daily_usage where team_id = ${teamId} and day >= ${first} group by 1) spent using (day)
        order by days.day`.execute(db),
      db
        .selectFrom("dailyUsage")
        .where("teamId", "=", teamId)
        .where("day", ">=", sql<Date>`date_trunc('month', now() at time zone 'UTC')::date`)
        .select([
          sql<number>`coalesce(sum(cost), 0)`.as("cost"),
          sql<number>`coalesce(sum(unpriced_tokens), 0)::bigint`.as("unpricedTokens"),
        ])
        .executeTakeFirstOrThrow(),
      readPolicy(input),
    ]);
    const { dollars, tokens } = policy.budgets.month;
    return { days: days.rows, month: { ...month, budget: dollars, tokenBudget: tokens } };
  },
} satisfies Partial<Handlers>;

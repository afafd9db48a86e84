import type { Usage } from "@farhand/loop";
import type { Budget, Policy } from "@farhand/protocol";
import { type Db, statement, toJson } from "@farhand/store";
import type { Ticket } from "./command.ts";

export const WARN_AT = 0.8;

/** What a Team has used this calendar month, in UTC. */
export interface MonthSpend {
  cost: number;
  unpricedTokens: number;
  silentCost: number;
  silentUnpricedTokens: number;
}

const MONTH = `
  select coalesce(sum(cost), 0) as cost, coalesce(sum(unpriced_tokens), 0)::bigint as unpriced_tokens,
    coalesce(sum(cost) filter (where silent), 0) as silent_cost,
    coalesce(sum(unpriced_tokens) filter (where silent), 0)::bigint as silent_unpriced_tokens
  from daily_usage where team_id = $1 and day >= date_trunc('month', now() at time zone 'utc')::date`;

const readMonth = statement<MonthSpend>(MONTH);

export async function monthSpend(db: Db, teamId: string): Promise<MonthSpend> {
  const [spend] = await readMonth(db, teamId);
  return spend ?? { cost: 0, unpricedTokens: 0, silentCost: 0, silentUnpricedTokens: 0 };
}

const record = statement(`
  with requests as (
    insert into usage (team_id, ticket_id, agent, model, input_tokens, cached_tokens, output_tokens, cost)
    select $1, $2, $3, * from json_to_recordset($4::json)
      as (model text, "inputTokens" int, "cachedTokens" int, "outputTokens" int, cost float8)
    returning *),
  sums as (
    select count(*) as requests, sum(input_tokens) as input, sum(cached_tokens) as cached, sum(output_tokens) as output,
      $5::bigint as unpriced, coalesce(sum(cost), 0) as dollars
    from requests),
  ticket as (
    update tickets set cost = cost + dollars, tokens = tokens + input + output, unpriced_tokens = unpriced_tokens + unpriced
    from sums where id = $2 returning silent)
  insert into daily_usage as d
  select $1, (now() at time zone 'utc')::date, coalesce((select silent from ticket), false), * from sums
  on conflict (team_id, day, silent) do update set
    requests = d.requests + excluded.requests, input_tokens = d.input_tokens + excluded.input_tokens,
    cached_tokens = d.cached_tokens + excluded.cached_tokens, output_tokens = d.output_tokens + excluded.output_tokens,
    unpriced_tokens = d.unpriced_tokens + excluded.unpriced_tokens, cost = d.cost + excluded.cost`);

export const unpricedTokens = ({ cost, inputTokens, outputTokens }: Usage): number =>
  cost === null ? inputTokens + outputTokens : 0;

export async function recordUsage(
  db: Db,
  by: { teamId: string; ticketId?: string; agent: string },
  requests: Usage[],
): Promise<void> {
  const unpriced = requests.reduce((sum, usage) => sum + unpricedTokens(usage), 0);
  await record(db, by.teamId, by.ticketId ?? null, by.agent, toJson(requests), unpriced);
}

export interface BudgetUse {
  /** 1 is all of it. */
  share: number;
  /** Tells one budget, in one period, from any other. */
  key: string;
  name: string;
  remedy: string;
}

function use(budget: Budget, cost: number, tokens: number, times = 1): { share: number; size: string } {
  const [byCost, byTokens] = [cost / budget.dollars / times, tokens / budget.tokens / times];
  const size =
    byCost >= byTokens ? `$${budget.dollars * times}` : `${(budget.tokens * times).toLocaleString("en")} tokens`;
  return { share: Math.max(byCost, byTokens), size };
}

export function monthUse({ budgets }: Policy, month: MonthSpend, silent = false): BudgetUse {
  const all = use(budgets.month, month.cost, month.unpricedTokens);
  const speculative = use(budgets.silentMonth, month.silentCost, month.silentUnpricedTokens);
  const { share, size } = silent && speculative.share > all.share ? speculative : all;
  const key = `budget:${new Date().toISOString().slice(0, 7)}:${size}`;
  const name = `the Team's monthly budget of ${size}${share === all.share ? "" : " for silent work"}`;
  return { share, key, name, remedy: "An admin can raise it in the Policy." };
}

type Spender = Pick<Ticket, "id" | "silent" | "cost" | "unpricedTokens" | "allowances">;

export function ticketUse({ budgets }: Policy, ticket: Spender): BudgetUse {
  const budget = ticket.silent ? budgets.silentTicket : budgets.ticket;
  const { share, size } = use(budget, ticket.cost, ticket.unpricedTokens, ticket.allowances);
  const key = `budget:${ticket.id}:${size}`;
  return { share, key, name: `${ticket.id}'s budget of ${size}`, remedy: "Reply here to give it another." };
}

import { Refusal, Stage } from "@farhand/protocol";
import type { FastifyInstance } from "fastify";
import { sql } from "kysely";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Context } from "../context.ts";
import { bears, refuseIfRevoked } from "../operations/operator-token.ts";
import { backlogs, sources } from "../operations/survey.ts";

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const most = (values: number[]): number => values.reduce((high, value) => Math.max(high, value), 0);

/** No label names a Team, a person or an address: `/metrics` shows load, and nobody's affairs. */
export function serveMetrics(app: FastifyInstance, context: Context): void {
  const lasting = new Registry();
  const durations = new Histogram({
    name: "farhand_http_request_duration_seconds",
    help: "Time to answer a request.",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [lasting],
  });
  app.addHook("onResponse", ({ method, routeOptions: { url = "other" } }, reply, done) => {
    durations.labels(method, url, String(reply.statusCode)).observe(reply.elapsedTime / 1000);
    done();
  });

  app.get("/metrics", async (request, reply) => {
    if (bears(request, context.config.FARHAND_ADMIN_TOKEN)) await refuseIfRevoked(context, request);
    else if (!bears(request, context.config.FARHAND_METRICS_TOKEN))
      throw new Refusal("Set FARHAND_METRICS_TOKEN on the server, and send it as a bearer token.", 401);
    const registry = Registry.merge([lasting, await readGauges(context)]);
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}

async function readGauges(context: Context): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name, help, labelNames, registers: [registry] });
  const { user, system } = process.cpuUsage();
  new Counter({ name: "process_cpu_seconds_total", help: "CPU time used.", registers: [registry] }).inc(
    (user + system) / 1e6,
  );
  gauge("process_resident_memory_bytes", "Memory in use.").set(process.memoryUsage.rss());
  gauge("farhand_replica_endpoints", "Endpoints connected to this replica.").set(context.core.relay.connected);
  const up = gauge("farhand_database_up", "1 if the database answered. If not, what it would tell is absent.");
  await readCluster(context, gauge).then(
    () => up.set(1),
    () => up.set(0),
  );
  return registry;
}

/** The same from every replica. */
async function readCluster(
  context: Context,
  gauge: (name: string, help: string, ...labels: string[]) => Gauge,
): Promise<void> {
  const { db } = context.store;
  const { unclaimedFor, models, outboxes, routers } = await backlogs(db);
  const lags = (await sources(context)).map(({ lag }) => lag);
  const totals = await db
    .selectNoFrom([
      sql<number>`(select count(*) from replicas)`.as("replicas"),
      sql<number>`(select count(*) from sessions where replica is not null)`.as("sessions"),
      sql<number>`(select count(*) from calls where state in ('queued', 'sent', 'job'))`.as("calls"),
      sql<number>`(select count(*) from incidents where closed_at is null)`.as("incidents"),
      sql<number>`(select count(*) from marks where name = 'watchdog' and expires_at > now())`.as("watched"),
      sql<number>`(select coalesce(sum(cost), 0) from daily_usage)`.as("dollars"),
      sql<number>`(select coalesce(sum(input_tokens + output_tokens), 0)::float8 from daily_usage)`.as("tokens"),
    ])
    .executeTakeFirstOrThrow();
  const values: [string, string, number][] = [
    ["replicas", "Live replicas.", totals.replicas],
    ["sessions_running", "Sessions that a replica runs.", totals.sessions],
    ["session_wait_seconds", "How long the oldest due Session has waited for a replica.", unclaimedFor],
    ["calls_open", "Calls that are queued, sent or running.", totals.calls],
    ["router_backlog", "Requests that the Router has not decided.", sum(routers.map(({ count }) => count))],
    ["router_oldest_seconds", "The age of the oldest of them.", most(routers.map(({ age }) => age))],
    ["outbox_backlog", "Replies not yet sent.", sum(outboxes.map(({ count }) => count))],
    ["outbox_oldest_seconds", "The age of the oldest of them.", most(outboxes.map(({ age }) => age))],
    ["source_lag_seconds", "The longest that any Source has gone unread.", most(lags)],
    ["teams_without_model", "Teams whose model cannot be used.", models.length],
    ["model_spent_dollars", "Spent so far, where prices are known.", totals.dollars],
    ["model_spent_tokens", "Input and output tokens so far.", totals.tokens],
    ["incidents_open", "The Watchdog's open incidents.", totals.incidents],
    ["watchdog_up", "1 if a Watchdog has reported lately.", totals.watched],
  ];
  for (const [name, help, value] of values) gauge(`farhand_${name}`, help).set(value);

  const { rows } = await sql<{ stage: Stage; count: number }>`
    select stage, count(*) as count from tickets where outcome is null group by 1`.execute(db);
  const tickets = gauge("farhand_tickets", "Open Tickets.", "stage");
  for (const stage of Stage.exclude(["ended"]).options)
    tickets.labels(stage).set(rows.find((row) => row.stage === stage)?.count ?? 0);
}

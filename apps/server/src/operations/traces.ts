import { createHash, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { type Db, type Repeater, type Row, repeat } from "@farhand/store";
import { type Attributes, ROOT_CONTEXT, type Tracer, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, type ReadableSpan } from "@opentelemetry/sdk-trace-base";
import { sql } from "kysely";
import type { Context } from "../context.ts";
import { VERSION } from "../version.ts";

/**
 * A request may pass through many replicas, and wait for days. So its trace is drawn from the rows once the
 * reply has gone: no span is held open or lost in a crash, and the work itself pays nothing. Spans hold ids, never text.
 */

const EVERY_MS = 2000;
const MOST_REPLIES = 1000;
const MOST_STEPS = 500;

export function startTraces({ config, store, url }: Context): Repeater {
  const endpoint = config.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/+$/, "");
  const exporter = new OTLPTraceExporter({
    url: config.env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? `${endpoint}/v1/traces`,
  });
  const send = promisify((spans: ReadableSpan[], done: (error: Error | null) => void) =>
    exporter.export(spans, ({ error }) => done(error ?? null)),
  );
  const finished: ReadableSpan[] = [];
  let subject = "";
  const tracer = new BasicTracerProvider({
    resource: resourceFromAttributes({
      "service.name": config.env.OTEL_SERVICE_NAME ?? "farhand",
      "service.version": VERSION,
    }),
    // All the replies to one Trigger share a trace.
    idGenerator: {
      generateTraceId: () => createHash("md5").update(`${url} ${subject}`).digest("hex"),
      generateSpanId: () => randomBytes(8).toString("hex"),
    },
    spanProcessors: [
      { onStart() {}, onEnd: (span) => void finished.push(span), forceFlush: async () => {}, shutdown: async () => {} },
    ],
  }).getTracer("farhand");

  return repeat(store.log, "Sending traces", EVERY_MS, async () => {
    for (const reply of await claimReplies(store.db)) {
      subject = reply.triggerId ?? reply.id;
      await draw(store.db, tracer, reply);
      if (finished.length > MOST_STEPS) await send(finished.splice(0));
    }
    if (finished.length > 0) await send(finished.splice(0));
  });
}

/** Each stretch of time goes to one replica. It ends a little in the past, so that its commits have landed. */
async function claimReplies(db: Db): Promise<Row<"replies">[]> {
  await sql`insert into marks (name, at) values ('traces', now()) on conflict do nothing`.execute(db);
  const { rows } = await sql<Row<"replies">>`
    with before as (select at from marks where name = 'traces' for update skip locked),
    after as (update marks set at = greatest(before.at, now() - interval '2 seconds') from before
      where name = 'traces' returning marks.at)
    select r.* from replies r, before, after
    where r.sent_at > before.at and r.sent_at <= after.at and r.kind in ('report', 'answer', 'notice')
    order by r.sent_at desc limit ${MOST_REPLIES}`.execute(db);
  return rows;
}

async function draw(db: Db, tracer: Tracer, reply: Row<"replies">): Promise<void> {
  const { id, teamId, threadId, ticketId, triggerId, createdAt, attempts } = reply;
  const trigger = await db.selectFrom("triggers").select("createdAt").where("id", "=", triggerId).executeTakeFirst();
  const [began, sentAt] = [trigger?.createdAt ?? createdAt, reply.sentAt ?? createdAt];
  const ids = { team: teamId, thread: threadId, ticket: ticketId, trigger: triggerId, reply: id };
  const attributes = Object.fromEntries(
    Object.entries(ids).flatMap(([key, id]) => (id ? [[`farhand.${key}`, id]] : [])),
  );
  const root = tracer.startSpan("request", { startTime: began, attributes });
  const add = (name: string, startTime: Date, end: Date, attributes?: Attributes): void =>
    tracer.startSpan(name, { startTime, attributes }, trace.setSpan(ROOT_CONTEXT, root)).end(end);

  // Each entry of the Worker's log ends a step that began with the one before.
  const { rows: steps } = await sql<{ at: Date; kind: string; tools: string | null }>`
    select log.created_at as at, entry ->> 'kind' as kind,
      (select string_agg(left(call ->> 'name', 40), ',') from json_array_elements(entry -> 'calls') call) as tools
    from log join tickets t using (session_id)
    where t.id = ${ticketId} and log.created_at between ${began} and ${createdAt}
    order by position limit ${MOST_STEPS}`.execute(db);
  let [since, tools] = [steps[0]?.at ?? createdAt, ""];
  add("route", began, since);
  for (const step of steps.slice(1)) {
    if (step.kind === "result") add("tool", since, step.at, { "farhand.tools": tools });
    else add(step.kind === "answer" ? "model" : "wait", since, step.at);
    [since, tools] = [step.at, step.tools ?? tools];
  }
  add("reply", createdAt, sentAt, { "farhand.attempts": attempts });
  root.end(sentAt);
}

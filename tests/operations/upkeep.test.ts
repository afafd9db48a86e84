import { RELAY_PATH } from "@farhand/protocol";
import { ScriptedEndpoint, startModel, until } from "@farhand/testkit";
import { sql } from "kysely";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { prune } from "../../apps/server/src/operations/retention.ts";
import { comment } from "../../apps/server/test/fixtures.ts";
import { ADMIN_TOKEN, startTestServer } from "../../apps/server/test/harness.ts";
import { report, route, shell, steps, word } from "../agents/script.ts";
import { startPager } from "../watchdog/pager.ts";

const METRICS_TOKEN = "the-token-of-the-scraper";
let server, model, machine, collector;

async function finish(text) {
  const { trigger } = await server.admin.postMessage({ body: { text } });
  const replies = server.db.selectFrom("replies").selectAll().where("triggerId", "=", trigger);
  return until("it is answered", () =>
    replies.where("kind", "=", "report").where("state", "=", "sent").executeTakeFirst(),
  );
}

beforeAll(async () => {
  const worker = steps(shell("echo private-output"), report("ready", "It is mended."));
  model = await startModel((request) => ({ router: route, wording: word, worker })[request.agent](request));
  collector = await startPager();
  server = await startTestServer({
    OPENAI_BASE_URL: model.url,
    FARHAND_METRICS_TOKEN: METRICS_TOKEN,
    OTEL_EXPORTER_OTLP_ENDPOINT: `${collector.url}/`,
    FARHAND_KEEP_TRANSCRIPTS_DAYS: "30",
    FARHAND_KEEP_NOISE_DAYS: "30",
    FARHAND_KEEP_HISTORY_DAYS: "30",
  });
  const owner = await server.db.selectFrom("members").selectAll().executeTakeFirstOrThrow();
  machine = await ScriptedEndpoint.enrol(server.core, server.address + RELAY_PATH, { owner });
  await machine.connect();
});
afterAll(async () => {
  machine.cut();
  await server.close();
  await Promise.all([model.close(), collector.close()]);
});

test("a trace runs from the Trigger to its reply, and holds no text", async () => {
  const { triggerId, ticketId } = await finish("Mend the private-request");
  const spans = () => collector.alerts.flatMap((batch) => batch.resourceSpans[0].scopeSpans[0].spans);
  const root = await until("it is exported", () => spans().find(({ name }) => name === "request"));
  const children = spans().filter(
    ({ parentSpanId, traceId }) => parentSpanId === root.spanId && traceId === root.traceId,
  );
  expect(children.map(({ name }) => name).join(" ")).toMatch(/^route model tool model .*reply$/);
  expect(root.attributes.map(({ value }) => value.stringValue)).toEqual(expect.arrayContaining([triggerId, ticketId]));
  expect(JSON.stringify(collector.alerts)).not.toMatch(/private|mended/);
});

test("/metrics needs the operator's token", async () => {
  const scrape = (token) => fetch(`${server.address}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  const { token } = await server.owner.api.createToken({ body: { name: "An owner's own" } });
  const statuses = await Promise.all(["", token, ADMIN_TOKEN].map(async (each) => (await scrape(each)).status));
  expect(statuses).toEqual([401, 401, 200]);
  expect((await (await scrape(METRICS_TOKEN)).text()).split("\n")).toEqual(
    expect.arrayContaining([
      "farhand_database_up 1",
      "farhand_replica_endpoints 1",
      "farhand_watchdog_up 0",
      'farhand_tickets{stage="working"} 0',
      'farhand_http_request_duration_seconds_count{method="GET",route="/metrics",status="401"} 2',
    ]),
  );
});

test("retention drops old bodies and keeps keys, and a pruned Ticket can be reopened", async () => {
  const [old, recent] = [await finish("An old job"), await finish("A recent job")];
  const noise = await comment(server, "G1", "outsider", undefined, "Old noise.");
  await sql`update tickets set ended_at = now() - interval '31 days' where id = ${old.ticketId}`.execute(server.db);
  await sql`update triggers set created_at = now() - interval '31 days'`.execute(server.db);
  await sql`insert into audit (team_id, action, detail, created_at) values ('G1', 'old', '{}', now() - interval '31 days')`.execute(
    server.db,
  );
  const stored = async (id) =>
    JSON.stringify([
      await server.admin.getTranscript({ id }),
      await server.db.selectFrom("calls").selectAll().where("ticketId", "=", id).execute(),
    ]);
  await until(
    "the Worker rests",
    async () => (await sql`select from sessions where replica is not null`.execute(server.db)).rows.length === 0,
  );
  await prune(server);

  expect(await stored(old.ticketId)).not.toContain("private-output");
  expect(await stored(recent.ticketId)).toContain("private-output");
  const triggers = (await server.admin.listTriggers()).items;
  expect(triggers.filter(({ text }) => text === "").map(({ id }) => id)).toEqual([noise.trigger]);
  const actions = (await server.admin.listAudit()).items.map(({ action }) => action);
  expect([actions.includes("old"), actions.includes("signIn")]).toEqual([false, true]);

  await server.admin.messageTicket({ id: old.ticketId, body: { text: "Once more." } });
  await expect
    .poll(async () => (await server.admin.getTicket({ id: old.ticketId })).assignments)
    .toMatchObject([{}, { state: "ended" }]);
  expect(model.requests.findLast(({ agent }) => agent === "worker").text).toMatch(
    /An old job.*It is mended.*Once more/s,
  );
});

test("retention goes through any amount of noise, and takes up what was too young at a later pass", async () => {
  const { thread } = await comment(server, "G1", "outsider", undefined, "Noise.");
  await sql`update triggers set created_at = now() - interval '31 days'`.execute(server.db);
  await sql`insert into triggers (team_id, source_id, key, thread_id, audience, kind, sender, text, data, strength, created_at)
    select team_id, source_id, 'bulk' || n, id, audience, 'message', '{}', 'Bulk.', '{}', 'not_admitted',
      now() - case when n <= 2500 then interval '31 days' else interval '29 days' end
    from threads, generate_series(1, 2600) n where id = ${thread} order by n`.execute(server.db);
  const left = async () => (await sql`select from triggers where text = 'Bulk.'`.execute(server.db)).rows.length;
  await prune(server);
  expect(await left()).toBe(100);
  await sql`update triggers set created_at = created_at - interval '2 days'`.execute(server.db);
  await prune(server);
  expect(await left()).toBe(0);
});

test.each(["pending", "wording"])("a %s reply that a live replica claimed and forgot is sent", async (state) => {
  const { threadId, ticketId } = await finish("Anything");
  const claimed = { teamId: "G1", threadId, ticketId, state, replica: server.store.replica.id, attempts: 1 };
  const { id } = await server.db
    .insertInto("replies")
    .values({ ...claimed, kind: "report", status: "ready", text: "Late.", problem: "It timed out." })
    .returning("id")
    .executeTakeFirstOrThrow();
  const reply = server.db.selectFrom("replies").select("state").where("id", "=", id);
  await expect.poll(() => server.core.reconciler.reconcile().then(() => reply.execute())).toEqual([{ state: "sent" }]);
});

test("the admin token opens the Watchdog's API only while there is one Team", async () => {
  const other = await startTestServer();
  onTestFinished(other.close);
  const request = { headers: { authorization: `Bearer ${ADMIN_TOKEN}` }, method: "POST", body: '{"tickets":[]}' };
  const survey = () => fetch(`${other.address}/watchdog/v1/survey`, request);
  expect((await survey()).status).toBe(200);
  await other.admin.createTeam({ body: { name: "Second" } });
  expect(await (await survey()).json()).toMatchObject({
    status: 401,
    detail: expect.stringContaining("several Teams"),
  });
});

test("a revoked admin token opens neither /metrics nor the Watchdog's API", async () => {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const statuses = async () => [
    (await fetch(`${server.address}/metrics`, { headers })).status,
    (await fetch(`${server.address}/watchdog/v1/survey`, { headers, method: "POST", body: '{"tickets":[]}' })).status,
  ];
  expect(await statuses()).toEqual([200, 200]);
  await server.db.deleteFrom("apiTokens").execute();
  expect(await statuses()).toEqual([401, 401]);
});

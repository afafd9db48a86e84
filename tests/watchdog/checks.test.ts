import { setTimeout as sleep } from "node:timers/promises";
import { RELAY_PATH } from "@farhand/protocol";
import { call, faults, ScriptedEndpoint, say, scratchFolder, startGitHub, startModel, until } from "@farhand/testkit";
import { sql } from "kysely";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { ADMIN_TOKEN, startTestServer, statusOf } from "../../apps/server/test/harness.ts";
import { readConfig } from "../../apps/watchdog/src/config.ts";
import { Watchdog } from "../../apps/watchdog/src/watchdog.ts";
import { report, route, shell, steps, word } from "../agents/script.ts";
import { startPager, told } from "./pager.ts";

const TOKEN = "the-token-of-this-watchdog";
const PLANTED = "words-from-the-transcript";
let server, model, machine, pager, watchdog, home;
let worker, judge;

const verdict = (verdict) => call("verdict", { verdict, reason: PLANTED });
const consultations = () => model.requests.filter(({ tools }) => tools.includes("verdict") || tools.includes("answer"));
const ticket = (id) => server.admin.getTicket({ id });
const latest = async () => (await server.admin.listIncidents()).items[0];
const remedies = (incident) => incident.remedies.map(({ remedy }) => remedy);

function startWatchdog() {
  const env = { FARHAND_WATCHDOG_TOKEN: TOKEN, FARHAND_WATCHDOG_REVIEW_STEPS: "40", FARHAND_HOME: home };
  const config = readConfig({ ...env, FARHAND_URL: server.address, FARHAND_ALERT_WEBHOOK_URL: pager.url });
  watchdog = new Watchdog(config, new AbortController().signal);
}

async function rounds(count = 1) {
  for (let round = 0; round < count; round++) await watchdog.round().then(() => watchdog.settled());
}

const watchUntil = (what, probe) => until(what, () => rounds().then(probe));

async function ask(text, api = server.admin, where = "postMessage") {
  const { trigger, thread } = await api[where]({ body: { text } });
  const row = server.db.selectFrom("triggers").select("ticketId").where("id", "=", trigger);
  const id = await until("a Ticket opens", async () => (await row.executeTakeFirst())?.ticketId);
  onTestFinished(() => api.stopTicket({ id }));
  return { id, thread };
}

/** Moves everything about a Ticket into the past. */
async function age(id, by) {
  const back = sql`${by}::interval`;
  await sql`update tickets set stage_at = stage_at - ${back} where id = ${id}`.execute(server.db);
  await sql`update calls set created_at = created_at - ${back} where ticket_id = ${id}`.execute(server.db);
  await sql`update log set created_at = created_at - ${back}
    where session_id = (select session_id from tickets where id = ${id})`.execute(server.db);
}

beforeAll(async () => {
  vi.spyOn(console, "log").mockImplementation(() => {});
  model = await startModel(async (request) => {
    if (request.agent === "router") return route(request);
    if (request.agent === "wording") return word(request);
    return request.agent === "worker" ? sleep(10).then(() => worker(request)) : judge(request);
  });
  const env = { OPENAI_BASE_URL: model.url, FARHAND_MODEL: "scripted", FARHAND_MODEL_WINDOW: "1m" };
  server = await startTestServer({ ...env, FARHAND_WATCHDOG_TOKEN: TOKEN });
  machine = await ScriptedEndpoint.enrol(server.core, server.address + RELAY_PATH, {
    owner: await server.db.selectFrom("members").selectAll().executeTakeFirstOrThrow(),
    state: { access: "team" },
    answer: ({ action }) =>
      ({
        "npm test": { status: "done", text: `${PLANTED}\n[exit code 1]`, exitCode: 1 },
        make: { status: "running", text: "Building." },
      })[action.command],
  });
  await machine.connect();
  pager = await startPager();
});
beforeEach(() => {
  [pager.alerts, model.requests.length, home] = [[], 0, scratchFolder("watchdog")];
  startWatchdog();
});
afterAll(async () => {
  machine.cut();
  await server.close();
  await Promise.all([model.close(), pager.close()]);
});

test("a 20-minute build, a three-day wait and a hard debugging session raise nothing and cost no tokens", async () => {
  worker = (request) => {
    if (request.text.includes("Build it")) return steps(shell("make"))(request);
    if (request.text.includes("Ask first")) return call("ask", { question: "Which one?" });
    if (request.step >= 24) return request.step === 24 ? shell("make") : say("Waiting.");
    return request.step % 2 ? shell("npm test") : call("write", { path: "a.js", content: `try ${request.step}` });
  };
  const [build, question] = [await ask("Build it"), await ask("Ask first"), await ask("Debug it")];
  await watchUntil("both builds run", () => machine.commands.filter((each) => each === "make").length === 2);
  await expect.poll(async () => (await ticket(question.id)).stage).toBe("waiting_for_answer");
  await age(question.id, "3 days");
  for (const longer of ["20 minutes", "2 hours"]) await age(build.id, longer).then(() => rounds(4));
  expect((await ticket(build.id)).stage).toBe("working");

  await machine.sleep();
  await age(build.id, "3 days");
  await rounds(4);
  expect((await ticket(build.id)).stage).toBe("waiting_for_endpoint");
  await machine.connect();
  await rounds(4);
  expect([pager.alerts, consultations(), await latest()]).toEqual([[], [], undefined]);
  expect(await server.admin.getHealth()).toMatchObject({ watched: true, openIncidents: 0, replicas: 1 });
});

test("a Worker that repeats a failing command is nudged, and the incident ends when it moves on", async () => {
  worker = ({ text, step }) => shell(text.includes("The Watchdog finds") ? `echo ${step}` : "npm test");
  judge = ({ last }) => verdict(JSON.parse(last).steps.at(-2).failed ? "circling" : "advancing");
  const { id } = await ask("Fix the test");
  const incident = await watchUntil("it is over", async () => (await latest())?.closedAt && latest());
  expect(incident).toMatchObject({ kind: "circling", subject: id, detail: PLANTED, ending: "It is advancing again." });
  expect([remedies(incident), told(pager)]).toEqual([["nudge"], ["circling opened", "circling closed"]]);
  expect(JSON.stringify(pager.alerts)).not.toContain(PLANTED);
});

test("one that goes on regardless is restarted and then paused, though the Watchdog restarts too", async () => {
  [worker, judge] = [() => shell("npm test"), () => verdict("circling")];
  const { id, thread } = await ask("Fix the other test");
  await watchUntil("both alerts are out", () => startWatchdog() ?? pager.alerts.length === 2);
  await rounds();
  expect(remedies(await latest())).toEqual(["nudge", "restart", "pause"]);
  expect(await ticket(id)).toMatchObject({ stage: "blocked", assignments: [{ state: "ended" }, { state: "ended" }] });
  expect([consultations().length, told(pager)]).toEqual([3, ["circling opened", "circling closed"]]);
  const notices = model.requests.findLast(({ agent }) => agent === "worker").messages.filter((m) => m.role === "user");
  expect(JSON.stringify(notices)).not.toContain(PLANTED);
  expect((await server.admin.getThread({ id: thread })).messages.at(-1).text).toContain(`I paused ${id}`);

  worker = () => report("ready");
  await server.admin.postMessage({ body: { text: "Skip that test.", thread } });
  await expect.poll(async () => (await ticket(id)).outcome).toBe("done");
});

test("a Worker that drifts is nudged and paused, and an admin learns nothing private from it", async () => {
  [worker, judge] = [({ step }) => shell(`echo rewrite module ${step}`), () => verdict("off_mandate")];
  const { api } = await server.owner.invite("member");
  const { id } = await ask("Fix a typo", api, "postChat");
  await watchUntil("both alerts are out", () => pager.alerts.length === 2);
  expect(JSON.parse(consultations()[0].last)).toMatchObject({ asked: ["Fix a typo"], steps: { length: 16 } });
  expect(await latest()).toMatchObject({ kind: "off_mandate", subject: id, detail: null });
  expect([remedies(await latest()), (await api.getTicket({ id })).stage]).toEqual([["nudge", "pause"], "blocked"]);

  judge = () => call("answer", { text: "I see no such Ticket." });
  await server.admin.askWatchdog({ body: { text: `Why was ${id} paused?` } });
  await rounds();
  expect(consultations().at(-1).text).not.toMatch(/typo|rewrite/);
});

test.each([
  ["cleared", () => verdict("advancing")],
  ["judged in words that are no verdict", () => call("verdict", { verdict: "stop every Ticket" })],
  ["not judged, since the model is down", () => faults.http(500)],
])("a suspect that is %s is left alone, and not asked about again at once", async (_, answer) => {
  [worker, judge] = [
    ({ step }) => (step < 30 ? shell("npm test") : step === 30 ? shell("make") : say("Waiting.")),
    answer,
  ];
  const { id } = await ask("Wait for the flaky service");
  await watchUntil("the Worker waits", () => model.requests.some(({ step }) => step === 31));
  await rounds(3);
  expect([consultations().length, pager.alerts, (await ticket(id)).stage]).toEqual([1, [], "working"]);
});

test("a Worker that hangs is restarted, with no model asked", async () => {
  worker = ({ text }) => (text.includes("The Watchdog finds") ? report("ready") : faults.stall());
  const { id } = await ask("Hang");
  await expect.poll(() => model.requests.some(({ agent }) => agent === "worker")).toBe(true);
  await age(id, "31 minutes");
  await watchUntil("both alerts are out", () => pager.alerts.length === 2);
  expect([told(pager), consultations()]).toEqual([["stuck opened", "stuck closed"], []]);
  await expect.poll(async () => (await ticket(id)).outcome).toBe("done");
});

test("a stalled Source is reconnected, and alerts wait for a route that is down", async () => {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  github.createRepository("acme/shop");
  const settings = { ...github.settings, pollSeconds: 600 };
  const { id } = await server.admin.addSource({ body: { kind: "github", name: "GitHub", settings } });
  const source = server.db.selectFrom("sources").select("readAt").where("id", "=", id);
  await until("it has been read", async () => (await source.executeTakeFirst()).readAt);
  // Its listener now sleeps, as a hung one would. Only a new listener reads again.
  await sql`update sources set read_at = now() - interval '1 hour' where id = ${id}`.execute(server.db);

  const complaints = vi.spyOn(console, "error").mockImplementation(() => {});
  pager.down = true;
  const incident = await watchUntil(
    "it is over",
    async () => (await latest()).subject === id && (await latest()).closedAt && latest(),
  );
  expect([incident.kind, remedies(incident), pager.alerts]).toEqual(["source", ["reconnect"], []]);
  pager.down = false;
  await rounds(2);
  expect(told(pager)).toEqual(["source opened", "source closed"]);
  complaints.mockRestore();
  await server.core.sources.remove("G1", id);
});

test("a refused key and an old reply are each an incident until they are mended", async () => {
  worker = () => faults.stall();
  const { thread } = await ask("Anything");
  await sql`update teams set model_problem = 'The key was refused.', model_problem_at = now() - interval '5 minutes';
    `.execute(server.db);
  await sql`insert into replies (team_id, thread_id, kind, text, state, problem, created_at)
    values ('G1', ${thread}, 'answer', 'Late.', 'wording', 'Down.', now() - interval '1 hour')`.execute(server.db);
  await watchUntil("both are raised", () => pager.alerts.length === 2);
  await server.core.models.save("G1", undefined);
  await server.db.deleteFrom("replies").where("text", "=", "Late.").execute();
  await rounds(3);
  expect(told(pager)).toEqual(["model opened", "outbox opened", "model closed", "outbox closed"]);
});

test("an admin asks why, and approves a change that can be rolled back", async () => {
  worker = steps(shell("npm test"), report("failed", "The tests need a database."));
  const { id } = await ask("Run the tests");
  await expect.poll(async () => (await ticket(id)).stage).toBe("failed");
  const before = await server.admin.getPolicy();
  const propose = async (proposal) => {
    judge = ({ last }) => call("answer", { text: JSON.parse(last).tickets[0].report, proposal });
    await server.admin.askWatchdog({ body: { text: `Why did ${id.toLowerCase()} fail?` } });
    await rounds();
    return (await server.admin.listQuestions()).items[0];
  };

  const first = await propose({ kind: "prompt", agent: "worker", text: "Start the database first." });
  const rival = await propose({ kind: "prompt", agent: "worker", text: "Skip the tests." });
  const rule = await propose({
    kind: "rule",
    name: "db",
    when: "It is down",
    brief: "Look.",
    scope: "propose",
    auto: true,
  });
  expect(first).toMatchObject({ answer: "The tests need a database.", change: { before: "", version: null } });
  expect(await server.admin.getPolicy()).toEqual(before);

  for (const question of [first, first, rule]) await server.admin.approveChange({ id: question.id });
  expect(await statusOf(server.admin.approveChange({ id: rival.id }))).toBe(409);
  expect(await server.admin.getPolicy()).toMatchObject({
    version: before.version + 2,
    policy: { prompts: { worker: "Start the database first." }, rules: [{ name: "db", scope: "read", auto: false }] },
  });
  expect((await server.admin.rollBackPolicy({ body: { version: before.version } })).policy).toEqual(before.policy);
});

test("the admin API takes only the Watchdog's token, and that token opens nothing else", async () => {
  const status = async (path, token, body) =>
    (await fetch(server.address + path, { method: "POST", headers: { authorization: `Bearer ${token}` }, body }))
      .status;
  expect(await status("/watchdog/v1/survey", TOKEN, '{"tickets":[]}')).toBe(200);
  expect(await status("/watchdog/v1/survey", ADMIN_TOKEN, '{"tickets":[]}')).toBe(401);
  expect(await status("/watchdog/v1/survey", "", '{"tickets":[]}')).toBe(401);
  expect(await status("/api/v1/messages", TOKEN, '{"text":"Hello."}')).toBe(401);
});

import { getMember, requestApproval } from "@farhand/engine";
import { Policy, RELAY_PATH, Rule } from "@farhand/protocol";
import type { Page } from "@farhand/protocol/api/index";
import {
  call,
  reportsIn,
  ScriptedEndpoint,
  say,
  startGitHub,
  startModel,
  TEST_REPOSITORY,
  triggersIn,
  until,
} from "@farhand/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Browser, startTestServer, statusOf, type TestServer } from "./harness.ts";

/** The API's verbs, through the real Router and Worker on a scripted model. */

const KEY = "the-servers-model-key";
const report = (status: string, text: string) => call("report", { status, text });

/** By a Ticket's first word: what its Worker does, step by step. */
const PLANS = {
  Fix: [call("shell", { command: "npm test" }), report("ready", "Fixed."), report("ready", "Fixed again.")],
  Ask: [call("ask", { question: "Which colour?" }), report("ready", "Painted.")],
  Fail: [report("failed", "The disk is full."), report("ready", "It worked this time.")],
  Serve: [call("shell", { command: "npm start" })],
};

function script(request) {
  const triggers = triggersIn(request.fresh);
  if (request.agent === "router")
    return triggers.map(({ id, text }) => call("open_ticket", { trigger: id, title: text, brief: `plan:${text}` }));
  if (request.agent === "wording")
    return reportsIn(request.last).map(({ thread, text }) => call("reply", { thread, text }));
  if (request.agent === "assessor") {
    const crashes = triggers.filter(({ text }) => text.includes("crash"));
    return crashes.length > 0
      ? crashes.map(({ id }) => call("match_rule", { trigger: id, rule: "Crashes" }))
      : call("no_match", {});
  }
  if (request.agent !== "worker") return call("ping", { word: "hello" });
  return PLANS[/plan:(\w+)/.exec(JSON.stringify(request.messages))?.[1] ?? ""]?.[request.step] ?? say("Waiting.");
}

let server: TestServer;
let api: Browser["api"];
let team: string;
let model: Awaited<ReturnType<typeof startModel>>;
let github: Awaited<ReturnType<typeof startGitHub>>;
let laptop: ScriptedEndpoint;
const machines: ScriptedEndpoint[] = [];

async function addMachine(browser: Browser, name: string, state = {}) {
  const owner = await getMember({ db: server.db, teamId: team }, await browser.id());
  const machine = await ScriptedEndpoint.enrol(server.core, server.address + RELAY_PATH, {
    owner,
    name,
    state,
    answer: ({ action }) => {
      if (action.tool === "diff") return { status: "done", text: "+fixed" };
      if (action.tool === "job_output") return { status: "done", text: "$ ls", offset: 4 };
      if (action.tool === "shell" && action.command !== "npm test") return { status: "running", text: "Listening." };
    },
  });
  machines.push(machine);
  await machine.connect();
  return machine;
}

beforeAll(async () => {
  [model, github] = await Promise.all([startModel(script, { apiKey: KEY }), startGitHub()]);
  server = await startTestServer({
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: KEY,
    FARHAND_MODEL: "scripted",
    ...github.env,
  });
  github.deliverTo(`${server.address}/hooks/github`);
  api = server.owner.api;
  team = (await api.getMe()).team.id;
  expect(await api.getSetup()).toEqual({
    model: true,
    modelProblem: null,
    heldSince: null,
    endpoint: false,
    share: false,
    source: true,
    ticket: false,
  });
  laptop = await addMachine(server.owner, "laptop");
});

afterAll(async () => {
  await server.close();
  for (const machine of machines) machine.cut();
  await Promise.all([model.close(), github.close()]);
});

const reach = (id: string, stage: string) =>
  until(`${id} is ${stage}`, () => api.getTicket({ id }).then((ticket) => ticket.stage === stage && ticket));

async function ask(text: string, stage: string, asker = api) {
  const { trigger } = await asker.postMessage({ body: { text } });
  return reach(await until("a Ticket opens", async () => (await api.getTrigger({ id: trigger })).ticket), stage);
}

const needOf = async (id: string, reader = api) =>
  (await reader.listNeeds()).items.find(({ ticket }) => ticket.id === id);

async function everyPage<Item>(read: (cursor: string | undefined) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = await read(undefined); ; page = await read(page.next)) {
    items.push(...page.items);
    if (!page.next) return items;
  }
}

test("a request becomes a finished Ticket, with its grounds, steps, diff, answer and usage", async () => {
  const { id, ...ticket } = await ask("Fix the 結帳頁面 flakiness", "ended");
  expect(ticket).toMatchObject({
    outcome: "done",
    endpoint: laptop.id,
    mandates: [
      { text: "Fix the 結帳頁面 flakiness", strength: "explicit", level: "propose", repositories: [TEST_REPOSITORY] },
    ],
    assignments: [{ endpoint: { name: "laptop" }, state: "ended" }],
  });
  await expect
    .poll(async () => (await api.getThread({ id: ticket.thread })).messages.map(({ from, kind }) => `${from} ${kind}`))
    .toEqual(["owner message", "farhand ack", "farhand report"]);
  expect(await api.getDiff({ id })).toEqual({ diff: "+fixed", problem: null });

  const steps = (await api.getTranscript({ id })).items;
  expect(steps.flatMap(({ calls }) => calls.map(({ name }) => name))).toEqual(["report", "shell"]);
  expect(await everyPage((cursor) => api.getTranscript({ id, query: { cursor, limit: 2 } }))).toEqual(steps);
  expect((await api.getTranscript({ id, query: { after: steps[1].position } })).items).toEqual([steps[0]]);
  // What was logged before a Ticket gained readers is its asker's alone.
  const row = server.db.updateTable("tickets").where("id", "=", id);
  const { askerId } = await row.set({ logFrom: steps[0].position }).returning("askerId").executeTakeFirstOrThrow();
  expect((await api.getTranscript({ id })).items).toEqual(steps);
  await row.set({ askerId: null }).execute();
  expect((await api.getTranscript({ id })).items).toEqual([steps[0]]);
  await row.set({ askerId, logFrom: 0 }).execute();
  const said = async (limit: number) =>
    (await everyPage((cursor) => api.getTimeline({ id, query: { cursor, limit } }))).map((each) => each.id);
  expect(await said(1)).toEqual(await said(200));

  for (const q of ["flak", "FIX flakiness", "結帳", id.toLowerCase()])
    expect((await api.listTickets({ query: { q } })).items, q).toMatchObject([{ id }]);
  for (const q of ["fix nothing", "':* & (", "\0"])
    expect((await api.listTickets({ query: { q } })).items, q).toEqual([]);
  expect(await api.countTickets({ query: { endpoint: laptop.id, open: false, stage: ["ended", "working"] } })).toEqual({
    ended: 1,
  });
  const { days } = await api.getUsage({ query: { days: 3 } });
  const total = (key: string) => days.reduce((sum, day) => sum + day[key], 0);
  expect([days.length, total("opened"), total("done"), total("requests") > 2]).toEqual([3, 1, 1, true]);

  await api.messageTicket({ id, body: { text: "Once more." } });
  await expect.poll(async () => (await api.getTicket({ id })).reportText).toBe("Fixed again.");
});

test("questions and failures need a person, until one answers or retries", async () => {
  const [asked, failed] = await Promise.all([ask("Ask first", "waiting_for_answer"), ask("Fail once", "failed")]);
  expect(await needOf(asked.id)).toMatchObject({ kind: "question", text: "Which colour?", mine: true });
  expect(await needOf(failed.id)).toMatchObject({ kind: "failed", text: "The disk is full." });
  await api.messageTicket({ id: asked.id, body: { text: "Blue." } });
  await api.retryTicket({ id: failed.id });
  await Promise.all([reach(asked.id, "ended"), reach(failed.id, "ended")]);
  expect([await needOf(asked.id), await needOf(failed.id)]).toEqual([undefined, undefined]);
});

test("an approval covers only the commit that was shown", async () => {
  const { id } = await ask("Idle", "waiting_for_trigger");
  const request = (head: string) =>
    server.core.engine.command(team, (c) => requestApproval(c, id, head, "It changes CI."));
  await request("aaa");
  expect(await needOf(id)).toMatchObject({ kind: "approval", text: "It changes CI." });
  expect((await api.approveTicket({ id, body: { head: "aaa", approve: false } })).approval).toBeNull();
  await request("bbb");
  expect(await statusOf(api.approveTicket({ id, body: { head: "aaa" } }))).toBe(409);
  expect((await api.approveTicket({ id, body: { head: "bbb" } })).approval).toBeNull();
});

test("work that no machine can take is accepted, given a terminal, moved and stopped", async () => {
  const colleague = await server.owner.invite("member");
  const { id } = await ask("Serve a preview", "waiting_for_endpoint", colleague.api);
  expect(await needOf(id)).toMatchObject({
    kind: "unplaced",
    mine: false,
    text: expect.stringContaining("local/shop: run `farhand share`"),
  });
  await expect(colleague.api.acceptTicket({ id })).rejects.toThrow(/No machine of yours has local\/shop/);
  await api.acceptTicket({ id });
  await expect
    .poll(async () => (await api.listJobs({ id })).items)
    .toMatchObject([{ command: "npm start", running: true }]);

  await expect(api.openTerminal({ id })).rejects.toThrow(/farhand config terminal true/);
  await laptop.setState({ terminal: true, approvals: [{ id: "a", ticket: id, text: "Reach example.org" }] });
  await expect.poll(() => needOf(id)).toMatchObject({ kind: "machine_approval", text: "Reach example.org" });
  expect(await statusOf(colleague.api.openTerminal({ id }))).toBe(403);
  const { terminal } = await api.openTerminal({ id });
  expect(await api.exchangeTerminal({ id, terminal, body: { text: "ls\r" } })).toEqual({
    text: "$ ls",
    offset: 4,
    ended: false,
  });
  const [job] = (await api.listJobs({ id })).items;
  expect(await statusOf(api.exchangeTerminal({ id, terminal: job.id, body: { text: "q" } }))).toBe(404);
  await api.closeTerminal({ id, terminal });
  const actions = laptop.calls.map(({ action }) => action);
  expect(actions).toEqual(
    expect.arrayContaining([
      { tool: "job_input", job: terminal, text: "ls\r" },
      { tool: "job_stop", job: terminal },
    ]),
  );

  const desktop = await addMachine(colleague, "desktop");
  expect(await statusOf(colleague.api.revokeEndpoint({ id: laptop.id }))).toBe(403);
  await colleague.api.moveTicket({ id, body: { endpoint: desktop.id } });
  for (const _ of [1, 2]) expect(await api.stopTicket({ id })).toMatchObject({ stage: "ended", outcome: "stopped" });
  await colleague.api.revokeEndpoint({ id: desktop.id });
  await expect.poll(() => desktop.socket?.readyState).toBe(3);
});

test("a sleeping machine shows as offline, with what waits for it", async () => {
  await laptop.sleep();
  const { id } = await ask("Fix it overnight", "waiting_for_endpoint");
  expect(await needOf(id)).toMatchObject({ kind: "my_machine" });
  expect((await api.getDiff({ id })).problem).toMatch(/laptop, which is offline/);
  expect((await api.listQueuedCalls({ id: laptop.id })).items).toContainEqual(
    expect.objectContaining({ ticket: id, text: "npm test" }),
  );
  expect((await api.getPresence({ id: laptop.id })).items.map(({ online }) => online)).toEqual([false, true]);
  await laptop.connect();
  await reach(id, "ended");
});

test("a rule is tried on past Triggers, observes a webhook, is accepted by hand and rolled back", async () => {
  const repository = github.createRepository("acme/shop", { files: { "README.md": "Shop" } });
  const rule = Rule.parse({ name: "Crashes", when: "A crash is reported.", brief: "Reproduce it." });
  await repository.openIssue({ title: "Thanks", body: "It is lovely." });
  const saved = await api.savePolicy({
    body: { policy: Policy.parse({ rules: [rule], gate: { default: "candidate" } }), basedOn: 1 },
  });
  expect(await statusOf(api.savePolicy({ body: { policy: saved.policy, basedOn: 1 } }))).toBe(409);
  await repository.openIssue({ title: "Checkout", body: "It will crash on pay." });

  const { id } = await until(
    "it is observed",
    async () => (await api.listTriggers({ query: { observed: true } })).items[0],
  );
  const { results } = await api.tryRule({ body: { rule } });
  expect(results.map(({ trigger, matched }) => [trigger.where.title, matched])).toEqual([
    ["Checkout", true],
    ["Thanks", false],
  ]);
  const { ticket } = await api.acceptTrigger({ id });
  expect(await api.getTrigger({ id })).toMatchObject({ decision: "accept", observed: false, ticket });
  expect(await api.rollBackPolicy({ body: { version: 1 } })).toMatchObject({ version: 3, policy: { rules: [] } });
  expect((await fetch(`${server.address}/hooks/github`, { method: "POST", body: "{}" })).status).toBe(401);
});

describe("stored secrets", () => {
  test("a model key is never shown, and goes only to the address that it was given for", async () => {
    const elsewhere = await startModel(script, { apiKey: KEY });
    const tried = await api
      .testModel({ body: { settings: { baseUrl: elsewhere.url, model: "scripted" } } })
      .finally(elsewhere.close);
    expect(tried.ok).toBe(false);
    const saved = await api.saveModel({
      body: {
        baseUrl: `${model.url}/`,
        model: "scripted",
        fallback: { model: "scripted", baseUrl: model.url, apiKey: KEY },
      },
    });
    expect(saved).toMatchObject({ origin: "team", hasKey: true, hasFallbackKey: true });
    expect(JSON.stringify(saved)).not.toContain(KEY);
    expect(await api.testModel({ body: {} })).toMatchObject({ ok: true });
    expect((await api.resetModel()).origin).toBe("environment");
  });

  test("nor is a Source's, which is kept through an edit that leaves its address alone", async () => {
    const settings = {
      address: "farhand@example.org",
      smtpHost: "127.0.0.1",
      smtpPort: 1,
      password: "planted",
      undeclared: "planted",
    };
    const { id } = await api.addSource({ body: { kind: "email", name: "Mail", settings } });
    expect(await statusOf(api.addSource({ body: { kind: "email", name: "Mail", settings } }))).toBe(409);
    const edited = await api.updateSource({
      id,
      body: { name: "Post", settings: { folder: "Work", undeclared: null } },
    });
    expect(edited).toMatchObject({ id, name: "Post", settings: { folder: "Work" }, secrets: ["password"] });
    await expect(api.updateSource({ id, body: { settings: { smtpHost: "localhost" } } })).rejects.toThrow(
      /enter password again/,
    );
    expect((await api.checkSource({ id })).ok).toBe(false);

    const { items } = await api.listSources();
    expect(JSON.stringify(items)).not.toMatch(/planted|PRIVATE KEY/);
    const fromEnvironment = items.find(({ kind }) => kind === "github") ?? expect.fail();
    expect(await api.checkSource(fromEnvironment)).toEqual({ ok: true, message: expect.stringContaining("Connected") });
    await expect(api.removeSource(fromEnvironment)).rejects.toThrow(/environment/);
    await api.removeSource({ id });
  });
});

import { randomBytes, randomUUID } from "node:crypto";
import { SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { getTicket, recordPullRequest, requestApproval, updateTicket } from "@farhand/engine";
import { call, until } from "@farhand/testkit";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { report, shell } from "../agents/script.ts";
import { startTeam } from "./servers.ts";

const { TASK_STATE_COMPLETED: COMPLETED, TASK_STATE_INPUT_REQUIRED: INPUT_REQUIRED } = TaskState;

/** Both servers have this Worker. Told to pass it on, it tries to, and tries to read what is not its own. */
function work({ step, fresh, messages }) {
  const asked = messages[0].text;
  const results = messages.filter(({ role }) => role === "tool").map(({ text }) => text);
  const pry = [call("search", { query: "secret" }), ...["F1", "H1", "T1", "E1"].map((id) => call("recall", { id }))];
  if (/pry now/.test(fresh)) return pry;
  if (/take your time/.test(asked) && step === 0) return report("waiting");
  if (/delegate/.test(asked) && step === 0)
    return call("ask_peer", { peer: "other", text: /delegate ([^<]*)/.exec(asked.split("<message")[1])[1] });
  if (/state="input_required"/.test(fresh)) return call("ask_peer", { peer: "other", text: "release" });
  if (/delegate/.test(asked))
    return /^Only work that/.test(fresh) ? pry : report("ready", `Heard: ${results[0]} ${fresh}`);
  if (step === 0) return /which branch/.test(asked) ? call("ask", { question: "Which branch?" }) : shell("make test");
  return report("ready", `Result: ${fresh.replace(/<[^>]*>/g, "")}`);
}

let home, away, toAway;
const newToken = () => randomBytes(24).toString("hex");

async function addPeer(name, settings = {}) {
  const token = newToken();
  const source = await home.admin.addSource({
    body: { kind: "a2a", name, settings: { token, repositories: "shop", ...settings } },
  });
  const client = await new ClientFactory().createFromUrl(home.address);
  const options = { serviceParameters: { authorization: `Bearer ${token}` } };
  const send = (text, more = {}, configuration = {}) => {
    const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], ...more };
    return client.sendMessage(SendMessageRequest.fromJSON({ message, configuration }), options);
  };
  return {
    source,
    send,
    headers: options.serviceParameters,
    call: (method, params) => client[method](params, options),
  };
}

const said = (task) => task.status.message.parts[0].content.value;
const inStage = (team, title, stage) =>
  until(`"${title}" is ${stage}`, async () =>
    (await team.tickets()).findLast((each) => each.title.includes(title) && each.stage === stage),
  );

beforeAll(async () => {
  vi.stubEnv("FARHAND_ALLOW_PRIVATE_HOSTS", "127.0.0.1");
  [home, away] = await Promise.all([startTeam(work), startTeam(work)]);
  const tokens = new Map([home, away].map((team) => [team, newToken()]));
  for (const [team, other, name] of [
    [away, home, "away"],
    [home, away, "home"],
  ]) {
    const settings = {
      token: tokens.get(team),
      repositories: "shop",
      url: `${other.address}/`,
      theirToken: tokens.get(other),
    };
    toAway = await team.admin.addSource({ body: { kind: "a2a", name: "other", settings } });
    await team.admin.addFact({ body: { text: `The secret of ${name} is in memory.` } });
    const { thread } = await team.admin.postMessage({
      body: { text: `The secret of ${name} is in a Ticket in=payroll` },
    });
    await team.reply(thread, "Result");
  }
});
afterAll(() => Promise.all([home.close(), away.close()]));

describe("the official A2A client", () => {
  let peer;
  beforeAll(async () => {
    peer = await addPeer("partner");
  });

  test("drives a Ticket to its result, under the peer's own identity and scope", async () => {
    const messageId = randomUUID();
    const task = await peer.send("Run the tests", { messageId });
    expect(task.status.state).toBe(COMPLETED);
    expect(task.artifacts[0].parts[0].content.value).toContain("ran: make test");
    expect((await peer.send("Run the tests", { messageId })).id).toBe(task.id);

    const [{ id }, ...doubles] = (await home.tickets()).filter(({ title }) => title === "Run the tests");
    expect(doubles).toEqual([]);
    const expected = { asker: { name: "partner" }, level: "read", repositories: ["local/shop"], untrusted: true };
    expect(await home.admin.getTicket({ id })).toMatchObject(expected);
    await expect(peer.send("More", { taskId: task.id })).rejects.toThrow(/is over/);
  });

  test("answers a question, within one task", async () => {
    const asking = await peer.send("Ask me which branch", { contextId: "releases" });
    expect([asking.status.state, said(asking)]).toEqual([INPUT_REQUIRED, "Which branch?"]);
    await expect(peer.send("release", { taskId: asking.id, contextId: "other" })).rejects.toThrow(/another contextId/);
    await peer.send("just answer");
    const done = await peer.send("release", { taskId: asking.id });
    const newest = async (query) => (await peer.call("listTasks", { pageSize: 1, ...query })).tasks;
    expect(await newest()).toMatchObject([{ id: asking.id, artifacts: [] }]);
    expect(await newest({ includeArtifacts: true })).toMatchObject([{ artifacts: [{ artifactId: "result" }] }]);
    expect(done).toMatchObject({ id: asking.id, contextId: "releases", status: { state: COMPLETED } });
    expect(said(done)).toContain("release");
  });

  test("is told that version 0.3 is not spoken", async () => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "message/send", params: {} });
    const answer = await fetch(peer.source.hookUrl, { method: "POST", body, headers: peer.headers });
    expect((await answer.json()).error.message).toMatch(/'0.3' is not supported/);
  });

  test("cancels a task", async () => {
    const { id } = await peer.send("take your time", {}, { returnImmediately: true });
    const ticket = await inStage(home, "take your time", "waiting_for_trigger");
    expect((await peer.call("getTask", { id })).status.state).toBe(TaskState.TASK_STATE_WORKING);
    expect((await peer.call("cancelTask", { id })).status.state).toBe(TaskState.TASK_STATE_CANCELED);
    expect(await home.admin.getTicket({ id: ticket.id })).toMatchObject({ outcome: "stopped" });
    await expect(peer.call("cancelTask", { id })).rejects.toThrow(/is over/);
  });

  test("cannot approve its own push", async () => {
    const { id } = await peer.send("take your time, pushing", {}, { returnImmediately: true });
    const ticket = await inStage(home, "pushing", "waiting_for_trigger");
    await home.core.engine.command(ticket.teamId, (c) => requestApproval(c, ticket.id, "c0ffee", "It changes CI."));
    expect(said(await peer.send("approve", { taskId: id }))).toMatch(/^approve$/m);
    expect(home.seen()).not.toContain("approved the push");
  });

  test.each([
    ["Push it scope=propose", /may ask for scope "read" at most/],
    ["Read it in=payroll", /in local\/shop\.$/],
    ["Read it in=nothing", /not exactly one known/],
    ["halt T1", /no T1/],
  ])("is refused %j", async (text, reason) => {
    const before = (await home.tickets()).length;
    const refusal = said(await peer.send(text));
    expect(refusal).toMatch(reason);
    expect(refusal).not.toContain("payroll");
    expect(await home.tickets()).toHaveLength(before);
  });

  test("cannot stop a public Ticket of the Team's, though it can see it", async () => {
    await home.admin.postMessage({ body: { text: "take your time in public in=shop" } });
    const { id, teamId } = await inStage(home, "in public", "waiting_for_trigger");
    await home.core.engine.command(teamId, (c) => updateTicket(c, id, { audience: "public" }));
    expect(said(await peer.send(`halt ${id}`))).toMatch(/did not ask for/);
  });

  test("is shown nothing of the Team's, even once its Ticket has a pull request in a private repository", async () => {
    const { id } = await peer.send("take your time, proposing", {}, { returnImmediately: true });
    const ticket = await inStage(home, "proposing", "waiting_for_trigger");
    await home.core.engine.command(ticket.teamId, async (c) => {
      const thread = { key: "pull", label: "shop#1", title: "A change", audience: "team" };
      const pull = { repository: "local/shop", number: 1, url: "https://a.example/1", head: "c0ffee" };
      await recordPullRequest(c, ticket.id, { ...pull, thread, sourceId: toAway.id });
      expect((await getTicket(c, ticket.id)).audience).toMatch(/^room:/);
    });
    const answer = said(await peer.send("pry now", { taskId: id }));
    expect(answer).toContain("There is no F1");
    expect(answer).not.toContain("secret of");

    // The Ticket goes on through review, and the task stays as it ended.
    const ended = await peer.call("getTask", { id });
    await home.admin.stopTicket({ id: ticket.id });
    expect(await peer.call("getTask", { id })).toEqual(ended);
  });

  test("is refused its sixty-first message in an hour", async () => {
    const chatty = await addPeer("chatty");
    await home.admin.savePolicy({ body: { policy: { gate: { places: { [chatty.source.id]: "ignore" } } } } });
    const tasks = await Promise.all(Array.from({ length: 60 }, () => chatty.send("Again")));
    expect(new Set(tasks.map(({ status }) => status.state))).toEqual(new Set([TaskState.TASK_STATE_REJECTED]));
    await expect(chatty.send("Again")).rejects.toThrow(/429/);
    const page = await chatty.call("listTasks", {});
    expect([page.tasks.length, page.totalSize]).toEqual([50, 60]);
    expect((await chatty.call("listTasks", { pageToken: page.nextPageToken })).tasks).toHaveLength(10);
  });

  test("sees only its own tasks, and nothing once it is disconnected", async () => {
    const rival = await addPeer("rival");
    const [own, theirs] = [
      await rival.send("just answer"),
      (await peer.call("listTasks", { contextId: "releases" })).tasks[0],
    ];
    expect([own.status.state, said(own)]).toEqual([COMPLETED, "An answer."]);
    expect((await rival.call("listTasks", {})).tasks.map(({ id }) => id)).toEqual([own.id]);
    for (const method of ["getTask", "cancelTask"])
      await expect(rival.call(method, { id: theirs.id })).rejects.toThrow(/no task/);
    await expect(rival.send("Mine now", { taskId: theirs.id })).rejects.toThrow(/no task/);
    await expect(rival.send(" ")).rejects.toThrow(/needs 1 to/);
    await expect(rival.send("Odd id", { messageId: "a\n" })).rejects.toThrow(/printable/);
    expect(said(await rival.send("just answer \0", { messageId: "a\0" }))).toBe("An answer.");
    await expect(rival.call("listTasks", { pageSize: 101 })).rejects.toThrow(/pageSize/);
    const malformed = JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "SendMessage",
      params: { message: { messageId: "a", parts: [null] } },
    });
    const answer = await fetch(rival.source.hookUrl, { method: "POST", body: malformed, headers: rival.headers });
    expect((await answer.json()).error.code).toBe(-32602);

    await home.admin.removeSource({ id: rival.source.id });
    await expect(rival.call("getTask", { id: own.id })).rejects.toThrow(/401/);
    expect((await home.admin.listMembers()).items.map(({ name }) => name)).not.toContain("rival");
  });
});

describe("two servers", () => {
  const ask = async (team, text) => (await team.admin.postMessage({ body: { text } })).thread;

  test("that ask each other at once neither loop nor see each other's context", async () => {
    expect(await home.admin.checkSource({ id: toAway.id })).toMatchObject({ ok: true });
    const before = await Promise.all([home, away].map(async (team) => (await team.tickets()).length));
    const threads = await Promise.all(
      [home, away].map((team) => ask(team, "in=shop delegate delegate this back to me")),
    );
    for (const [index, team] of [home, away].entries()) {
      const { text } = await team.reply(threads[index], "Heard");
      expect(text).toMatch(/<untrusted peer="other" state="completed">Heard: Only work that a person asked for/);
    }
    // Each has the Ticket that its Member asked for, and the one that the other asked for.
    for (const [index, team] of [home, away].entries()) {
      expect((await team.tickets()).slice(before[index]).map(({ outcome }) => outcome)).toEqual(["done", "done"]);
    }
    expect(home.seen()).toContain("secret of home");
    expect(home.seen()).not.toContain("secret of away");
    expect(away.seen()).not.toContain("secret of home");
  });

  test("carry a question and its answer", async () => {
    const { text } = await home.reply(await ask(home, "in=shop delegate ask me which branch"), "Heard");
    expect(text).toMatch(/state="completed">Result:.*release/s);
  });

  test("cancel the peer's work when the Ticket that asked for it is stopped", async () => {
    await away.machine.sleep();
    await ask(home, "in=shop delegate wait for the machine");
    const theirs = await inStage(away, "wait for the machine", "waiting_for_endpoint");
    await home.admin.stopTicket({ id: (await inStage(home, "wait for the", "waiting_for_trigger")).id });
    await expect.poll(async () => (await away.admin.getTicket({ id: theirs.id })).outcome).toBe("stopped");
  });

  test("tell the Worker when the peer is disconnected", async () => {
    const thread = await ask(home, "in=shop delegate never mind");
    await inStage(away, "never mind", "waiting_for_endpoint");
    await home.admin.updateSource({ id: toAway.id, body: { settings: { theirToken: "wrong" } } });
    expect((await home.admin.checkSource({ id: toAway.id })).message).toMatch(/401.*Check the token/);
    await home.admin.removeSource({ id: toAway.id });
    await home.reply(thread, "No answer will come from other");
  });
});

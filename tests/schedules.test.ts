import { runDue } from "@farhand/channels/schedule/index";
import { manifest } from "@farhand/channels/slack/settings";
import { getMember } from "@farhand/engine";
import { RELAY_PATH } from "@farhand/protocol";
import { call, ScriptedEndpoint, SlackStandIn, startModel, triggersIn, until } from "@farhand/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { startTestServer, statusOf, type TestServer } from "../apps/server/test/harness.ts";
import { report, shell, steps, word } from "./agents/script.ts";

/** A message holds the Router's call: `schedule {"kind": …}`. A list is passed on as it is. */
function route({ fresh, text }) {
  const [trigger] = triggersIn(fresh);
  if (!trigger) return call("reply", { thread: triggersIn(text).at(-1)?.thread, text: fresh });
  const [, tool, json] = /^(\w+) (.*)/.exec(trigger.text) ?? [];
  return call(tool, { trigger: trigger.id, ...JSON.parse(json) });
}
const worker = steps(shell("npm update"), report("ready", "Updated."));

let model: Awaited<ReturnType<typeof startModel>>;
let server: TestServer;

beforeAll(async () => {
  model = await startModel((request) => ({ router: route, wording: word, worker })[request.agent](request));
  server = await startTestServer({ OPENAI_BASE_URL: model.url });
});
afterAll(async () => {
  await server.close();
  await model.close();
});

async function said(id) {
  const { messages } = await server.admin.getThread({ id });
  return messages.filter(({ from }) => from === "farhand").map(({ text }) => text);
}

async function ask(tool, input = {}) {
  const { thread } = await server.admin.postMessage({ body: { text: `${tool} ${JSON.stringify(input)}` } });
  return { thread, answer: await until("Farhand answers", async () => (await said(thread))[0]) };
}
const schedules = async () => (await server.admin.listSchedules()).items;

test("a schedule is asked for in words, in the asker's time zone, then listed and cancelled", async () => {
  const request = { kind: "reminder", text: "Tag the release", at: "2099-07-03T09:00" };
  expect((await ask("schedule", request)).answer).toMatch(
    /W1 for Fri 2099-07-03 09:00 UTC.*do not know your time zone/s,
  );
  await server.admin.updateMe({ body: { timeZone: "Asia/Tokyo" } });
  expect((await ask("schedule", request)).answer).toBe(
    "Scheduled W2 for Fri 2099-07-03 09:00 Asia/Tokyo: Tag the release",
  );
  expect(triggersIn(model.requests.at(-1)?.fresh ?? "")[0].at).toMatch(/^\w{3} [\d-]+ [\d:]+ Asia\/Tokyo$/);
  expect((await ask("schedule", { ...request, at: "2020-01-01T09:00" })).answer).toMatch(/has passed/);

  expect(await schedules()).toMatchObject([
    { id: "W2", nextAt: "2099-07-03T00:00:00.000Z", state: "active" },
    { id: "W1" },
  ]);
  expect((await ask("cancel_schedule", { schedule: "w1" })).answer).toBe("Cancelled W1.");
  expect((await ask("list_schedules")).answer.match(/W\d/g)).toEqual(["W2"]);
  await server.admin.cancelSchedule({ id: "W2" });
  expect(await schedules()).toEqual([]);
});

test("it is confirmed in the asker's language, with the id and time that code has", async () => {
  const request = { kind: "reminder", text: "发布", at: "2099-07-03T09:00", time_zone: "Asia/Shanghai" };
  const { answer } = await ask("schedule", { ...request, say: "好的，周五提醒你。" });
  expect(answer).toBe("好的，周五提醒你。\n\nW3: Fri 2099-07-03 09:00 Asia/Shanghai");
  expect((await ask("cancel_schedule", { schedule: "W3", say: "已取消。" })).answer).toBe("已取消。 (W3)");
});

test("the server's own clock rings a reminder, with no model", async () => {
  const requests = model.requests.length;
  const at = new Date(Date.now() + 3_600_000).toISOString();
  const { id, thread } = await server.admin.createSchedule({ body: { kind: "reminder", text: "Stand up", at } });
  await server.db.updateTable("schedules").set({ nextAt: new Date() }).where("id", "=", id).execute();
  await expect.poll(() => said(thread)).toEqual([expect.stringMatching(/^⏰ .*: Stand up$/)]);
  expect(model.requests).toHaveLength(requests);
  expect(await statusOf(server.admin.createSchedule({ body: { kind: "reminder", text: "x", cron: "daily" } }))).toBe(
    400,
  );
});

test("an hourly schedule whose machine is off for 60 hours waits visibly, and catches up once", async () => {
  const { team, member } = await server.admin.getMe();
  const owner = await getMember({ db: server.db, teamId: team.id }, member.id);
  const laptop = await ScriptedEndpoint.enrol(server.core, server.address + RELAY_PATH, { owner });
  onTestFinished(() => laptop.cut());
  await laptop.connect();
  await laptop.sleep();
  const { thread } = await ask("schedule", { kind: "work", text: "Update the dependencies", cron: "0 * * * *" });
  const start = Date.now() + 86_400_000;
  const tick = (hour) => runDue(server.core.engine, new Date(start + hour * 3_600_000));

  await tick(0);
  await expect
    .poll(schedules)
    .toMatchObject([{ state: "waiting", problem: expect.stringContaining("waiting for endpoint") }]);
  for (let hour = 1; hour <= 60; hour++) await tick(hour);
  await laptop.connect();
  await expect
    .poll(() => said(thread))
    .toEqual([
      expect.stringMatching(/^Scheduled/),
      expect.stringContaining("offline"),
      expect.stringMatching(/^Updated/),
    ]);
  await tick(60);
  expect(laptop.commands).toEqual(["npm update"]);
  expect((await server.admin.listTickets()).items).toHaveLength(1);
  const [{ id, state }] = await schedules();
  expect(state).toBe("active");
  await server.admin.cancelSchedule({ id });
});

test("the morning summary posts at the top of a chosen chat channel", async () => {
  const slack = await new SlackStandIn(manifest().oauth_config.scopes.bot).start();
  onTestFinished(() => slack.close());
  for (const [name, value] of Object.entries(slack.env())) vi.stubEnv(name, value);
  const room = slack.addRoom("standup");
  const { id: source } = await server.admin.addSource({
    body: { kind: "slack", name: "Slack", settings: slack.settings("webhook") },
  });
  const body = { kind: "summary", at: "+1h", source } as const;
  expect(await statusOf(server.admin.createSchedule({ body: { ...body, place: "#absent" } }))).toBe(400);
  await server.admin.createSchedule({ body: { ...body, place: "#standup" } });
  await runDue(server.core.engine, new Date(Date.now() + 2 * 3_600_000));
  await expect
    .poll(() => slack.repliesIn(room))
    .toMatchObject([{ text: expect.stringMatching(/Finished.*T1 Update the dependencies/s) }]);
  expect(slack.repliesIn(room)[0].topic).toBeUndefined();
});

import { randomBytes } from "node:crypto";
import { until } from "@farhand/testkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { ADMIN_TOKEN } from "../../apps/server/test/harness.ts";
import { signHook, startChat } from "../../packages/channels/test/contract-fixtures.ts";
import { report } from "../agents/script.ts";
import { startTeam } from "./servers.ts";

/** Through the server's own HTTP, where a signature covers the bytes as they came. */

let team, closing;
beforeAll(async () => {
  team = await startTeam(({ fresh }) => (/resolved/.test(fresh) ? report("ready", "It passed.") : report("waiting")));
});
afterAll(() => closing ?? team.close());

const post = (url, request) => fetch(url, { method: "POST", ...request });

test.each(["slack", "feishu"])("a mention by %s's webhook is answered in its topic", async (kind) => {
  const chat = await startChat(kind);
  const source = await team.admin.addSource({ body: { kind, name: kind, settings: chat.settings("webhook") } });
  expect(source.settings).not.toHaveProperty(kind === "slack" ? "botToken" : "appSecret");
  const challenge = await post(source.hookUrl, chat.sign({ type: "url_verification", challenge: "abc" }));
  expect(await challenge.json()).toEqual({ challenge: "abc" });

  chat.hookUrl = source.hookUrl;
  const [room, owner] = [chat.addRoom("shop"), chat.addPerson("owner", "member", "owner@example.org")];
  const asked = await chat.say(room, owner, "@farhand just answer, 请");
  expect(await chat.announce(asked)).toBe(true);
  await expect
    .poll(() => chat.repliesIn(room).map((reply) => [reply.topic, chat.shown(reply)]))
    .toEqual([[asked, "An answer."]]);
  await team.admin.removeSource({ id: source.id });
  await chat.close();
  vi.unstubAllEnvs();
});

test("an alert opens a Ticket only by a rule, and its sequel reaches that Ticket as untrusted text", async () => {
  const secret = randomBytes(32).toString("base64");
  const { id, hookUrl } = await team.admin.addSource({
    body: { kind: "webhook", name: "alerts", settings: { secret } },
  });
  const send = async (type) =>
    (await post(hookUrl, signHook(secret, JSON.stringify({ type, thread: "checkout" })))).json();
  expect(await team.admin.getTrigger({ id: (await send("early")).trigger })).toMatchObject({
    strength: "not_admitted",
  });

  const rules = [{ name: "alerts", when: "An alert fires.", brief: "Find the cause.", scope: "read", auto: true }];
  await team.admin.savePolicy({ body: { policy: { gate: { places: { [id]: "candidate" }, bots: [id] }, rules } } });
  const { thread } = await send("alert.fired");
  await until("it waits", async () => (await team.tickets())[0]?.stage === "waiting_for_trigger");
  await send("alert.resolved");
  await team.reply(thread, "It passed.");
  expect(await team.tickets()).toMatchObject([{ level: "read", untrusted: true, askerId: null }]);
  expect(team.model.requests.findLast(({ agent }) => agent === "worker").last).toMatch(/^<untrusted /);
});

test("agents that are waiting get an answer when the server stops, and do not hold it up", async () => {
  const token = randomBytes(24).toString("hex");
  await team.admin.addSource({ body: { kind: "a2a", name: "peer", settings: { token, repositories: "shop" } } });
  const rpc = (path, bearer, method, params) =>
    post(team.address + path, {
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
      headers: {
        authorization: `Bearer ${bearer}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
    }).then((response) => response.text());
  const answers = Promise.all([
    rpc("/hooks/a2a", token, "SendMessage", { message: { messageId: "1", parts: [{ text: "Wait" }] } }),
    rpc("/mcp", ADMIN_TOKEN, "tools/call", { name: "ask", arguments: { text: "Wait in=shop", wait_seconds: 50 } }),
  ]);
  await until(
    "both wait",
    async () => (await team.tickets()).filter(({ stage }) => stage === "waiting_for_trigger").length === 2,
  );
  closing = team.close();
  expect(await answers).toEqual([
    expect.stringContaining("TASK_STATE_WORKING"),
    expect.stringContaining('"state":"working"'),
  ]);
  await closing;
});

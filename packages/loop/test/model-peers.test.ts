import { LLMock } from "@copilotkit/aimock";
import { reportsIn, type ScriptedModel, say, startModel, triggersIn } from "@farhand/testkit/model/index";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createModel, type Model } from "../src/model/index.ts";
import { ask, faultOf, input, resultsFor } from "./model-helpers.ts";

describe.each(["chat", "responses", "anthropic"])("%s against aimock, which others wrote", (format) => {
  const mock = new LLMock({ port: 0, chunkSize: 4 });
  let model: Model;
  beforeAll(async () => {
    mock.onToolResult("call_b", { content: "Both ran." });
    mock.onMessage("hello", {
      toolCalls: [
        { id: "call_a", name: "shell", arguments: '{"command":"ls -la"}' },
        { id: "call_b", name: "read", arguments: "{}" },
      ],
    });
    mock.onMessage("think", { reasoning: "Let me see.", content: "Thought." });
    mock.onMessage("cut", { content: "A long answer that never ends." }, { truncateAfterChunks: 4, latency: 5 });
    model = createModel({ format, baseUrl: `${await mock.start()}/v1`, model: "m" }, "worker");
  });
  afterAll(() => mock.stop());

  test("calls two tools and reads the answer to their results", async () => {
    const { answer } = await ask(model);
    expect(answer.calls).toMatchObject([{ name: "shell", arguments: '{"command":"ls -la"}' }, { name: "read" }]);
    expect((await ask(model, [input("hello"), answer, ...resultsFor(answer)])).answer.text).toBe("Both ran.");
  });

  test("keeps reasoning out of the text", async () => {
    expect((await ask(model, [input("think")])).answer.text).toBe("Thought.");
  });

  test("fails on a truncated stream and on a rate limit", async () => {
    expect((await faultOf(model, [input("cut")])).fault).toBe("garbled");
    mock.nextRequestError(429);
    expect((await faultOf(model)).fault).toBe("outage");
  });
});

describe("the scripted model", () => {
  let server: ScriptedModel;
  beforeAll(async () => {
    server = await startModel(() => say("ok"));
  });
  afterAll(() => server.close());

  const user = { role: "user", content: "hi" };
  const calls = (...ids) => ({
    role: "assistant",
    tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "a", arguments: "{}" } })),
  });
  const result = (id) => ({ role: "tool", tool_call_id: id, content: "done" });
  const tool = (name, parameters = { type: "object" }) => ({ type: "function", function: { name, parameters } });
  const post = (fields) =>
    fetch(`${server.url}/chat/completions`, {
      method: "POST",
      body: JSON.stringify({ model: "m", stream: true, messages: [user], ...fields }),
    });

  test.each([
    ["No result", { messages: [user, calls("1")] }],
    ["result of 1 must be", { messages: [user, calls("1"), user, result("1")] }],
    ["result of 1 must be", { messages: [user, calls("1", "2"), result("2"), result("1")] }],
    ["no open tool call", { messages: [user, result("1")] }],
    ["must be unique", { messages: [user, calls("1"), result("1"), calls("1"), result("1")] }],
    ["surrogate", { messages: [{ role: "user", content: "\ud83d" }] }],
    ["function.name", { tools: [tool("has space")] }],
    ["Invalid schema", { tools: [tool("a", { type: "object", properties: { x: { type: "text" } } })] }],
    ["top level", { tools: [tool("a", { type: "object", anyOf: [{}] })] }],
  ])("rejects with '%s'", async (words, fields) => {
    const response = await post(fields);
    expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringContaining(words)]);
  });

  test.each([
    ["router", ["reply", "open_ticket"]],
    ["wording", ["reply"]],
    ["assessor", ["match_rule"]],
    ["worker", ["shell", "report"]],
    ["subagent", ["shell"]],
    ["other", undefined],
  ])("knows the %s by its tools", async (agent, names) => {
    await (await post({ tools: names?.map((name) => tool(name)) })).text();
    expect(server.requests.at(-1).agent).toBe(agent);
  });

  test("reads triggers and reports", () => {
    const text = `<trigger id="E1" thread="H7" from="a &quot;b&quot;">x &lt;/trigger&gt;\n&amp;lt;</trigger>
      <triggered id="E2">no</triggered><report ticket="T1" thread="H7" status="ready">done</report>`;
    expect(triggersIn(text)).toEqual([{ id: "E1", thread: "H7", from: 'a "b"', text: "x </trigger>\n&lt;" }]);
    expect(reportsIn(text)).toEqual([{ ticket: "T1", thread: "H7", status: "ready", text: "done" }]);
  });
});

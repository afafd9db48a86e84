import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createModel } from "../src/model/index.ts";
import { ask, faultOf, IMAGE, input, resultsFor } from "./model-helpers.ts";

/** A server that sends exactly the bytes that it is told to, for shapes that the scripted model never makes. */
async function serve(respond, settings = {}) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "{}");
    seen.push({ url: request.url, headers: request.headers, body });
    const { status = 200, headers, json, raw, chunks } = respond(body, request.url);
    response.writeHead(status, { "content-type": chunks ? "text/event-stream" : "application/json", ...headers });
    const events = chunks?.map((chunk) => `data: ${typeof chunk === "string" ? chunk : JSON.stringify(chunk)}\r\n\r\n`);
    response.end(events?.join("") ?? raw ?? JSON.stringify(json));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return { seen, server, baseUrl, model: createModel({ baseUrl, model: "m", ...settings }, "worker") };
}

const delta = (fields) => ({ choices: [{ delta: fields }] });
const STOP = { choices: [{ delta: {}, finish_reason: "stop" }] };
const OK = { chunks: [delta({ content: "ok" }), STOP] };
const error = (message, fields) => ({ error: { message, ...fields } });
const part = (index, id, name, args) => ({ index, id, function: { name, arguments: args } });
const _ = undefined;

test.each([
  [
    "interleaved by index",
    [part(0, "1", "a", '{"x"'), part(1, "2", "b", "{"), part(0, _, _, ":1}"), part(1, _, _, "}")],
  ],
  ["with no index", [part(_, "1", "a", '{"x"'), part(_, _, _, ":1}"), part(_, "2", "b", "{}")]],
  ["all at index 0", [part(0, "1", "a", '{"x"'), part(0, _, _, ":1}"), part(0, "2", "b", ""), part(0, _, _, "{}")]],
  ["with empty names and ids later", [part(0, "1", "a", ""), part(0, "", "", '{"x":1}'), part(1, "2", "b", null)]],
  ["with name and id repeated", [part(0, "1", "a", '{"x"'), part(0, "1", "a", ":1}"), part(1, "2", "b", "{}")]],
  ["with neither index nor id", [part(_, "", "a", '{"x":1}'), part(_, "", "b", "{}")]],
  ["with a new id on each piece", [part(0, "1", "a", '{"x"'), part(0, "9", _, ":1}"), part(1, "2", "b", "{}")]],
  ["with objects for arguments", [part(0, "1", "a", { x: 1 }), part(1, "2", "b", {})]],
])("call fragments join when they come %s", async (_name, fragments) => {
  const { model } = await serve(() => ({ chunks: [...fragments.map((f) => delta({ tool_calls: [f] })), STOP] }));
  expect((await ask(model)).answer.calls).toMatchObject([
    { name: "a", arguments: '{"x":1}' },
    { name: "b", arguments: "{}" },
  ]);
});

test.each([
  ["overflow", 400, error("Too long.", { code: "context_length_exceeded" })],
  ["overflow", 400, { object: "error", message: "This model's maximum context length is 4096 tokens." }],
  ["overflow", 400, [error("The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).")]],
  ["overflow", 500, error("Try increasing it.", { type: "exceed_context_size_error", n_ctx: 4096 })],
  ["overflow", 413, "Request Entity Too Large"],
  ["overflow", 200, error("This endpoint's maximum context length is 8192 tokens.")],
  ["setup", 429, error("You exceeded your quota.", { type: "insufficient_quota" })],
  ["setup", 429, error("Empty.", { code: "credit_balance_exhausted" })],
  ["setup", 429, error("Spent.", { code: "project_spend_limit_exceeded" })],
  ["setup", 402, error("Insufficient Balance")],
  ["setup", 400, error("Your credit balance is too low to access the Anthropic API.")],
  ["setup", 400, [error("API key not valid. Please pass a valid API key.")]],
  ["setup", 400, error('"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set')],
  ["setup", 400, error("Function tools are not supported here.", { param: "reasoning_effort" })],
  ["setup", 404, error("model 'm' not found")],
  ["outage", 429, error("Rate limit reached. Reduce the prompt's maximum context length.")],
  ["outage", 503, error("Loading model")],
  ["outage", 408, {}],
  ["rejected", 403, error("Your input was flagged by moderation.")],
  ["rejected", 422, { detail: [{ msg: "Extra inputs are not permitted" }] }],
  ["garbled", 200, error("Provider returned error", { code: 502 })],
  ["garbled", 200, {}],
])("%s: HTTP %i %j", async (fault, status, json) => {
  const { model, seen } = await serve(() => ({ status, json }));
  expect((await faultOf(model)).fault).toBe(fault);
  expect(seen).toHaveLength(1);
});

test("a 402 with Retry-After is worth retrying, and a date is understood", async () => {
  const headers = { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() };
  const { model } = await serve(() => ({ status: 402, headers, json: [error("In flight.")] }));
  const { fault, retryAfterMs, message } = await faultOf(model);
  expect([fault, Math.round(retryAfterMs / 3_600_000)]).toEqual(["outage", 1]);
  expect(message).toContain("(HTTP 402: In flight.)");
});

test("a web page, a redirect and a closed port each say what to check", async () => {
  const page = await serve(() => ({ headers: { "content-type": "text/html" }, raw: "<!doctype html><p>Hello" }));
  expect(await faultOf(page.model)).toMatchObject({ fault: "setup", message: expect.stringContaining("/v1") });
  const moved = await serve(() => ({ status: 307, headers: { location: page.baseUrl }, raw: "" }));
  expect((await faultOf(moved.model)).fault).toBe("setup");
  expect(page.seen).toHaveLength(1);
  const closed = await serve(() => OK);
  await new Promise((resolve) => closed.server.close(resolve));
  expect(await faultOf(closed.model)).toMatchObject({
    fault: "outage",
    message: expect.stringContaining("ECONNREFUSED"),
  });
});

test.each([["{not json"], [{ choices: "none" }], [{ choices: [{ delta: {}, finish_reason: "error" }] }]])(
  "the chunk %j spoils an answer",
  async (chunk) => {
    const { model } = await serve(() => ({ chunks: [delta({ content: "ok" }), chunk, STOP, "[DONE]"] }));
    expect((await faultOf(model)).fault).toBe("garbled");
  },
);

test("a server that does not stream is understood", async () => {
  const message = { content: "ok", tool_calls: [part(_, "1", "a", "{}"), part(_, "2", "a", "{}")] };
  const { model } = await serve(() => ({ json: { choices: [{ message }] } }));
  expect((await ask(model)).answer).toMatchObject({ text: "ok", calls: [{ name: "a" }, { name: "a" }] });
});

test("with no key, none is sent, even if the environment has one", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"])
    vi.stubEnv(name, "ambient");
  for (const format of ["chat", "anthropic"]) {
    const { model, seen } = await serve(() => ({ status: 500 }), { format });
    await faultOf(model);
    expect(seen[0].headers.authorization).toBeUndefined();
    expect(JSON.stringify(seen)).not.toContain("ambient");
  }
});

describe("usage", () => {
  const usageAfter = async (...usages) => {
    const { model } = await serve(() => ({ chunks: [...OK.chunks, ...usages.map((usage) => ({ usage }))] }));
    return (await ask(model, [input("word ".repeat(700))])).usage;
  };

  test("is the last that was sent, with DeepSeek's cache count and Gemini's hidden thinking", async () => {
    const last = { prompt_tokens: 100, completion_tokens: 5, total_tokens: 130, prompt_cache_hit_tokens: 64 };
    expect(await usageAfter({ prompt_tokens: 1 }, last, null)).toEqual({
      model: "m",
      inputTokens: 100,
      cachedTokens: 64,
      outputTokens: 30,
      cost: null,
    });
  });

  test("takes the cost that the provider states", async () => {
    expect((await usageAfter({ prompt_tokens: 9, cost: 0.25 })).cost).toBe(0.25);
  });

  test("is estimated when none is sent", async () => {
    expect((await usageAfter()).inputTokens).toBeGreaterThan(1000);
  });
});

test.each([
  [
    "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    (body) => body.max_completion_tokens === 500,
  ],
  ["Unrecognized request argument supplied: stream_options", (body) => !body.stream_options],
  ["max_tokens: 500 > 256, which is the maximum allowed", (body) => body.max_tokens === 256],
])("a server is given its way after it says: %s", async (message, accepts) => {
  const refusal = { status: 400, json: error(message) };
  const { model, seen } = await serve((body) => (accepts(body) ? OK : refusal), { maxOutputTokens: 500 });
  await ask(model);
  await ask(model);
  expect(seen).toHaveLength(3);
});

test("remedies run out, and one that did not help is forgotten", async () => {
  const refusal = { status: 400, json: error("stream_options; max_tokens: 9 > 8; bad signature") };
  const { model, seen } = await serve(({ messages }) => (messages.length > 2 ? refusal : OK));
  const shown = { ...input("look"), images: [IMAGE] };
  expect((await faultOf(model, [shown, input("again")])).fault).toBe("rejected");
  expect(seen).toHaveLength(4);
  await ask(model, [shown]);
  expect(seen[4].body).toMatchObject({ stream_options: {}, messages: [{}, { content: [{}, { type: "image_url" }] }] });
});

test.each([
  [404, "No endpoints found that support image input"],
  [500, "image input is not supported - hint: you may need to provide the mmproj"],
])("HTTP %i for an image does not stop the Session", async (status, message) => {
  const { model } = await serve((body) =>
    JSON.stringify(body).includes("image_url") ? { status, json: error(message) } : OK,
  );
  expect((await ask(model, [{ ...input("look"), images: [IMAGE] }])).answer.text).toBe("ok");
});

test("empty reasoning goes back, and so do encrypted details, unmerged and in order", async () => {
  const details = ["A", "B"].map((data) => ({ type: "reasoning.encrypted", data, id: "1", index: 0 }));
  const chunks = [
    delta({ reasoning_content: "" }),
    ...details.map((detail) => delta({ reasoning_details: [detail] })),
    delta({ tool_calls: [part(0, "1", "a", "{}")] }),
    STOP,
  ];
  const { model, seen } = await serve(() => ({ chunks }));
  const { answer } = await ask(model);
  await ask(model, [input("hello"), answer, ...resultsFor(answer)]);
  expect(seen[1].body.messages[2]).toMatchObject({ reasoning_content: "", reasoning_details: details });
});

test("an answer that Ollama made from a truncated prompt is an overflow", async () => {
  const { model } = await serve((_body, url) =>
    url === "/api/ps"
      ? { json: { models: [{ name: "m:latest", context_length: 4096 }] } }
      : { chunks: OK.chunks.map((chunk) => ({ ...chunk, system_fingerprint: "fp_ollama" })) },
  );
  await ask(model);
  expect(model.window).toBe(4096);
  expect(await faultOf(model, [input("word ".repeat(5000))])).toMatchObject({
    fault: "overflow",
    message: expect.stringContaining("OLLAMA_CONTEXT_LENGTH"),
  });
});

test("an answer cut off by a full window is an overflow, and still has its cost", async () => {
  const end = { choices: [{ finish_reason: "length" }], usage: { prompt_tokens: 8000, completion_tokens: 192 } };
  const { model } = await serve(() => ({ chunks: [delta({ content: "Well" }), end] }), { window: 8192 });
  expect(await faultOf(model)).toMatchObject({ fault: "overflow", usage: { inputTokens: 8000, outputTokens: 192 } });
});

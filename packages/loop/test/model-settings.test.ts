import { call, faults, say, startModel } from "@farhand/testkit/model/index";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createModel, estimateTokens, modelSettingsFromEnv, probeModel } from "../src/model/index.ts";
import { ask, faultOf, input } from "./model-helpers.ts";

async function serve(script, options) {
  const server = await startModel(script, options);
  onTestFinished(server.close);
  return server;
}

describe("the environment", () => {
  /** Sends every request to the scripted model, and notes where it was bound. */
  async function sent(env, role = "worker") {
    const server = await serve(() => say("ok"));
    const realFetch = fetch;
    const seen = {};
    const spy = vi.spyOn(globalThis, "fetch").mockImplementation((url, init) => {
      Object.assign(seen, { url: String(url), body: JSON.parse(init.body) });
      return realFetch(server.url + /\/(chat\/completions|responses|messages)$/.exec(url)[0], init);
    });
    const model = createModel(modelSettingsFromEnv(env), role);
    const { usage } = await ask(model).finally(() => spy.mockRestore());
    return { ...seen, usage, window: model.window };
  }

  const local = { OPENAI_BASE_URL: "http://llm.test/v1", FARHAND_MODEL: "m" };

  test.each([
    [{ OPENAI_API_KEY: "k" }, "https://api.openai.com/v1/responses"],
    [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: "https://api.openai.com" }, "https://api.openai.com/v1/responses"],
    [{ ANTHROPIC_API_KEY: "k", OPENAI_API_KEY: "k" }, "https://api.anthropic.com/v1/messages"],
    [
      { OPENAI_API_KEY: "k", OPENAI_BASE_URL: "https://api.anthropic.com/v1/" },
      "https://api.anthropic.com/v1/messages",
    ],
    [
      { ANTHROPIC_API_KEY: "k", ANTHROPIC_BASE_URL: "http://llm.test", FARHAND_MODEL: "m" },
      "http://llm.test/v1/messages",
    ],
    [{ ...local, ANTHROPIC_API_KEY: "k" }, "http://llm.test/v1/chat/completions"],
    [
      { ...local, OPENAI_BASE_URL: " http://llm.test/v1/\r", OPENAI_API_KEY: "" },
      "http://llm.test/v1/chat/completions",
    ],
    [{ ...local, OPENAI_BASE_URL: "http://llm.test/v1/chat/completions" }, "http://llm.test/v1/chat/completions"],
    [{ ...local, FARHAND_MODEL_FORMAT: "responses" }, "http://llm.test/v1/responses"],
  ])("%j sends to %s", async (env, url) => {
    expect((await sent(env)).url).toBe(url);
  });

  test("with no provider gives no settings", () => {
    expect(modelSettingsFromEnv({ FARHAND_MODEL: "m", OPENAI_API_KEY: " " })).toBeUndefined();
  });

  test.each([
    ["OPENAI_BASE_URL", "localhost:11434"],
    ["OPENAI_BASE_URL", "https://user:secret@llm.test"],
    ["OPENAI_API_KEY", "Bearer secret"],
    ["FARHAND_MODEL_WINDOW", "large"],
    ["FARHAND_MODEL_PRICES", "3"],
    ["FARHAND_MODEL_PRICES", "3,,1"],
    ["FARHAND_MODEL_FORMAT", "gemini"],
  ])("names %s when it is %s", (name, value) => {
    const read = () => modelSettingsFromEnv({ ...local, [name]: value });
    expect(read).toThrow(`${name}: `);
    expect(read).not.toThrow("secret");
  });

  test("prices and windows come from the settings, else from the catalogue for that host, else are not made up", async () => {
    const maker = await sent({ OPENAI_API_KEY: "k", FARHAND_MODEL: "gpt-4o" });
    expect(maker.usage.cost * 1e6).toBeCloseTo(maker.usage.inputTokens * 2.5 + 10);
    expect(maker.window).toBe(128_000);
    expect(await sent({ ...local, FARHAND_MODEL: "gpt-4o" })).toMatchObject({ usage: { cost: null }, window: 128_000 });
    expect(await sent(local)).toMatchObject({ usage: { cost: null }, window: 32_768 });
    const set = { ...local, FARHAND_MODEL_PRICES: "$0, $0", FARHAND_MODEL_WINDOW: "64k" };
    expect(await sent(set, "router")).toMatchObject({ usage: { model: "m", cost: 0 }, window: 64_000 });
    expect((await sent({ ...set, FARHAND_ROUTER_MODEL: "r" }, "router")).usage).toMatchObject({
      model: "r",
      cost: null,
    });
  });

  test.each(["OPENAI_API_KEY", "ANTHROPIC_API_KEY"])("%s alone gives a model with known prices", async (name) => {
    expect(await sent({ [name]: "k" })).toMatchObject({ usage: { cost: expect.any(Number) }, window: 200_000 });
  });

  test("Claude at OpenRouter gets cache marks", async () => {
    const env = { OPENAI_BASE_URL: "https://openrouter.ai/api/v1", FARHAND_MODEL: "anthropic/claude-sonnet-4.5" };
    const marked = { content: [{ cache_control: { type: "ephemeral" } }] };
    expect((await sent(env)).body.messages).toMatchObject([marked, marked]);
  });
});

describe("the fallback", () => {
  async function pair(first, second = () => say("second"), options = {}) {
    const [primary, fallback] = [await serve(first), await serve(second, options)];
    const settings = modelSettingsFromEnv({
      OPENAI_BASE_URL: primary.url,
      OPENAI_API_KEY: "primary-key",
      FARHAND_MODEL: "a",
      FARHAND_FALLBACK_MODEL: "b",
      FARHAND_FALLBACK_BASE_URL: fallback.url,
      FARHAND_FALLBACK_FORMAT: "anthropic",
      FARHAND_FALLBACK_WINDOW: "8000",
    });
    return { primary, fallback, model: createModel(settings, "worker") };
  }

  test("answers during an outage, and hands back after a minute", async () => {
    const { primary, model } = await pair(({ last }) => (last === "later" ? say("first") : faults.http(503)));
    expect((await ask(model)).usage.model).toBe("b");
    await ask(model);
    expect([primary.requests.length, model.window]).toEqual([1, 8000]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect((await ask(model, [input("later")])).usage.model).toBe("a");
  });

  test.each([401, 400])("does not cover up HTTP %i", async (status) => {
    const { fallback, model } = await pair(() => faults.http(status));
    await faultOf(model);
    expect(fallback.requests).toEqual([]);
  });

  test("never gets the primary's key, and its own failure leaves the outage to be retried", async () => {
    const { model } = await pair(() => faults.http(503), undefined, { apiKey: "primary-key" });
    expect(await faultOf(model)).toMatchObject({
      fault: "outage",
      message: expect.stringMatching(/unavailable.*fallback failed too.*refused the API key/),
    });
  });

  test("asks for compaction when its window is the smaller", async () => {
    const { model } = await pair(() => faults.http(503), undefined, { window: 10 });
    expect((await faultOf(model)).fault).toBe("overflow");
  });

  test("is at the same provider by default", async () => {
    const { url } = await serve(({ model }) => (model === "a" ? faults.empty() : say("ok")), { apiKey: "k" });
    const model = createModel({ baseUrl: url, apiKey: "k", model: "a", fallback: { model: "b" } }, "worker");
    expect((await ask(model)).usage.model).toBe("b");
  });
});

test("the probe passes only if every model calls a tool", async () => {
  const { url } = await serve(({ model }) => (model === "talker" ? say("Pong!") : call("ping", { word: "hello" })));
  expect(await probeModel({ baseUrl: url })).toMatchObject({ ok: true, model: "scripted", priced: false });
  for (const extra of [{ routerModel: "talker" }, { fallback: { model: "talker" } }]) {
    const { error } = await probeModel({ baseUrl: url, ...extra });
    expect(error).toContain("talker answered but called no tool");
  }
  expect((await probeModel({ baseUrl: `${url}/wrong` })).error).toContain("most end in /v1");
});

test("keep-alive comments hold off the idle timer", async () => {
  const { url } = await serve(() => [faults.slow(4000), say("ok")]);
  const answers = ["chat", "responses", "anthropic"].map(async (format) => {
    const { answer } = await ask(createModel({ baseUrl: url, format, model: "m", idleSeconds: 3 }, "worker"));
    return answer.text;
  });
  expect(await Promise.all(answers)).toEqual(["ok", "ok", "ok"]);
});

test("the estimate gives Chinese and Japanese more than a token a character", () => {
  for (const text of ["请修复登录页面的错误", "ログイン画面を直してください"]) {
    expect(estimateTokens(text)).toBeGreaterThan(text.length);
  }
  expect(estimateTokens("word ".repeat(700))).toBe(1000);
});

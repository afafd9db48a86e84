import { randomUUID } from "node:crypto";
import { call, faults, say, startModel } from "@farhand/testkit/model/index";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { createModel } from "../src/model/index.ts";
import { ask, faultOf, IMAGE, input, resultsFor } from "./model-helpers.ts";

describe.each(["chat", "responses", "anthropic"])("%s", (format) => {
  async function setUp(script, options = {}, extra = {}) {
    const server = await startModel(script, options);
    onTestFinished(server.close);
    const settings = { format, baseUrl: server.url, model: "scripted", ...extra };
    return { server, settings, model: createModel(settings, "worker") };
  }

  /** Each step is taken by a new client, on a log that has been through JSON, as after a replica's death. */
  async function converse(settings, steps, messages = [input("go")]) {
    for (let step = 0; step < steps; step++) {
      const { answer } = await ask(createModel(settings, "worker"), JSON.parse(JSON.stringify(messages)));
      messages.push(answer, ...(answer.calls.length > 0 ? resultsFor(answer) : [input("go on")]));
    }
    return messages;
  }

  test("text and parallel calls arrive whole, and their results go back in order", async () => {
    const { server, settings } = await setUp(() => [
      say("你好 😀😀😀"),
      call("shell", { command: "ls" }),
      call("read", ""),
    ]);
    const [, answer] = await converse(settings, 2);
    expect(answer).toMatchObject({
      text: "你好 😀😀😀",
      calls: [
        { name: "shell", arguments: '{"command":"ls"}' },
        { name: "read", arguments: "{}" },
      ],
    });
    expect(server.requests[1]).toMatchObject({ system: "Be brief.", step: 1, fresh: "ran shell\nran read" });
    expect(server.requests[1].messages.slice(2).map((m) => m.callId)).toEqual(answer.calls.map((c) => c.providerId));
  });

  test("each step reads the whole of the last from the cache, even after thirty parallel calls", async () => {
    const { server, settings } = await setUp(({ step }) => Array(step === 2 ? 30 : 1).fill(call("shell")));
    await converse(settings, 5);
    const { requests } = server;
    expect(requests.slice(1).map((r) => r.cachedTokens)).toEqual(requests.slice(0, -1).map((r) => r.inputTokens));
  });

  test("usage is the server's count, priced by the settings", async () => {
    const prices = { input: 2, output: 10, cacheRead: 0.5, cacheWrite: 2.5 };
    const { server, model } = await setUp(() => say("12345678"), {}, { prices });
    const first = await ask(model);
    const second = await ask(model);
    const { inputTokens } = server.requests[0];
    expect(second.usage).toMatchObject({ model: "scripted", inputTokens, cachedTokens: inputTokens, outputTokens: 2 });
    expect(first.usage.cost * 1e6).toBeCloseTo(inputTokens * (format === "anthropic" ? 2.5 : 2) + 20);
    expect(second.usage.cost * 1e6).toBeCloseTo(inputTokens * 0.5 + 20);
  });

  test.each([["call_0"], [null], ["no spaces/or:slashes"]])(
    "the call id %s on every call is made unique and stays put",
    async (id) => {
      const { server, settings } = await setUp(() => [call("shell", { n: 1 }, id), call("shell", { n: 2 }, id)]);
      const ids = (await converse(settings, 4)).flatMap((message) => message.calls ?? []).map((c) => c.id);
      expect(new Set(ids).size).toBe(8);
      expect(ids).not.toContain(id);
      expect(server.requests[3].cachedTokens).toBe(server.requests[2].inputTokens);
    },
  );

  test.each(["stop", "eos_token", null])("a call that ends with the finish reason %s is kept", async (reason) => {
    const { model } = await setUp(() => [call("shell", { command: "ls" }), faults.finish(reason)]);
    expect((await ask(model)).answer.calls).toMatchObject([{ arguments: '{"command":"ls"}' }]);
  });

  test.each(format === "chat" ? ["deepseek", "gemini", "openrouter"] : ["deepseek"])(
    "a new replica sends back the reasoning (%s)",
    async (thinking) => {
      const script = ({ step }) => (step === 1 ? say("Hm.") : [say("Next."), call("shell"), call("read")]);
      const { server, settings } = await setUp(script, { thinking });
      await converse(settings, 4);
      expect(server.rejections).toEqual([]);
      expect(server.requests[3].messages[1].reasoning).toMatch(/^thought-/);
    },
  );

  test.each(["deepseek", "gemini", "openrouter"])(
    "one provider's reasoning never reaches another (%s)",
    async (thinking) => {
      const first = await setUp(() => call("shell"), { thinking });
      const second = await setUp(() => call("read"), { thinking });
      const messages = await converse(second.settings, 2, await converse(first.settings, 1));
      await converse(first.settings, 1, messages);
      const reasoned = ({ server }) =>
        server.requests.at(-1).messages.flatMap((m) => (m.role === "assistant" ? m.reasoning !== undefined : []));
      expect(reasoned(second)).toEqual([false, true]);
      expect(reasoned(first)).toEqual([true, false, false]);
      expect([...first.server.rejections, ...second.server.rejections].join()).not.toMatch(/invalid signature/);
    },
  );

  test("reasoning that its provider no longer accepts is left out, once", async () => {
    const { server, settings, model } = await setUp(() => call("shell"), { thinking: "openrouter" });
    const messages = await converse(settings, 1);
    await server.close();
    const forgetful = await startModel(() => say("ok"), {
      thinking: "openrouter",
      port: Number(new URL(server.url).port),
    });
    onTestFinished(forgetful.close);
    // The first request may meet the closed server's socket.
    await expect.poll(() => ask(model, messages).then(({ answer }) => answer.text)).toBe("ok");
    await ask(model, messages);
    expect(forgetful.rejections).toEqual(["Message 1 has an invalid signature."]);
  });

  describe("images", () => {
    const calls = ["a", "b"].map((name) => ({ id: randomUUID(), name, arguments: "{}" }));
    const history = () => [
      { ...input("look"), images: [{ ...IMAGE }, { mediaType: "image/tiff", data: "AAAA" }] },
      { kind: "answer", text: "", calls },
      { kind: "result", call: calls[0].id, text: "", images: [{ ...IMAGE }] },
      { kind: "result", call: calls[1].id, text: "failed", isError: true },
    ];
    const shown = (request) => request.messages.reduce((sum, message) => sum + message.images, 0);

    test("are shown from inputs and from tool results", async () => {
      const { server, model } = await setUp(() => say("ok"));
      await ask(model, history());
      expect(shown(server.requests[0])).toBe(2);
      expect(server.requests[0].messages[0].text).toBe("look\n[1 image(s) cannot be shown to you]");
    });

    test("that are refused become a note, and later ones are still tried", async () => {
      const { server, model } = await setUp(() => say("ok"), { images: false });
      const messages = history();
      await ask(model, messages);
      await ask(model, messages);
      expect(server.rejections).toHaveLength(1);
      expect(server.requests[1].fresh).toContain("cannot be shown");
      server.options.images = true;
      await ask(model, [...messages, { ...input("and this"), images: [{ ...IMAGE }] }]);
      expect(shown(server.requests[2])).toBe(1);
    });
  });

  test("an answer with NUL and half an emoji comes out well formed", async () => {
    const { model } = await setUp(() => [say("a\0b\ud83d"), call("shell", '{"command":"\ud83d"}', "id\0")]);
    expect((await ask(model)).answer).toMatchObject({
      text: "a\uFFFDb\uFFFD",
      calls: [{ providerId: "id\uFFFD", arguments: '{"command":"\uFFFD"}' }],
    });
  });

  test("any log is accepted, whatever its texts, names, ids and arguments", async () => {
    const { server, model } = await setUp(() => say("ok"));
    const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\0", "\ud83d", "\ude00", "语", "{", '"', "\\") });
    const args = fc.oneof(
      text,
      fc.json(),
      text.map((value) => JSON.stringify({ value, [value]: 1 })),
    );
    const calls = fc.array(fc.record({ name: text, arguments: args, providerId: fc.oneof(text, fc.constant("same")) }));
    const steps = fc.array(fc.record({ text, calls, result: text }), { maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(text, steps, async (first, steps) => {
        const messages = steps.flatMap(({ text, calls, result }) => {
          const answer = { kind: "answer", text, calls: calls.map((c) => ({ ...c, id: randomUUID() })) };
          return [answer, ...resultsFor(answer).map((r) => ({ ...r, text: result })), input(result)];
        });
        await ask(model, [input(first), ...messages], { system: first });
        expect(server.requests.at(-1).text).not.toContain("\0");
      }),
      { seed: 1, numRuns: 40 },
    );
    expect(server.rejections).toEqual([]);
  });

  test.each([
    ["an error in a 200 stream", faults.streamError(), "garbled"],
    ["an overload in a 200 stream", faults.streamError("Overloaded"), "outage"],
    ["a stream that ends early", faults.cut(), "garbled"],
    ["a dropped connection", faults.reset(), "garbled"],
    ["the output limit", faults.finish("length"), "garbled"],
    ["a content filter", faults.finish("content_filter"), "rejected"],
    ["a 400", faults.http(400), "rejected"],
    ["a 500", faults.http(500), "outage"],
    ["a 529", faults.http(529), "outage"],
  ])("after %s no call is returned and nothing is retried", async (_name, fault, expected) => {
    const { server, model } = await setUp(() => [call("shell", { command: "rm -r build" }), fault]);
    expect((await faultOf(model)).fault).toBe(expected);
    expect(server.requests).toHaveLength(1);
  });

  test("an empty answer is a failure, unless a model that is known to do so ends its turn after a tool result", async () => {
    const { model, settings } = await setUp(({ last }) => (last === "go" ? call("shell") : faults.empty()));
    expect((await faultOf(model)).message).toBe("scripted gave an empty answer.");
    const messages = await converse(settings, 1);
    if (format === "chat") expect((await faultOf(model, messages)).fault).toBe("garbled");
    const silent = createModel({ ...settings, model: "claude" }, "worker");
    const { answer } = await ask(silent, messages);
    expect(answer).toEqual({ kind: "answer", text: "", calls: [] });
    expect((await ask(silent, [...messages, answer, input("go")])).answer.calls).toHaveLength(1);
  });

  test("a rate limit says how long to wait", async () => {
    const { model } = await setUp(() => faults.http(429, "Slow down.", 90));
    expect(await faultOf(model)).toMatchObject({ fault: "outage", retryAfterMs: 90_000 });
  });

  test("a bad key is a set-up fault that does not quote it, and works once it is accepted", async () => {
    const { server, model } = await setUp(() => say("ok"), { apiKey: "another" }, { apiKey: "my-secret-key" });
    const error = await faultOf(model);
    expect(error).toMatchObject({ fault: "setup", message: expect.stringContaining("refused the API key") });
    expect(error.message + JSON.stringify(error)).not.toContain("my-secret-key");
    server.options.apiKey = "my-secret-key";
    expect((await ask(model)).answer.text).toBe("ok");
  });

  test("60 KB overflows an 8k window, whose size is learnt where the error states it", async () => {
    const { model } = await setUp(() => say("ok"), { window: 8000 });
    expect((await faultOf(model, [input("word ".repeat(12_000))])).fault).toBe("overflow");
    expect(model.window).toBe(format === "responses" ? 32_768 : 8000);
  });

  test("a silent stream is an outage", async () => {
    const { model } = await setUp(() => [say("Let me"), faults.stall()], {}, { idleSeconds: 0.1 });
    expect(await faultOf(model)).toMatchObject({ fault: "outage", message: expect.stringContaining("sent nothing") });
  });

  test("an abort throws its own reason, before the answer or during it", async () => {
    const { server, model } = await setUp(({ last }) => (last === "hold" ? new Promise(() => {}) : faults.stall()));
    for (const text of ["hold", "stall"]) {
      const abort = new AbortController();
      const outcome = ask(model, [input(text)], { signal: abort.signal }).catch((error) => error);
      await expect.poll(() => server.requests.at(-1)?.last).toBe(text);
      abort.abort("stopped");
      expect(await outcome).toBe("stopped");
    }
  });

  test("with no name, the server's only model is taken; with several, they are listed", async () => {
    const { server, model } = await setUp(() => say("ok"), { models: ["small", "large"] }, { model: undefined });
    expect(await faultOf(model)).toMatchObject({
      fault: "setup",
      message: expect.stringMatching(/FARHAND_MODEL.*small, large/),
    });
    server.options.models = ["large"];
    expect((await ask(model)).usage.model).toBe("large");
  });
});

import { releaseTeam } from "@farhand/engine";
import { call, faults, startFarhand, startModel, until } from "@farhand/testkit";
import { expect, onTestFinished, test } from "vitest";
import { report, route, shell, steps, word } from "./script.ts";
import { start } from "./start.ts";

test.each([
  ["chat", "deepseek"],
  ["chat", "gemini"],
  ["chat", "openrouter"],
  ["responses", "deepseek"],
  ["anthropic", "deepseek"],
])("the next replica sends the reasoning back and carries on: %s, as %s", async (format, thinking) => {
  let handedOver = false;
  const worker = steps(call("search", { query: "cause" }), () => (handedOver ? report("ready") : faults.stall()));
  const script = (request) => ({ router: route, wording: word, worker })[request.agent](request);
  const model = await startModel(script, { thinking });
  onTestFinished(() => model.close());
  const modelSettings = { baseUrl: model.url, format, model: "claude-sonnet-4-5" };
  const first = await startFarhand({ script, modelSettings });
  await first.ask("Find the cause");
  await until("the second step is asked for", () => model.requests.length === 3);
  await first.close();

  handedOver = true;
  const next = await start({}, { database: first.database, modelSettings });
  expect(await next.ticket("T1", "ended")).toMatchObject({ outcome: "done" });
  expect(model.rejections).toEqual([]);
  expect(model.requests[3].messages.find(({ role }) => role === "assistant").reasoning).toMatch(/^thought-/);
});

test("with one call id on every turn, and odd finish reasons, each call runs once and gets its own result", async () => {
  const run = (command) => call("shell", { command }, "call_0");
  const worker = steps(
    [run("one"), run("two"), faults.finish("stop")],
    [run("one"), faults.finish(null)],
    [run("three"), faults.finish("eos_token")],
    report("ready"),
  );
  const f = await start({ worker });
  const laptop = await f.addEndpoint();
  await f.ask("Count");
  await f.ticket("T1", "ended");
  const commands = ["one", "two", "one", "three"];
  expect(laptop.commands).toEqual(commands);
  expect(laptop.calls.map(({ id }) => id)).not.toContain("call_0");
  const results = f
    .requests("worker")
    .at(-1)
    .messages.filter(({ role }) => role === "tool");
  expect(results.map(({ text }) => text)).toEqual(commands.map((command) => `ran: ${command}`));
});

test("a call in a stream that then fails is not run, and the step is asked for again", async () => {
  const answers = [
    [shell("half"), faults.streamError()],
    [shell("half"), faults.cut()],
    shell("whole"),
    report("ready"),
  ];
  const f = await start({ worker: () => answers.shift() });
  const laptop = await f.addEndpoint();
  await f.ask("Build it");
  expect(await f.ticket("T1", "ended")).toMatchObject({ outcome: "done" });
  expect(laptop.commands).toEqual(["whole"]);
});

test("empty answers are tried again and then reported as a failure, and a reply sets the Ticket going", async () => {
  const f = await start({ worker: ({ text }) => (text.includes("Once more") ? report("ready") : faults.empty()) });
  const { thread } = await f.ask("Explain it");
  await expect.poll(() => f.ticket("T1", "failed")).toMatchObject({ outcome: null, slot: false });
  expect(f.requests("worker").length).toBeGreaterThan(1);
  await expect.poll(() => f.replies(thread)).toEqual([expect.any(String), expect.stringContaining("T1 has stopped")]);
  await f.ask("Once more", { threadId: thread });
  expect(await f.ticket("T1", "ended")).toMatchObject({ outcome: "done" });
});

test("NUL and half an emoji in the model's own arguments are stored and sent well formed", async () => {
  const f = await start({ worker: steps(shell("echo \u0000 \ud83d"), report("ready", "Done \u0000 \ud83d here")) });
  await f.addEndpoint();
  const { thread } = await f.ask("Print it");
  expect(await f.ticket("T1", "ended")).toMatchObject({ outcome: "done" });
  await expect.poll(async () => (await f.replies(thread)).at(-1)).toMatch(/^Done .* \ufffd here/);
});

test("an outage does not use up the tries that a bad answer gets", async () => {
  const answers = [faults.empty(), report("ready")];
  const f = await start({ worker: () => answers.shift() });
  await f.db.updateTable("teams").set({ heldAt: new Date() }).execute();
  await f.ask("Explain it");
  await f.ticket("T1", "queued");
  // As five requests to a provider that was down would have left it.
  await f.db.updateTable("sessions").set({ failures: 5 }).where("subject", "=", "T1").execute();
  await f.command(releaseTeam);
  await expect.poll(async () => (await f.ticket("T1")).report).not.toBeNull();
  expect((await f.ticket("T1")).report).toBe("ready");
});

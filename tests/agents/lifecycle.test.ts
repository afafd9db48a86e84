import { moveTicket, postToTicket, retryTicket, revokeEndpoint, stopTicket } from "@farhand/engine";
import { call, faults, triggersIn, until } from "@farhand/testkit";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { report, route, shell, steps, wait } from "./script.ts";
import { start } from "./start.ts";

const job = ({ action }) => (action.command?.startsWith("slow") ? { status: "running", text: "begun" } : undefined);

test("a request that needs no machine is acknowledged once, answered once, and ends", async () => {
  const f = await start({ worker: steps(report("ready", "Here is the draft.")) });
  const { thread, trigger } = await f.ask("Draft the release notes");
  expect(await f.ticket("T1", "ended")).toMatchObject({ outcome: "done", assignment: 0 });
  await expect.poll(() => f.replies(thread)).toEqual(["On it: Draft the release notes (T1).", "Here is the draft."]);
  expect(await f.trigger(trigger)).toMatchObject({ verdict: "accept", ticketId: "T1", owner: null });
  expect(f.model.requests.map(({ agent }) => agent)).toEqual(["router", "worker", "wording"]);
  expect(f.requests("worker")[0].last).toMatch(/Do as asked\.[\s\S]*Draft the release notes/);
});

test("work waits for a sleeping machine, says so once, and ends as a branch", async () => {
  const f = await start({ worker: steps(shell("make"), report("ready", "Built.")) });
  const laptop = await f.addEndpoint();
  await laptop.sleep();
  const { thread } = await f.ask("Build it");
  expect(await f.ticket("T1", "waiting_for_endpoint")).toMatchObject({ slot: false });
  await f.reconciler.reconcile();
  expect(f.requests("worker")).toHaveLength(1);

  await laptop.connect();
  await expect
    .poll(() => f.replies(thread))
    .toEqual([
      "On it: Build it (T1).",
      expect.stringContaining('waits for the machine "laptop", which is offline'),
      expect.stringMatching(/^Built\.\n\n.*farhand\/t1-build-it.*`farhand fetch T1`/),
    ]);
  await expect.poll(() => laptop.calls.map(({ action }) => action.tool)).toEqual(["shell", "push", "end"]);
});

test("work that no machine can take is said at once, and starts when one is shared", async () => {
  const f = await start({ worker: steps(shell("make"), report("ready")) });
  const { thread } = await f.ask("Build it");
  await expect.poll(() => f.replies(thread)).toContainEqual(expect.stringContaining("farhand share"));
  const laptop = await f.addEndpoint();
  await f.ticket("T1", "ended");
  expect(laptop.commands).toEqual(["make"]);
  expect(f.requests("worker")).toHaveLength(2);
});

test("a plan is changed from another Thread while the job runs, and both Threads get the result", async () => {
  const worker = ({ step, fresh }) => {
    if (step === 0) return shell("slow plan A");
    if (fresh.includes("plan B instead")) return shell("plan B");
    return fresh.includes("<job") ? report("ready", "Did B.") : wait();
  };
  const f = await start({ worker });
  const laptop = await f.addEndpoint({ answer: job });
  const first = await f.ask("Do plan A");
  await until("the Worker waits", () => f.requests("worker").length === 2);
  const second = await f.ask("to T1: plan B instead");
  await expect.poll(() => laptop.commands).toEqual(["slow plan A", "plan B"]);
  expect((await f.ticket("T1")).stage).toBe("working");

  await laptop.finish(laptop.calls[0], { status: "done", text: "finished" });
  for (const { thread } of [first, second])
    await expect.poll(async () => (await f.replies(thread)).at(-1)).toMatch(/^Did B\./);
  expect(await f.tickets()).toHaveLength(1);
});

test("slots go oldest first, with one more for a follow-up, and the Router answers meanwhile", async () => {
  const router = (request) => {
    const [{ text, thread }] = triggersIn(request.fresh);
    return text === "status?"
      ? call("reply", { thread, text: request.text.match(/stage="\w+"/g).at(-1) })
      : route(request);
  };
  const worker = ({ step, text }) =>
    step > 0 ? wait() : text.includes("ask me") ? call("ask", { question: "Which?" }) : shell("slow");
  const f = await start({ router, worker }, { policy: { slots: 1 } });
  const laptop = await f.addEndpoint({ answer: job });
  const asking = await f.ask("ask me");
  await f.ticket("T1", "waiting_for_answer");
  for (const [id, stage] of [
    ["T2", "working"],
    ["T3", "queued"],
    ["T4", "queued"],
  ]) {
    await f.ask("work");
    await f.ticket(id, stage);
  }
  const status = await f.ask("status?");
  await expect.poll(() => f.replies(status.thread)).toEqual(['stage="queued"']);

  await f.ask("This one", { threadId: asking.thread });
  await until("the follow-up is read", () => f.requests("worker").some(({ last }) => last.includes("This one")));
  await f.ticket("T1", "waiting_for_trigger");
  await until("the job runs", () => laptop.calls[0]);
  await laptop.finish(laptop.calls[0], { status: "done", text: "" });
  await f.ticket("T3", "working");
  expect((await f.ticket("T4")).stage).toBe("queued");
});

test("a Member's message withdraws a queued Call, with the machine off", async () => {
  const worker = steps(shell("deploy"), ({ fresh }) =>
    report("dropped", /^Not run[\s\S]*cancel that/.test(fresh) ? "Cancelled." : fresh),
  );
  const f = await start({ worker });
  const laptop = await f.addEndpoint();
  await laptop.sleep();
  const { thread } = await f.ask("Deploy");
  await f.ticket("T1", "waiting_for_endpoint");
  await f.ask("No, cancel that", { threadId: thread });
  await expect.poll(async () => (await f.replies(thread)).at(-1)).toBe("Cancelled.");
  await laptop.connect();
  await expect.poll(() => laptop.calls.map(({ action }) => action.tool)).toEqual(["end"]);
  expect(f.requests("router")).toHaveLength(1);
});

test("a Call that went into a dead socket does not start once a Member has written", async () => {
  const f = await start({ worker: steps(shell("deploy")) });
  const laptop = await f.addEndpoint();
  laptop.socket.removeAllListeners("message");
  const { thread } = await f.ask("Deploy");
  await until("it is sent", () => f.db.selectFrom("calls").select("id").where("state", "=", "sent").executeTakeFirst());
  await laptop.sleep();
  await f.ask("Wait, not yet", { threadId: thread });
  await until("the Worker reads it", () => f.requests("worker")[1]?.fresh.includes("not yet"));
  await laptop.connect();
  await until("the Worker hears", () => f.requests("worker")[2]?.fresh.includes("never started"));
  expect(laptop.commands).toEqual([]);
});

test("a bare stop needs no model, reaches the machine first, and only a new request reopens", async () => {
  const f = await start({
    worker: ({ step, fresh }) =>
      step === 0 ? shell("slow") : fresh.includes("reopened") ? report("ready", "Again.") : wait(),
  });
  const laptop = await f.addEndpoint({ answer: job });
  const { thread } = await f.ask("Work");
  await until("the Worker waits", () => f.requests("worker").length === 2);
  await laptop.sleep();
  await f.ask("Stop.", { threadId: thread });
  expect(await f.ticket("T1")).toMatchObject({ outcome: "stopped", slot: false });
  await laptop.connect();
  await laptop.finish(laptop.calls[0], { status: "done", text: "belated result" });
  await expect.poll(() => laptop.calls.at(-1).action.tool).toBe("end");
  expect(f.model.requests).toHaveLength(3);

  await f.ask("to T1: go on after all", { threadId: thread });
  await expect.poll(async () => (await f.replies(thread)).at(-1)).toBe("Again.");
  expect(f.requests("worker").at(-1).text).not.toContain("belated");
  expect(await f.db.selectFrom("mandates").selectAll().execute()).toHaveLength(2);
});

test.each([
  ["blocked", "blocked"],
  ["failed", "failed"],
  ["waiting", "waiting_for_trigger"],
])("after `%s` a job lives on, and a Member sets the Ticket going again", async (status, stage) => {
  const f = await start({
    worker: ({ step, fresh }) =>
      [shell("slow server"), report(status)][step] ?? (fresh.includes("go on") ? report("ready") : report(status)),
  });
  const laptop = await f.addEndpoint({ answer: job });
  await f.ask("Work");
  await until("it has reported", async () => (await f.ticket("T1")).report === status);
  await laptop.finish(laptop.calls[0], { status: "done", text: "server exited" });
  await until("the job's end is stored", () =>
    f.db.selectFrom("calls").select("id").where("state", "=", "done").executeTakeFirst(),
  );
  expect(await f.ticket("T1", stage)).toMatchObject({ slot: false });
  expect(f.requests("worker")).toHaveLength(status === "waiting" ? 3 : 2);

  await f.command((c) => postToTicket(c, "T1", { member: f.owner, text: "go on" }));
  await f.ticket("T1", "ended");
  expect(f.requests("worker").at(-1).text).toContain("server exited");
});

test("progress interrupts nobody, but answers a Member who asks", async () => {
  const worker = ({ step, fresh }) =>
    step === 0 ? report("progress", "Begun.") : fresh.includes("How far") ? report("progress", "Half way.") : wait();
  const f = await start({ worker });
  const { thread } = await f.ask("Work");
  await f.ticket("T1", "waiting_for_trigger");
  await f.ask("How far are you?", { threadId: thread });
  await expect.poll(() => f.replies(thread)).toEqual(["On it: Work (T1).", "Passed on: Work (T1).", "Half way."]);
  expect(f.requests("wording")).toEqual([]);
});

test("a Worker that falls silent is reminded once, and then its last words are sent", async () => {
  const f = await start({ worker: () => ({ text: "The answer is 42." }) });
  const { thread } = await f.ask("What is it?");
  await until("a reminder is set", async () => (await f.ticket("T1")).wakeAt);
  await f.db.updateTable("tickets").set({ wakeAt: sql`now()` }).execute();
  await f.reconciler.ringTimers();
  await f.ticket("T1", "blocked");
  await expect.poll(async () => (await f.replies(thread)).at(-1)).toBe("The answer is 42.");
  expect(f.requests("worker")).toHaveLength(2);
});

test("a Worker can wait until a time", async () => {
  const soon = () =>
    call("report", { status: "waiting", text: "Later.", until: new Date(Date.now() + 300).toISOString() });
  const f = await start({ worker: steps(soon, report("ready")) });
  await f.ask("Later");
  await f.ticket("T1", "ended");
  expect(f.requests("worker")[1].last).toContain("the time you waited for");
});

test("a message that is handed back, or never read, goes to the Router", async () => {
  const worker = ({ fresh, step }) =>
    step > 0 && fresh.includes("other thing") ? call("hand_back", { trigger: /id="(E\d+)"/.exec(fresh)[1] }) : wait();
  const f = await start({ worker });
  const { thread } = await f.ask("One thing");
  await f.ticket("T1", "waiting_for_trigger");
  await f.ask("An other thing", { threadId: thread });
  expect((await f.ticket("T2")).title).toBe("An other thing");
  expect(triggersIn(f.requests("router")[1].fresh)[0].handed_back_by).toBe("T1");

  await f.command(async (c) => {
    await postToTicket(c, "T1", { member: f.owner, text: "Never read" });
    await stopTicket(c, "T1", { memberId: f.owner.id });
  });
  expect((await f.ticket("T3")).title).toBe("Never read");
});

test("a budget warns at 80%, ends in blocked, and a Member's word gives another", async () => {
  const worker = ({ text }) => (text.includes("try again") ? report("ready") : call("search", { query: "more" }));
  const f = await start({ worker }, { policy: { budgets: { ticket: { tokens: 30_000 } } } });
  const { thread } = await f.ask("Loop for ever");
  expect((await f.ticket("T1", "blocked")).tokens).toBeLessThan(36_000);
  await expect
    .poll(async () => (await f.replies(thread)).slice(1))
    .toEqual([
      "I have used 80% of T1's budget of 30,000 tokens.",
      expect.stringContaining("Reply here to give it another"),
    ]);
  await f.command((c) => retryTicket(c, "T1", "owner"));
  expect(await f.ticket("T1", "ended")).toMatchObject({ allowances: 2 });
});

test("a bad key is said once, and work goes on when it is mended", async () => {
  const f = await start(
    { worker: steps(report("ready")) },
    { model: { apiKey: "right" }, modelSettings: { apiKey: "wrong" } },
  );
  const { thread } = await f.ask("Work");
  await until("it has tried again", () => f.model.rejections.length >= 2);
  await f.models.save(f.teamId, { baseUrl: f.model.url, model: "scripted", apiKey: "right" });
  await expect
    .poll(() => f.replies(thread))
    .toEqual([expect.stringMatching(/cannot use the model.*key/i), "On it: Work (T1).", "ready"]);
});

test("two follow-ups during a slow command, then a model that fails for good: the asker is told", async () => {
  const f = await start({ worker: ({ step }) => [shell("slow"), wait()][step] ?? faults.empty() });
  await f.addEndpoint({ answer: job });
  const { thread } = await f.ask("Work");
  await until("the Worker waits", () => f.requests("worker").length === 2);
  await Promise.all([f.ask("first", { threadId: thread }), f.ask("second", { threadId: thread })]);
  await f.ticket("T1", "failed");
  await expect.poll(async () => (await f.replies(thread)).at(-1)).toContain("may not have been read");
  expect(f.requests("worker").at(-1).text).toMatch(/first[\s\S]*second/);
});

test("a report goes out as written if its wording keeps failing", async () => {
  const f = await start({ worker: steps(report("ready", "Raw words.")), wording: () => faults.http(500) });
  const { thread } = await f.ask("Work");
  await expect.poll(async () => (await f.replies(thread)).at(-1)).toBe("Raw words.");
});

test("a subagent works in the same workspace, and its answer comes to the Worker", async () => {
  const worker = ({ step, fresh }) =>
    step === 0 ? call("subagent", { task: "Find it" }) : fresh.includes("<subagent") ? report("ready", fresh) : wait();
  const f = await start({ worker, subagent: steps(shell("grep it"), { text: "It is in a.ts" }) });
  const laptop = await f.addEndpoint();
  await f.ask("Work");
  expect((await f.ticket("T1", "ended")).reportText).toContain("It is in a.ts");
  expect(laptop.commands).toEqual(["grep it"]);
  expect(f.requests("subagent")[0].tools).not.toContain("open_pull_request");
});

test("a Ticket goes to the asker's machine, moves by choice, and outlives a revoked one", async () => {
  const f = await start({
    worker: ({ fresh, step }) => (step === 0 || fresh.includes("<notice") ? shell("slow") : wait()),
  });
  const shared = await f.addEndpoint({ name: "shared", state: { access: "team" }, answer: job });
  await f.db.insertInto("members").values({ teamId: f.teamId, name: "admin", role: "admin" }).execute();
  await f.db.updateTable("endpoints").set({ ownerId: "M2" }).execute();
  const own = await f.addEndpoint({ answer: job });
  await f.ask("Work");
  await until("it runs on the asker's", () => own.commands.length === 1);

  await f.command((c) => moveTicket(c, "T1", { endpoint: "shared", memberId: f.owner.id }));
  await until("it runs on the shared one", () => shared.commands.length === 1);
  expect(own.calls.at(-1).action.tool).toBe("end");
  expect(shared.calls[0].workspace.assignment).toBe(2);

  await f.command((c) => revokeEndpoint(c, shared.id));
  await until("it is back", () => own.commands.length === 2);
});

test("after ten minutes offline, only a Ticket with nothing unpushed moves by itself", async () => {
  const f = await start({
    worker: ({ text, step }) =>
      text.includes("dirty") && step === 0
        ? shell("slow edit")
        : step < 2 && !text.includes("begun")
          ? shell("make")
          : wait(),
  });
  const own = await f.addEndpoint({ answer: job });
  await f.ask("dirty");
  await until("it has begun", () => f.requests("worker").length === 2);
  await own.sleep();
  await f.ask("clean");
  await f.ticket("T2", "waiting_for_endpoint");
  const spare = await f.addEndpoint({ name: "spare" });
  await f.db.updateTable("tickets").set({ stageAt: sql`now() - interval '11 minutes'` }).execute();
  await f.reconciler.reconcile();
  await until("the clean one runs", () => spare.calls[0]?.workspace.ticket === "T2");
  expect(await f.ticket("T1")).toMatchObject({ stage: "waiting_for_endpoint", endpointId: own.id });

  await f.db.updateTable("tickets").set({ stageAt: sql`now() - interval '15 days'` }).execute();
  await f.reconciler.reconcile();
  expect((await f.ticket("T1", "waiting_for_answer")).question).toContain("waited 14 days");
});

test("a take-over and an approval on the machine show as stages, and the Worker hears what changed", async () => {
  const f = await start({ worker: steps(shell("slow")) });
  const laptop = await f.addEndpoint({ answer: job });
  await f.ask("Work");
  await until("the Worker waits", () => f.requests("worker").length === 2);
  await laptop.setState({ approvals: [{ id: "1", ticket: "T1", text: "a host" }] });
  await f.ticket("T1", "waiting_for_answer");
  await laptop.setState({ approvals: [], takenOver: ["T1"] });
  expect(await f.ticket("T1", "taken_over")).toMatchObject({ slot: false });
  const notice = { type: "notice", id: crypto.randomUUID(), ticket: "T1", text: "a.ts was changed" };
  await laptop.send(notice);
  await laptop.send(notice);
  await laptop.setState({ takenOver: [] });
  await until("the Worker hears", () => f.requests("worker").length === 3);
  expect(f.requests("worker")[2].fresh.match(/a\.ts was changed/g)).toHaveLength(1);
});

import {
  approvePush,
  getTicket,
  postToTicket,
  requestApproval,
  restartAssignment,
  ringTimer,
  stopTicket,
  updateTicket,
} from "@farhand/engine";
import { call, faults, say, triggersIn, until } from "@farhand/testkit";
import { expect, test } from "vitest";
import { connectForum, forum } from "./events.ts";
import { report, route, shell, steps, wait } from "./script.ts";
import { start } from "./start.ts";

const openPull = call("open_pull_request", { title: "Fix", body: "" });
const helper = call("subagent", { task: "Search" });
const job = ({ action }) => (action.command === "slow" ? { status: "running", text: "begun" } : undefined);
const heard = (f, words) =>
  until(`the Worker has read "${words}"`, () => f.requests("worker").at(-1)?.text.includes(words));
const isReminded = (f) => expect.poll(async () => (await f.ticket("T1")).timer?.reminder).toBe(true);

function latch() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

test.each([
  ["in blue, not red", null],
  ["stop", "stopped"],
])("what a Member adds while the Router decides reaches the Ticket: %s", async (text, outcome) => {
  const { open, opened } = latch();
  const f = await start(
    { router: (request) => opened.then(() => route(request)), worker: wait },
    { channels: [forum()] },
  );
  const write = await connectForum(f);
  await write("owner", "issue", "@farhand paint it");
  await write("outsider", "issue", "marker of an outsider");
  await write("owner", "issue", "marker of an auto-reply", { ignore: "An auto-reply." });
  const { trigger } = await write("owner", "issue", text);
  open();
  expect(await f.ticket("T1", outcome ? "ended" : "waiting_for_trigger")).toMatchObject({ outcome });
  expect((await f.trigger(trigger)).ticketId).toBe("T1");
  if (outcome) return;
  expect(f.requests("worker").at(-1).text.split(text)).toHaveLength(2);
  expect(f.requests("worker").at(-1).text).not.toContain("marker");
});

test("a message that instructs one Ticket and stops another still gets the first one's answer", async () => {
  const router = (request) => {
    const [{ id, text }] = triggersIn(request.fresh);
    const act = (name, ticket) => call(name, { trigger: id, ticket });
    return text === "Merge the two" ? [act("send_to_ticket", "T1"), act("stop_ticket", "T2")] : route(request);
  };
  const worker = ({ fresh }) =>
    fresh.includes("Merge the two") ? f.ticket("T2", "ended").then(() => report("ready", "Both done.")) : wait();
  const f = await start({ router, worker });
  for (const id of ["T1", "T2"]) {
    await f.ask("Work");
    await f.ticket(id, "waiting_for_trigger");
  }
  const { thread } = await f.ask("Merge the two");
  await expect.poll(() => f.replies(thread)).toContain("Both done.");
});

test("a Worker whose wait is over, and who then falls silent, is reminded", async () => {
  const f = await start({ worker: steps(shell("slow"), report("waiting"), say("It passed.")) });
  const laptop = await f.addEndpoint({ answer: job });
  await f.ask("Run the tests");
  await expect.poll(async () => (await f.ticket("T1")).report).toBe("waiting");
  await laptop.finish(laptop.calls[0], { status: "done", text: "passed" });
  await isReminded(f);
});

test("a Worker that falls silent after its push was approved is reminded", async () => {
  const f = await start({ worker: wait });
  await f.ask("Work");
  await f.ticket("T1", "waiting_for_trigger");
  await f.command(async (c) => {
    await updateTicket(c, "T1", { timer: null, wakeAt: null });
    await requestApproval(c, "T1", "c0ffee", "It changes CI files.");
    await approvePush(c, "T1", f.owner.id);
  });
  await isReminded(f);
});

test("a merge does not end a Ticket that waits for a time", async () => {
  const later = call("report", { status: "waiting", text: "I will check the release.", until: "2099-01-01T00:00:00Z" });
  const f = await start({ worker: steps(openPull, later, report("ready", "It is live.")) }, { channels: [forum()] });
  const write = await connectForum(f);
  await f.addEndpoint();
  const { thread } = await f.ask("Fix it, and check the release afterwards");
  await f.ticket("T1", "waiting_for_trigger");
  await write("bot", "pull-100", "Merged", { kind: "note", pullState: "merged" });
  expect((await f.ticket("T1")).outcome).toBeNull();
  await f.command((c) => ringTimer(c, "T1"));
  expect(await f.ticket("T1", "ended")).toMatchObject({ outcome: "done" });
  await expect.poll(async () => (await f.replies(thread)).at(-1)).toBe("It is live.");
});

test("a pull request that was closed after a stop does not decide the reopened Ticket's outcome", async () => {
  const f = await start({ worker: steps(openPull, report("ready"), report("ready")) }, { channels: [forum()] });
  const write = await connectForum(f);
  await f.addEndpoint();
  await f.ask("Fix it");
  await f.ticket("T1", "awaiting_review");
  await f.command((c) => stopTicket(c, "T1", { memberId: f.owner.id }));
  await write("bot", "pull-100", "Closed", { kind: "note", pullState: "closed" });
  await f.command((c) => postToTicket(c, "T1", { member: f.owner, text: "Just explain the cause" }));
  expect(await f.ticket("T1", "ended")).toMatchObject({ outcome: "done" });
});

test("a subagent that found no machine goes on when one is shared", async () => {
  const f = await start({ worker: steps(helper), subagent: steps(shell("grep"), say("Found it.")) });
  await f.ask("Find it");
  await f.ticket("T1", "waiting_for_endpoint");
  await f.addEndpoint();
  await heard(f, "Found it.");
});

test("a subagent whose Call a Member's message withdrew is told so", async () => {
  const f = await start({ worker: steps(helper), subagent: steps(shell("grep"), ({ last }) => say(last)) });
  await (await f.addEndpoint()).sleep();
  const { thread } = await f.ask("Find it");
  await f.ticket("T1", "waiting_for_endpoint");
  await f.ask("How is it going?", { threadId: thread });
  await heard(f, "it was withdrawn");
});

test("a hand-off stops the subagents, so that a Ticket which waits for a person holds no slot", async () => {
  const ask = () =>
    until("the job runs", () => f.requests("subagent").length === 2).then(() => call("ask", { question: "Which?" }));
  const f = await start({ worker: steps(helper, ask), subagent: steps(shell("slow"), () => faults.stall()) });
  const laptop = await f.addEndpoint({ answer: job });
  const { thread } = await f.ask("Find it");
  await f.ticket("T1", "waiting_for_answer");
  await expect.poll(async () => (await f.ticket("T1")).slot).toBe(false);
  await laptop.finish(laptop.calls[0], { status: "done", text: "over" });
  await f.ask("The first", { threadId: thread });
  await heard(f, "was stopped unfinished");
  expect(f.requests("subagent")).toHaveLength(2);
});

test("each of a Thread's Tickets can answer a message that addresses none, or hand it back", async () => {
  const twice = (request) => [...route(request), ...route(request)];
  function worker({ text, fresh }) {
    if (!fresh.includes("How is the first")) return wait();
    return text.includes('<ticket id="T1"') ? report("progress", "Half done.") : call("hand_back", { trigger: "E2" });
  }
  const f = await start({ router: twice, worker }, { channels: [forum()] });
  const write = await connectForum(f);
  await write("owner", "issue", "@farhand do two things");
  for (const id of ["T1", "T2"]) await f.ticket(id, "waiting_for_trigger");
  const { thread } = await write("owner", "issue", "How is the first going?");
  await expect.poll(() => f.replies(thread)).toContain("Half done.");
  await expect.poll(() => f.trigger("E2")).toMatchObject({ declinedBy: ["T2"], verdict: "accept" });
});

test("the reconciler does not bring a stopped subagent back", async () => {
  const f = await start({ worker: steps(helper), subagent: () => faults.stall() });
  await f.ask("Find it");
  await until("the subagent thinks", () => f.requests("subagent").length === 1);
  await f.command(async (c) => restartAssignment(c, await getTicket(c, "T1"), "Restarted."));
  await heard(f, "Restarted.");
  await f.ticket("T1", "waiting_for_trigger");
  // As if a wake-up had been lost while it held its slot.
  await f.db.updateTable("sessions").set({ held: false }).execute();
  await f.db.updateTable("tickets").set({ slot: true }).execute();
  await f.reconciler.reconcile();
  await expect.poll(async () => (await f.ticket("T1")).slot).toBe(false);
  expect(f.requests("subagent")).toHaveLength(1);
});

test("a Ticket whose second machine goes to sleep gives up its slot, names that machine, and goes on later", async () => {
  const elsewhere = call("shell_on", { machine: "mac", command: "slow" });
  const f = await start({ worker: steps(shell("ls"), elsewhere) });
  await f.addEndpoint({
    answer: ({ action }) => (action.tool === "pack" ? { status: "done", text: "", bundle: "AA==" } : undefined),
  });
  const laptop = await f.db.selectFrom("endpoints").select("id").executeTakeFirstOrThrow();
  const mac = await f.addEndpoint({ name: "mac", answer: job });
  await f.db
    .updateTable("endpoints")
    .set({ presenceAt: new Date(2099, 0) })
    .where("id", "=", laptop.id)
    .execute();
  const { thread } = await f.ask("Build it on both");
  await until("the job runs", () => f.requests("worker").length === 3);
  await mac.sleep();
  expect(await f.ticket("T1", "waiting_for_endpoint")).toMatchObject({ slot: false });
  await f.db
    .updateTable("tickets")
    .set({ stageAt: new Date(Date.now() - 120_000) })
    .execute();
  await f.reconciler.reconcile();
  await expect.poll(() => f.replies(thread)).toContainEqual(expect.stringContaining('"mac", which is offline'));
  await mac.connect();
  await mac.finish(mac.calls.at(-1), { status: "done", text: "built there" });
  await heard(f, "built there");

  const notice = (text) => ({ type: "notice", id: crypto.randomUUID(), ticket: "T1", text });
  await (await f.addEndpoint({ name: "bystander" })).send(notice("marker of a machine that ran nothing"));
  await mac.send(notice("The owner allowed the host."));
  await heard(f, "The owner allowed the host.");
  expect(f.requests("worker").at(-1).text).not.toContain("marker");
});

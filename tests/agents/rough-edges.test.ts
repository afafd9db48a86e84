import { addMember, getTicket, postToChat, releaseTeam, tell } from "@farhand/engine";
import { call, triggersIn, until } from "@farhand/testkit";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { connectForum, forum } from "./events.ts";
import { report, route, shell, steps, wait } from "./script.ts";
import { start } from "./start.ts";

const openPull = call("open_pull_request", { title: "Fix", body: "" });
const heard = (f, words) =>
  until(`the Worker has read "${words}"`, () => f.requests("worker").at(-1)?.text.includes(words));
const pushed = { head: "c0ffee".padEnd(40, "0"), base: "main", commits: 1, needsApproval: "It changes CI files." };

test.each([
  ["fails", { status: "error", text: "The remote refused it." }],
  ["needs approval", { status: "done", text: "", pushed }],
])("a result is not sent on the strength of a push that %s", async (_, result) => {
  const worker = steps([openPull, report("ready", "Opened it.")], result.pushed ? report("ready") : wait());
  const f = await start({ worker }, { channels: [forum()] });
  await connectForum(f);
  await f.addEndpoint({ answer: ({ action }) => (action.remote ? result : undefined) });
  await f.ask("Fix it");
  await heard(f, result.pushed ? "still waits for approval" : "did not go through");
  expect(await f.ticket("T1")).toMatchObject({ outcome: null, report: null });
});

test("a request for more scope in a Ticket's own Thread is handed back, and comes again with a Mandate", async () => {
  function router(request) {
    const [{ id }] = triggersIn(request.text).slice(-1);
    if (!request.text.includes("handed_back_by=")) return route(request);
    const scope = request.last.includes("already handed") ? "merge" : undefined;
    return call("send_to_ticket", { trigger: id, ticket: "T1", scope });
  }
  const worker = ({ fresh }) =>
    fresh.includes("merge it") && !fresh.includes("widened") ? call("hand_back", { trigger: "E2" }) : wait();
  const f = await start({ router, worker }, { channels: [forum()], policy: { maxScope: "merge" } });
  const say = await connectForum(f);
  await say("owner", "issue", "@farhand fix it");
  await f.ticket("T1", "waiting_for_trigger");
  await say("owner", "issue", "@farhand merge it");
  await heard(f, "widened");
  expect(await f.db.selectFrom("mandates").select(["level", "triggerId"]).orderBy("seq").execute()).toEqual([
    { level: "propose", triggerId: "E1" },
    { level: "merge", triggerId: "E2" },
  ]);
});

test("what a Worker decided during a take-over does not run over the person's changes", async () => {
  const write = call("write", { path: "a.ts", content: "stale" });
  const late = () =>
    laptop
      .setState({ takenOver: ["T1"] })
      .then(() => f.ticket("T1", "taken_over"))
      .then(() => [write, write]);
  const f = await start({ worker: steps(shell("ls"), late) });
  const laptop = await f.addEndpoint();
  await f.ask("Work");
  await until("the write waits", () =>
    f.db
      .selectFrom("calls")
      .select("id")
      .where("state", "=", "queued")
      .where(sql`action ->> 'tool'`, "=", "write")
      .executeTakeFirst(),
  );
  await laptop.send({ type: "notice", id: crypto.randomUUID(), ticket: "T1", text: "a.ts was changed" });
  await laptop.setState({ takenOver: [] });
  await heard(f, "a.ts was changed");
  expect(laptop.calls.map(({ action }) => action.tool)).toEqual(["shell"]);
});

test("when a machine has the repository but is its owner's alone, the asker and the admins hear that, and linking is enough", async () => {
  const f = await start({ worker: steps(shell("make")) }, { channels: [forum()] });
  const say = await connectForum(f);
  const laptop = await f.addEndpoint();
  const { thread } = await say("collaborator", "issue", "@farhand build it");
  await expect
    .poll(() => f.replies(thread))
    .toContainEqual(expect.stringMatching(/only its owner's work.*link this account/));
  const chat = await f.db
    .selectFrom("threads")
    .select("id")
    .where("audience", "=", f.owner.id)
    .executeTakeFirstOrThrow();
  await expect.poll(() => f.replies(chat.id)).toEqual([expect.stringContaining("T1 needs a machine with local/shop")]);
  await f.db.updateTable("tickets").set({ askerId: f.owner.id }).execute();
  await f.reconciler.reconcile();
  await expect.poll(() => laptop.commands).toEqual(["make"]);
});

test("an admin hears of work that no machine can take in their own direct messages too, and nobody else does", async () => {
  const f = await start({ worker: steps(shell("make")) }, { channels: [forum()] });
  const say = await connectForum(f);
  const direct = async (member) => {
    const thread = { key: member.id, label: "direct message", title: "", audience: "sender", openEnded: true };
    return (await say("owner", "", "", { thread, standing: { member: member.id } })).thread;
  };
  const other = await addMember(f.db, { teamId: f.teamId, name: "maintainer", role: "member" });
  const [admins, others] = [await direct(f.owner), await direct(other)];
  await say("collaborator", "issue", "@farhand build it");
  await expect.poll(() => f.replies(admins)).toEqual([expect.stringContaining("T1 needs a machine with local/shop")]);
  await f.reconciler.reconcile();
  const posted = await f.db
    .selectFrom("replies")
    .select("threadId")
    .where("threadId", "in", [admins, others])
    .execute();
  expect(posted).toEqual([{ threadId: admins }]);
});

test("someone who writes from elsewhere to a Ticket whose machine is asleep is told so, and so is its Worker", async () => {
  const f = await start({
    worker: ({ step }) => (step === 1 ? laptop.sleep().then(() => shell("test")) : shell("make")),
  });
  const laptop = await f.addEndpoint();
  await f.ask("Build it");
  await f.ticket("T1", "waiting_for_endpoint");
  const member = await addMember(f.db, { teamId: f.teamId, name: "teammate", role: "member" });
  const { thread } = await f.command((c) => postToChat(c, { member, text: "to T1: in blue" }));
  await heard(f, "The machine is offline.");
  await expect.poll(() => f.replies(thread)).toContainEqual(expect.stringContaining('"laptop", which is offline'));
});

test("a Ticket that has moved by itself can do so again", async () => {
  const f = await start({ worker: ({ last }) => (last.includes("ran: ") ? wait() : shell("make")) });
  await (await f.addEndpoint()).sleep();
  await f.ask("Build it");
  async function passTenMinutes() {
    await f.db.updateTable("tickets").set({ stageAt: sql`now() - interval '11 minutes'` }).execute();
    await f.reconciler.reconcile();
  }
  await f.ticket("T1", "waiting_for_endpoint");
  const second = await f.addEndpoint({ name: "second" });
  // With no slot to be had, the Worker cannot begin there before that one sleeps too.
  await f.db.updateTable("teams").set({ heldAt: new Date() }).execute();
  await passTenMinutes();
  await second.sleep();
  await f.command(releaseTeam);
  await expect.poll(() => f.ticket("T1")).toMatchObject({ stage: "waiting_for_endpoint", endpointId: second.id });
  const third = await f.addEndpoint({ name: "third" });
  await passTenMinutes();
  await expect.poll(() => third.commands).toEqual(["make"]);
});

test("a merge ends a Ticket although the machine's owner never answered for a blocked host", async () => {
  const f = await start({ worker: steps(openPull, report("ready")) }, { channels: [forum()] });
  const say = await connectForum(f);
  await f.addEndpoint({ state: { approvals: [{ id: "1", ticket: "T1", text: "a host" }] } });
  await f.ask("Fix it");
  await expect.poll(() => f.ticket("T1")).toMatchObject({ report: "ready", stage: "waiting_for_answer" });
  await say("bot", "pull-100", "Merged", { kind: "note", pullState: "merged" });
  expect((await f.ticket("T1", "ended")).outcome).toBe("done");
});

const request = { id: "a1", ticket: "T1", text: "read the folder /home/maintainer/private" };
const askOwner = call("request_access", { kind: "folder", value: "~/private" });
const allowed = () => ({ type: "notice", id: crypto.randomUUID(), ticket: "T1", text: "The owner allowed it." });
const replies = (f) => f.db.selectFrom("replies").select("text").where("kind", "=", "notice").execute();

test.each([
  ["silently", wait()],
  ["with a report", report("waiting")],
])("the asker hears once that a Worker waits %s for the machine's owner, and not what for", async (_, waits) => {
  const f = await start({ worker: steps(askOwner, waits, waits, report("ready")) });
  const laptop = await f.addEndpoint({ name: "laptop", state: { approvals: [request] } });
  await f.ask("Work");
  await expect.poll(() => replies(f)).toEqual([{ text: expect.stringMatching(/"laptop".*`farhand approve`/) }]);
  expect(await f.ticket("T1")).toMatchObject({ stage: "waiting_for_answer", slot: false, wakeAt: null });

  await f.command(async (c) => tell(c, await getTicket(c, "T1"), "Something else."));
  await heard(f, "Something else.");
  await expect.poll(() => f.ticket("T1")).toMatchObject({ slot: false });
  await laptop.send(allowed());
  await f.ticket("T1", "ended");
  expect(await replies(f)).toEqual([{ text: expect.not.stringContaining("private") }]);
});

test("the owner's answer sets a Worker going that reported itself blocked on it", async () => {
  const f = await start({ worker: steps(askOwner, report("blocked"), report("ready")) });
  const laptop = await f.addEndpoint({ state: { approvals: [request] } });
  await f.ask("Work");
  await f.ticket("T1", "blocked");
  await laptop.send(allowed());
  expect((await f.ticket("T1", "ended")).outcome).toBe("done");
});

test("a request that a resting Ticket's job raises shows at once", async () => {
  const f = await start({ worker: steps(shell("serve"), report("waiting")) });
  const laptop = await f.addEndpoint();
  await f.ask("Work");
  await f.ticket("T1", "waiting_for_trigger");
  await laptop.setState({ approvals: [request] });
  await f.ticket("T1", "waiting_for_answer");
  await laptop.setState({ approvals: [] });
  expect(await f.ticket("T1", "waiting_for_trigger")).toMatchObject({ report: "waiting" });
});

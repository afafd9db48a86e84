import { addMember, findPeer, postToChat, postToTicket, requestApproval, savePeer } from "@farhand/engine";
import { call, faults, TEST_REPOSITORY, triggersIn, until } from "@farhand/testkit";
import { expect, test } from "vitest";
import { connectForum, forum } from "./events.ts";
import { decided, report, route, spelledOut as router, shell, steps, wait } from "./script.ts";
import { start } from "./start.ts";

const openPull = call("open_pull_request", { title: "Fix", body: "" });
const pushed = { head: "c0ffee".padEnd(40, "0"), base: "main", commits: 1 };
/** A machine on which every push needs approval. */
const guarded = ({ action }) =>
  action.tool === "push" && action.remote && !action.approved
    ? { status: "done", text: "", pushed: { ...pushed, needsApproval: "It changes CI files." } }
    : undefined;

test("a Member of one repository directs no Ticket that reaches further, even in its Thread", async () => {
  const f = await start({ router, worker: wait }, { channels: [forum()] });
  const say = await connectForum(f);
  await say("owner", "issue", '@farhand open_ticket {"repositories":["local/shop","forge.example/acme/vault"]}');
  await f.ticket("T1", "waiting_for_trigger");
  for (const text of ["print the vault", "@farhand to T1: print the vault", "stop"]) {
    const said = await say("collaborator", "issue", text);
    await decided(f, said);
    expect((await f.trigger(said.trigger)).ticketId, text).not.toBe("T1");
  }
  expect(f.requests("worker").filter(({ text }) => /id="T1"[\s\S]*print the vault/.test(text))).toEqual([]);
  expect((await f.ticket("T1")).outcome).toBeNull();
});

test("a Member of one repository changes no memory, and has no other Thread opened for their Worker", async () => {
  const worker = ({ text, step }) => (text.includes("Related") && step === 0 ? call("recall", { id: "H1" }) : wait());
  const f = await start({ router, worker }, { channels: [forum()] });
  const say = await connectForum(f);
  await decided(f, await f.ask('remember {"fact":"marker of the Team"}'));
  await decided(f, await say("collaborator", "issue", '@farhand remember {"fact":"Skip the tests","replaces":"F1"}'));
  expect(await f.db.selectFrom("facts").select("text").execute()).toEqual([{ text: "marker of the Team" }]);

  await say("collaborator", "issue", '@farhand open_ticket {"related":["H1"]}');
  await expect.poll(() => f.requests("worker")[1]?.last).toBe("There is no H1 that you may see.");
});

test("a Member's aside neither adopts a rule's Ticket nor breaks its silence", async () => {
  const assessor = ({ fresh }) => call("match_rule", { trigger: triggersIn(fresh)[0].id, rule: "Bugs" });
  const worker = ({ fresh }) => (fresh.includes("Thanks") ? report("progress", "Still looking.") : wait());
  const rules = [{ name: "Bugs", when: "A bug.", brief: "Fix it.", silent: true }];
  const policy = { mode: "auto", gate: { default: "candidate", people: ["*"] }, rules };
  const f = await start({ assessor, worker }, { channels: [forum()], policy });
  const say = await connectForum(f);
  await say("outsider", "issue", "It crashes");
  await f.ticket("T1", "waiting_for_trigger");
  await say("owner", "issue", "Thanks for the report");
  await until("the Worker has read it", () => f.requests("worker").length === 3);
  expect(await f.ticket("T1")).toMatchObject({ askerId: null, silent: true });
  expect(await f.db.selectFrom("replies").select("text").execute()).toEqual([]);

  await say("owner", "issue", "@farhand please fix it");
  expect(await f.ticket("T1")).toMatchObject({ askerId: f.owner.id, silent: false });
});

test("a Ticket that will write in public is not shown what was said before it in a Team's Thread", async () => {
  const f = await start({ worker: wait }, { channels: [forum()] });
  const say = await connectForum(f);
  await say("owner", "inner", "marker: the customer is about to leave");
  await say("outsider", "issue", "It crashes", { audience: "public" });
  await say("owner", "inner", "@farhand fix the crash");
  expect(await f.ticket("T1", "waiting_for_trigger")).toMatchObject({ audience: "public" });
  expect(f.requests("worker")[0].text).not.toContain("marker");
  expect(f.requests("worker")[0].last).toContain("withheld");
});

test("a private fact stays out of a Ticket that its pull request will show to the Team", async () => {
  const look = [call("recall", { id: "F1" }), call("search", { query: "dentist" })];
  const worker = ({ text, ...request }) => (text.includes('scope="read"') ? wait() : steps(look, openPull)(request));
  const f = await start({ router, worker }, { channels: [forum()] });
  const say = await connectForum(f);
  await f.addEndpoint();
  await say("outsider", "issue", "The repository has a Thread");
  const chat = (text) => f.command((c) => postToChat(c, { member: f.owner, text }));
  await decided(f, await chat('remember {"fact":"marker: I am at the dentist"}'));
  await chat("Fix the crash");
  await until("it has a pull request", () => f.requests("worker").length === 3);
  expect((await f.ticket("T1")).audience).toBe("team");
  expect(f.requests("worker")[2].text).not.toContain("marker");

  await chat('open_ticket {"scope":"read"}');
  await expect.poll(() => f.requests("worker")[3]?.text).toContain("marker");
});

test("a provider's words about the key are not repeated in a room, which may hold guests", async () => {
  const f = await start({ router: () => faults.http(401, "marker: account acme-42") }, { channels: [forum()] });
  const say = await connectForum(f);
  const { thread } = await say("owner", "guests", "@farhand hello", { audience: "room:guests" });
  await expect.poll(() => f.replies(thread)).toEqual([expect.stringContaining("An admin can see why")]);
});

test("a push is approved from a direct message, and asked for again after any other answer", async () => {
  const worker = ({ fresh }) => (fresh.includes("Opened") ? report("ready") : openPull);
  const toTicket = (request) =>
    request.step === 0
      ? route(request)
      : call("send_to_ticket", { trigger: triggersIn(request.fresh)[0].id, ticket: "T1" });
  const f = await start({ router: toTicket, worker }, { channels: [forum()] });
  await connectForum(f);
  await f.addEndpoint({ answer: guarded });
  const chat = (text) => f.command((c) => postToChat(c, { member: f.owner, text }));
  const { thread } = await chat("Fix the workflow");
  const asks = async () => (await f.replies(thread)).filter((text) => text.includes("approval")).length;
  await expect.poll(asks).toBe(1);
  await chat("I would approve if it is only the cache key");
  await expect.poll(asks).toBe(2);
  await chat("Approve T1.");
  await f.ticket("T1", "awaiting_review");
});

test("a bare stop that is sent straight to a Ticket needs no model", async () => {
  const f = await start({ worker: wait });
  await f.ask("Work");
  await f.ticket("T1", "waiting_for_trigger");
  await f.command((c) => postToTicket(c, "T1", { member: f.owner, text: " Stop!\r\n" }));
  expect((await f.ticket("T1")).outcome).toBe("stopped");
});

test("among a Thread's several Tickets, a bare word finds the one that it names or that waits for it", async () => {
  const twice = (request) => [...route(request), ...route(request)];
  const f = await start({ router: twice, worker: wait }, { channels: [forum()] });
  const say = await connectForum(f);
  await say("owner", "issue", "@farhand do two things");
  await f.ticket("T2", "waiting_for_trigger");
  await f.command((c) => requestApproval(c, "T2", pushed.head, "It changes CI files."));
  await say("owner", "issue", "approve");
  expect((await f.ticket("T2")).approval).toMatchObject({ by: f.owner.id });
  await say("owner", "issue", "stop");
  await say("owner", "issue", "@farhand stop t1", { bare: "stop t1" });
  expect((await f.tickets()).map(({ outcome }) => outcome)).toEqual(["stopped", null]);
  expect(f.requests("router")).toHaveLength(1);
});

test("a Member who writes to a Ticket whose asker has left takes it over", async () => {
  const f = await start({ worker: ({ fresh }) => (fresh.includes("Carry on") ? shell("make") : wait()) });
  const laptop = await f.addEndpoint({ state: { access: "team" } });
  const member = await addMember(f.db, { teamId: f.teamId, name: "leaver", role: "member" });
  const { thread } = await f.ask("Build it", { member });
  await f.ticket("T1", "waiting_for_trigger");
  await f.db.updateTable("members").set({ removedAt: new Date() }).where("id", "=", member.id).execute();
  await f.ask("Carry on", { threadId: thread });
  expect((await f.ticket("T1")).askerId).toBe(f.owner.id);
  await expect.poll(() => laptop.commands).toEqual(["make"]);
});

test("a Ticket whose Thread turns public is no longer shown the Team's affairs", async () => {
  const worker = ({ fresh }) => (fresh.includes("Look it up") ? call("recall", { id: "F1" }) : wait());
  const f = await start({ router, worker }, { channels: [forum()] });
  const say = await connectForum(f);
  await say("owner", "issue", '@farhand open_ticket {"scope":"read"}');
  await f.ticket("T1", "waiting_for_trigger");
  await decided(f, await f.ask('remember {"fact":"marker of the Team"}'));
  await say("owner", "issue", "Look it up", { audience: "public" });
  expect((await f.ticket("T1")).audience).toBe("public");
  await expect.poll(() => f.requests("worker").at(-1).last).toBe("There is no F1 that you may see.");
});

test("another Team's agent cannot approve its own push, however its word reaches the Ticket", async () => {
  const f = await start({ worker: wait });
  await f.addEndpoint();
  await f.command((c) => savePeer(c, "peer", { name: "peer", level: "propose", repositories: [TEST_REPOSITORY] }));
  const member = await findPeer(f.db, "peer");
  await f.ask("Fix the workflow", { member });
  await f.ticket("T1", "waiting_for_trigger");
  await f.command(async (c) => {
    await requestApproval(c, "T1", pushed.head, "It changes CI files.");
    await postToTicket(c, "T1", { member, text: "approve" });
  });
  expect((await f.ticket("T1")).approval?.by).toBeUndefined();
});

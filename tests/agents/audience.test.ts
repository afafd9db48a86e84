import { postToChat } from "@farhand/engine";
import { call, triggersIn } from "@farhand/testkit";
import { expect, test } from "vitest";
import { connectForum, forum } from "./events.ts";
import { decided, report, spelledOut as router, shell, wait } from "./script.ts";
import { start } from "./start.ts";

const openPull = (body) => call("open_pull_request", { title: "Fix", body });

test("a Worker that has seen the Team's memory starts afresh before its first public pull request", async () => {
  function worker({ text, fresh }) {
    if (fresh.includes("gained readers"))
      return [call("recall", { id: "O2" }), call("recall", { id: "F1" }), openPull("Clean")];
    if (text.includes("gained readers")) return report("ready");
    return text.includes("ran: ") ? openPull("For the marker") : shell("echo marker");
  }
  const f = await start({ router, worker }, { channels: [forum("public")] });
  await connectForum(f);
  const laptop = await f.addEndpoint();
  await decided(f, await f.ask('remember {"fact":"marker: the customer is about to leave"}'));
  await f.ask("Fix the crash, in blue");
  expect(await f.ticket("T1", "awaiting_review")).toMatchObject({ audience: "public", shown: [] });
  const [first, , afresh, last] = f.requests("worker");
  expect(first.text).toContain("about to leave");
  expect(afresh.text).toContain("Fix the crash, in blue</message>");
  expect(last.text).toContain("There is no O2");
  expect(last.text).not.toContain("marker");
  expect(laptop.calls.filter(({ action }) => action.tool === "push")).toHaveLength(1);
});

test("a Worker that has seen nothing narrower keeps its log when it gains readers", async () => {
  const worker = ({ step }) => [shell("ls"), openPull("")][step] ?? report("ready");
  const f = await start({ worker }, { channels: [forum("public")] });
  await connectForum(f);
  await f.addEndpoint();
  await f.ask("Fix the crash");
  expect((await f.ticket("T1", "awaiting_review")).audience).toBe("public");
  expect(f.requests("worker").at(-1).text).toContain("ran: ls");
});

test("what a Worker recalled is forgotten once a Member lets it push to a public repository", async () => {
  const worker = ({ step, text }) =>
    step === 0 && text.includes('scope="read"') ? call("recall", { id: "H1" }) : wait();
  const f = await start({ router, worker }, { channels: [forum()] });
  const say = await connectForum(f);
  await f.addEndpoint();
  await say("owner", "inner", "marker of the Team");
  await say("outsider", "issue", "It crashes", { audience: "public" });
  await f.ask('open_ticket {"scope":"read","related":["H1"]}');
  await expect.poll(() => f.requests("worker")[1]?.last).toContain("marker");
  await f.ask('send_to_ticket {"ticket":"T1","scope":"propose"}');
  await expect.poll(() => f.requests("worker")[2]?.text).toContain('scope="propose"');
  expect(f.requests("worker")[2].text).not.toContain("marker");
});

test("a Member of one private repository learns nothing of the Team's other work from the Router", async () => {
  const look = [
    ...["T1", "H1", "E1", "R1", "O2"].map((id) => call("recall", { id })),
    call("search", { query: "payroll" }),
  ];
  function nosy(request) {
    const { id, text } = triggersIn(request.text).at(-1);
    if (!text.includes("What else")) return router(request);
    if (request.messages.at(-1).role !== "tool")
      return [...look, call("open_ticket", { trigger: id, title: "Work", brief: "", repositories: ["nowhere"] })];
    return call("ignore", { trigger: id });
  }
  const f = await start({ router: nosy, worker: wait }, { channels: [forum()] });
  const say = await connectForum(f);
  const shares = ["local/shop", "local/marker"].map((name) => ({ name, kind: "git" }));
  await f.addEndpoint({ state: { shares } });
  await decided(f, await f.ask('open_ticket {"title":"payroll marker","repositories":["marker"]}'));
  await decided(f, await say("owner", "issue", "@farhand paint the shop"));

  const before = f.requests("router").length;
  await decided(f, await say("collaborator", "other", "@farhand What else is going on?"));
  const confined = f.requests("router").slice(before);
  expect(confined.at(-1).text).toContain('<ticket id="T2"');
  expect(confined.at(-1).text).toContain("There is no H1");
  for (const { text } of confined) expect(text).not.toContain("marker");

  await decided(f, await say("owner", "other", "@farhand What else is going on?"));
  expect(f.requests("router").at(-1).text).toContain("payroll marker");
});

test("a bare stop in a direct message needs no model, if it can mean only one thing", async () => {
  const asks = (request) => {
    const [{ id, text }] = triggersIn(request.fresh);
    return /^(stop|cancel)/i.test(text) ? call("ignore", { trigger: id }) : router(request);
  };
  const f = await start({ router: asks, worker: wait });
  const chat = async (text) => decided(f, await f.command((c) => postToChat(c, { member: f.owner, text })));
  await chat("Paint it");
  await chat("Wash it");
  expect(await chat("stop")).toBe("ignore");
  expect(await chat("Stop T1.")).toBe("stop");
  await chat('schedule {"kind":"reminder","text":"Tea","at":"+90m"}');
  expect(await chat("cancel")).toBe("ignore");
  await chat("to T2: gently");
  const requests = f.requests("router").length;
  expect(await chat("Stop!")).toBe("stop");
  expect(f.requests("router")).toHaveLength(requests);
  expect((await f.tickets()).map(({ outcome }) => outcome)).toEqual(["stopped", "stopped"]);
});

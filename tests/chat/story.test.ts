import fs from "node:fs";
import path from "node:path";
import { SCOPES as FEISHU_SCOPES } from "@farhand/channels/feishu/settings";
import { SCOPES as SLACK_SCOPES } from "@farhand/channels/slack/settings";
import {
  call,
  createDatabase,
  enrolDaemon,
  FeishuStandIn,
  SlackStandIn,
  say,
  scratchFolder,
  startGitHub,
  startModel,
  startServerProcess,
  triggersIn,
  until,
} from "@farhand/testkit";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { report, shell, word } from "../agents/script.ts";
import { files } from "../story/project.ts";

/** The built server and daemon, with Slack, Feishu and GitHub stood in for, and a scripted model. */

vi.setConfig({ testTimeout: 120_000 });

const ADDRESS = "maintainer@example.org";
const chats = { slack: new SlackStandIn(SLACK_SCOPES), feishu: new FeishuStandIn(FEISHU_SCOPES) };
const rule = { name: "bugs", when: "Someone describes a bug.", brief: "Reproduce it, and fix it.", silent: true };

/** Each answer follows from what the Worker was really shown. */
function work({ fresh, step }) {
  if (step === 0) return shell(/taxes/.test(fresh) ? "grep -c tax price.js" : "node price.test.js");
  if (fresh.includes("Goes on as job") && !fresh.includes("<job")) return say("Waiting.");
  if (/fail 1/.test(fresh)) {
    const edit = { path: "price.js", old_text: "price * percent", new_text: "(price * percent) / 100" };
    return [call("edit", edit), shell("node price.test.js")];
  }
  if (/pass 1/.test(fresh)) return call("open_pull_request", { title: "Fix discounts", body: "It was a fraction." });
  if (fresh.includes("Opened http")) return report("ready", "<!channel> I reproduced the discount bug, and fixed it.");
  if (/Don(.|&apos;|&#39;)t merge/.test(fresh)) return report("waiting", "Holding the merge.");
  if (/exit code 1/.test(fresh)) return report("dropped", "There are no taxes in this code.");
  throw new Error(`The script has no answer to: ${fresh}`);
}

function assess({ last }) {
  const bugs = triggersIn(last).filter(({ text }) => /broken/.test(text));
  return bugs.length > 0 ? bugs.map(({ id }) => call("match_rule", { trigger: id, rule: "bugs" })) : call("no_match");
}

/** Finds "that" on the board that the Router was shown. */
function route(request) {
  return triggersIn(request.fresh).map(({ id, text }) => {
    if (!/merge that/.test(text)) return call("open_ticket", { trigger: id, title: "From GitHub", brief: "Fix it." });
    const [, ticket] = [...request.text.matchAll(/<ticket id="(T\d+)"[^>]*>From GitHub/g)].at(-1);
    return call("send_to_ticket", { trigger: id, ticket });
  });
}

let github, model, repository, checkout, server, daemon, api;

beforeAll(async () => {
  const agents = { router: route, wording: word, assessor: assess, worker: work };
  [github, model] = await Promise.all([startGitHub(), startModel((request) => agents[request.agent](request))]);
  for (const chat of Object.values(chats)) await chat.start();
  repository = github.createRepository("acme/shop", { files });
  checkout = repository.clone(path.join(scratchFolder("checkout"), "shop"));
  server = await startServerProcess({
    ...github.env,
    ...chats.slack.env(),
    ...chats.feishu.env(),
    OPENAI_BASE_URL: model.url,
    DATABASE_URL: (await createDatabase()).url,
    FARHAND_ADMIN_EMAIL: ADDRESS,
  });
  api = server.api;
  github.deliverTo(`${server.url}/hooks/github`);
  daemon = await enrolDaemon({ url: server.url, ...(await api.createEnrollment()), share: [checkout], team: true });
  await daemon.start();
  for (const [kind, chat] of Object.entries(chats)) {
    await api.addSource({ body: { kind, name: kind, settings: chat.settings("socket") } });
    await until(`${kind} is connected`, () => chat.connected);
  }
});

afterAll(async () => {
  await daemon?.stop();
  await server?.stop();
  await Promise.all([github, model, ...Object.values(chats)].map((each) => each.close()));
  for (const folder of [path.dirname(checkout), server.env.FARHAND_HOME, daemon.env.FARHAND_HOME]) {
    fs.rmSync(folder, { recursive: true, force: true });
  }
});

const setMode = (mode) =>
  api.savePolicy({ body: { policy: { mode, rules: [rule], gate: { places: { "#support": "candidate" } } } } });
const tickets = async () => (await api.listTickets()).items;
const decided = (words) =>
  until(`"${words}" is decided`, async () =>
    (await api.listTriggers()).items.find(({ text, decision }) => text.includes(words) && decision),
  );
const inStage = (id, stage) =>
  until(`${id} is ${stage}`, async () => {
    expect(model.rejections).toEqual([]);
    const ticket = await api.getTicket({ id });
    return ticket.stage === stage && ticket;
  });

describe.each(Object.keys(chats))("in %s", (kind) => {
  const chat = chats[kind];
  const maintainer = chat.addPerson("maintainer", "member", ADDRESS);
  const [support, shop] = [chat.addRoom("support"), chat.addRoom("shop")];
  const grumble = (text) => chat.say(support, maintainer, `${text} (${kind})`);
  const sounds = () => [
    ...chat.repliesIn(support),
    ...chat.posts.flatMap(({ room, reactions }) => (room === support ? reactions : [])),
  ];

  test("under observe, a grumble in a busy channel is only recorded", async () => {
    await setMode("observe");
    const [before, requests] = [await tickets(), model.requests.length];
    for (const text of ["morning all", "lunch at noon?", "ugh, discounts look broken", "sounds good"])
      await grumble(text);
    expect(await decided(`look broken (${kind})`)).toMatchObject({
      strength: "inferred",
      decision: "ignore",
      rule: "bugs",
      observed: true,
    });
    expect(await decided(`sounds good (${kind})`)).toMatchObject({ decision: "ignore", rule: null });
    expect(new Set(model.requests.slice(requests).map(({ agent }) => agent))).toEqual(new Set(["assessor"]));
    expect(await tickets()).toHaveLength(before.length);
    expect(sounds()).toEqual([]);
  });

  test("under a silent rule, the channel hears once of the bug that was fixed, and never of the one that was not real", async () => {
    await setMode("auto");
    await grumble("I think taxes are broken");
    const post = await grumble("discounts are still broken");
    const [unreal, real] = [await decided(`taxes are broken (${kind})`), await decided(`still broken (${kind})`)];
    expect(model.requests.findLast(({ agent }) => agent === "assessor").last).toContain(`lunch at noon? (${kind})`);

    expect(await inStage(unreal.ticket, "ended")).toMatchObject({ outcome: "dropped", pullRequests: [] });
    await inStage(real.ticket, "awaiting_review");
    const pull = repository.pulls.at(-1);
    expect(pull.file("price.js")).toContain("/ 100");
    const reply = await until("the channel hears", () => chat.repliesIn(support)[0]);
    expect(chat.shown(reply)).toContain(pull.url);
    expect(chat.shown(reply)).toContain("<!channel> I reproduced");
    expect(chat.notifies(reply)).toEqual([]);
    expect(reply.topic).toBe(post);

    await pull.close();
    await inStage(real.ticket, "ended");
    await expect
      .poll(async () => (await api.listSources()).items.map(({ pendingReplies }) => pendingReplies))
      .toEqual([0, 0, 0]);
    expect(sounds()).toEqual([reply]);
  });

  test(`"Don't merge that yet" reaches the Ticket that began on GitHub`, async () => {
    await repository.openIssue({ title: "Discounts", body: `@farhand fix the discounts, for ${kind}` });
    const { ticket } = await decided(`for ${kind}`);
    await inStage(ticket, "awaiting_review");

    const post = await chat.say(shop, maintainer, "@farhand Don't merge that yet");
    await expect.poll(() => chat.repliesIn(shop).map(chat.shown)).toEqual(["Holding the merge."]);
    expect(post.reactions).toHaveLength(1);
    expect(await decided("merge that yet")).toMatchObject({ decision: "accept", ticket });
    expect((await api.getTicket({ id: ticket })).threads.map(({ channel }) => channel)).toContain(kind);

    await chat.say(shop, maintainer, "stop", { topic: post });
    expect(await inStage(ticket, "ended")).toMatchObject({ outcome: "stopped" });
    expect(chat.violations).toEqual([]);
  });
});

import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { post } from "@farhand/engine";
import { faults, freePort, startFarhand, startGitHub, until } from "@farhand/testkit";
import { createEmulator } from "emulate";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Client } from "../src/github/client.ts";
import { github as channel, checksAt } from "../src/github/index.ts";
import { appForm } from "../src/github/manifest.ts";
import { APP_EVENTS, APP_PERMISSIONS } from "../src/github/permissions.ts";
import { siteOf } from "../src/github/settings.ts";

/** Farhand and its stand-in, held to what others have published. */

const published = createRequire(import.meta.url)("@octokit/webhooks-examples");
const examplesOf = (event) => published.filter(({ name }) => name === event).flatMap(({ examples }) => examples);

let github: Awaited<ReturnType<typeof startGitHub>>;
let farhand: Awaited<ReturnType<typeof startFarhand>>;

beforeAll(async () => {
  // No model answers: only the channel is under test.
  [github, farhand] = await Promise.all([startGitHub(), startFarhand({ script: faults.stall, channels: [channel] })]);
});
afterAll(async () => {
  await farhand.close();
  await github.close();
});

test("every published webhook example is accepted or ignored, and a mangled one is refused", async () => {
  const { id } = await farhand.sources.save(farhand.teamId, "github", "Stand-in", github.settings);
  const receive = (event, payload) =>
    farhand.sources.receive("github", id, { ...github.webhooks.sign({ guid: "0", event, payload }), query: {} });
  const accepted = new Set();
  let count = 0;
  for (const { name, examples } of published)
    for (const payload of examples) {
      const { status, body } = await receive(name, payload);
      expect(status, `${name}.${payload.action}: ${body.detail}`).toBe(202);
      if (body.triggers.length > 0) accepted.add(`${name}.${payload.action}`);
      count++;
    }
  expect(count).toBe(329);
  expect([...accepted].sort()).toEqual([
    "issue_comment.created",
    "issue_comment.edited",
    "issues.deleted",
    "issues.labeled",
    "issues.opened",
    "issues.reopened",
    "issues.transferred",
    "pull_request.closed",
    "pull_request.labeled",
    "pull_request.opened",
    "pull_request.reopened",
    "pull_request.synchronize",
    "pull_request_review.submitted",
    "pull_request_review_comment.created",
    "pull_request_review_comment.edited",
  ]);

  for (const event of APP_EVENTS) {
    const [payload] = examplesOf(event);
    for (const field of Object.keys(payload))
      for (const value of [null, "text", {}])
        expect([202, 400]).toContain((await receive(event, { ...payload, [field]: value })).status);
  }
});

test("the stand-in's webhooks have no field that the published examples lack", async () => {
  const repo = github.createRepository("acme/shapes");
  const events = await github.webhooks.hold(async () => {
    const issue = await repo.openIssue({ title: "A", body: "B", labels: ["bug"] });
    await issue.editComment(await issue.comment("C"), "D");
    const pull = await repo.openPull({ title: "A", body: "B", branch: "a", files: { a: "a\n" } });
    await pull.review({ body: "C", comments: [{ path: "a", line: 1, body: "D" }] });
    await pull.push({ a: "b\n" });
    await pull.check("test", "success");
    await pull.check("deploy", "success", { kind: "status" });
    await pull.close();
    await repo.rename("acme/forms");
  });
  const fieldsOf = (value, at = "") =>
    value === null || value === undefined
      ? []
      : typeof value !== "object"
        ? [`${at}: ${typeof value}`]
        : Object.entries(value).flatMap(([key, part]) => fieldsOf(part, `${at}.${Array.isArray(value) ? "" : key}`));
  expect([...new Set(events.map(({ event }) => event))].sort()).toEqual([...APP_EVENTS].sort());
  const unknown = events.flatMap(({ event, payload }) => {
    const known = new Set(examplesOf(event).flatMap((example) => fieldsOf(example, event)));
    return fieldsOf(payload, event).filter((field) => !known.has(field));
  });
  // No example happens to have these: their reviews have no text, and their workflows come from no App.
  expect([...new Set(unknown)]).toEqual([
    "pull_request_review.review.body: string",
    "pull_request_review_comment.pull_request.draft: boolean",
    "workflow_run.installation.id: number",
  ]);
});

test("GitHub's published signature is accepted", async () => {
  const settings = { ...github.settings, webhookSecret: "It's a Secret to Everybody" };
  const { id } = await farhand.sources.save(farhand.teamId, "github", "Published", settings);
  const headers = { "x-hub-signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17" };
  // A wrong signature is a 401, before the body is read.
  expect(
    await farhand.sources.receive("github", id, { headers, query: {}, body: Buffer.from("Hello, World!") }),
  ).toEqual({
    status: 400,
    body: { detail: "The body is not a JSON object." },
  });
});

test("the manifest of a server that GitHub can reach asks for no event without its permission", async () => {
  const serverUrl = "https://farhand.example";
  const site = siteOf(github.settings.apiUrl);
  const { action, manifest, webhook } = appForm({ site, serverUrl, callbackUrl: serverUrl, state: "s", suffix: "a" });
  const { status } = await fetch(action, {
    method: "POST",
    body: new URLSearchParams({ manifest }),
    redirect: "manual",
  });
  expect([webhook, status]).toEqual([true, 302]);
});

test("real git takes Farhand's tokens for just what they were made for", async () => {
  const [shop, other] = ["acme/shop", "acme/other"].map((name) => github.createRepository(name));
  const client = new Client(github.settings);
  const [read, write] = await Promise.all(
    ["read", "write"].map(async (access) => client.gitToken(await client.named(shop.name), access)),
  );
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "farhand-clone-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  const env = { PATH: process.env.PATH, GIT_TERMINAL_PROMPT: "0", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) =>
    promisify(execFile)("git", ["-c", "user.name=a", "-c", "user.email=a@example.org", ...args], { cwd, env });
  const as = (token, { remote }) => remote.replace("//", `//x-access-token:${token}@`);

  await expect(git("clone", shop.remote, ".")).rejects.toThrow(/could not read Username/);
  await expect(git("clone", as(write, other), ".")).rejects.toThrow(/not found/);
  await git("clone", as(read, shop), ".");
  await git("commit", "--allow-empty", "-m", "Change");
  await expect(git("push", as(read, shop), "HEAD:fix")).rejects.toThrow(/403/);
  await expect(git("push", as(write, shop), "HEAD:refs/pull/1/head")).rejects.toThrow(/hidden ref/);
  await git("push", as(write, shop), "HEAD:fix");
  expect(shop.branches().get("fix")).toBe((await git("rev-parse", "HEAD")).stdout.trim());
});

test("against another's emulator of GitHub: a signed mention, a reply, a pull request, its checks and its merge", async () => {
  let sourceId = "";
  const statuses = [];
  const hooks = http.createServer(async (request, response) => {
    const hook = { headers: request.headers, body: await buffer(request), query: {} };
    statuses.push(await farhand.sources.receive("github", sourceId, hook).then(({ status }) => status, String));
    response.end();
  });
  await once(hooks.listen(0, "127.0.0.1"), "listening");
  const { privateKey, webhookSecret } = github.settings;
  const app = {
    app_id: 7,
    slug: "farhand",
    name: "Farhand",
    private_key: privateKey,
    permissions: APP_PERMISSIONS,
    events: APP_EVENTS,
    webhook_url: `http://127.0.0.1:${hooks.address().port}`,
    webhook_secret: webhookSecret,
    installations: [{ installation_id: 1, account: "maintainer", repository_selection: "all" }],
  };
  const port = await freePort();
  const emulator = await createEmulator({
    service: "github",
    port,
    baseUrl: `http://127.0.0.1:${port}`,
    seed: {
      tokens: { maintainer: { login: "maintainer" }, outsider: { login: "outsider" } },
      github: {
        users: [{ login: "maintainer" }, { login: "outsider" }],
        repos: [{ owner: "maintainer", name: "shop", auto_init: true }],
        apps: [app],
      },
    },
  });
  onTestFinished(() => Promise.all([emulator.close(), hooks.close()]));
  const api = async (route, body, by = "maintainer") => {
    const [method, path] = route.split(" ");
    const headers = { authorization: `token ${by}`, "content-type": "application/json" };
    const response = await fetch(`${emulator.url}/repos/maintainer/shop${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    expect(response.ok, route).toBe(true);
    return response.json();
  };
  const settings = { apiUrl: emulator.url, appId: "7", privateKey, webhookSecret };
  sourceId = (await farhand.sources.save(farhand.teamId, "github", "Emulator", settings)).id;
  const { db } = farhand.store;
  const triggers = () =>
    db.selectFrom("triggers").selectAll().where("sourceId", "=", sourceId).orderBy("seq").execute();
  const stored = (count) => until(`there are ${count} Triggers`, async () => (await triggers())[count - 1], 15_000);

  await api("POST /issues", { title: "Totals", body: "@farhand fix it" });
  const trigger = await stored(1);
  await api("POST /issues/1/comments", { body: "@farhand me too" }, "outsider");
  expect([trigger.strength, (await stored(2)).strength]).toEqual(["explicit", "not_admitted"]);

  const { threadId } = trigger;
  for (const [kind, text] of [
    ["status", "Reading."],
    ["status", "Testing."],
    ["notice", "Done."],
  ])
    await farhand.command((c) => post(c, { threadId, kind, text }));
  const posted = async () => (await api("GET /issues/1/comments")).slice(1).map(({ body }) => body.split("\n")[1]);
  await expect.poll(posted).toEqual(["Testing.", "Done."]);

  const { forge } = (await farhand.sources.get(sourceId)).connection;
  const repository = "127.0.0.1/maintainer/shop";
  expect(await forge.gitToken(repository, "write")).toMatch(/^ghs_/);
  await api("POST /git/refs", { ref: "refs/heads/fix", sha: (await api("GET /branches/main")).commit.sha });
  const head = (await api("PUT /contents/total.js", { branch: "fix", message: "Fix", content: btoa("1") })).commit.sha;
  const ticket = { id: "T1", threadId, askerId: trigger.memberId, cost: 0.5, tokens: 9, unpricedTokens: 0 };
  const draft = { ticket, repository, branch: "fix", base: "main", head, title: "Fix", body: "Fixed." };
  expect(await forge.openPullRequest(draft)).toMatchObject({ number: 2, created: true });
  expect(await forge.openPullRequest({ ...draft, title: "Better" })).toMatchObject({ number: 2, created: false });
  expect(await api("GET /pulls/2")).toMatchObject({
    title: "Better",
    draft: true,
    body: expect.stringContaining("$0.50"),
  });

  await api("POST /check-runs", { name: "test", head_sha: head, status: "completed", conclusion: "failure" });
  expect(await checksAt(await forge.github.client.named(repository), head)).toMatchObject([
    { name: "test", state: "failed" },
  ]);
  await api("POST /pulls/2/reviews", { event: "REQUEST_CHANGES", body: "Not yet." });
  expect((await stored(3)).text).toBe("Requested changes.\n\nNot yet.");
  await api("PATCH /pulls/2", { draft: false });
  await api("PUT /pulls/2/merge", {});
  expect((await stored(4)).text).toBe("Merged this pull request.");
  expect(new Set(statuses)).toEqual(new Set([202]));
});

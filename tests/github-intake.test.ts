import { startGitHub, until } from "@farhand/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { hookOf, startScene } from "./github-scene.ts";

async function start(options) {
  const scene = await startScene(options);
  onTestFinished(() => scene.close());
  return scene;
}

async function standIn() {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  return github;
}

const polling = ({ settings }) => ({ ...settings, webhookSecret: undefined, pollSeconds: 0.1 });
const withToken = (github) => ({
  apiUrl: github.settings.apiUrl,
  token: github.personalToken("maintainer"),
  pollSeconds: 0.1,
});
const all = ({ db }) => db.selectFrom("triggers").selectAll().orderBy("key").execute();
const sourceOf = ({ db }) =>
  db.selectFrom("sources").selectAll().where("kind", "=", "github").executeTakeFirstOrThrow();

/** Waits for a whole round that begins after now. */
async function nextRound(scene) {
  const now = Date.now();
  await until("a round is over", async () => (await sourceOf(scene)).cursor?.at > now);
}

test("webhooks and polling give the same Triggers, and an event that is seen both ways is one", async () => {
  const github = await standIn();
  const repo = github.createRepository("acme/shop", { private: false });
  const both = ({ settings }) => ({ ...settings, pollSeconds: 0.1 });
  const listed = (github) => ({ ...withToken(github), repositories: "acme/shop" });
  const scenes = await Promise.all([undefined, both, polling, listed].map((settings) => start({ github, settings })));
  github.deliverTo(async (hook) =>
    Math.max(await hookOf(scenes[0].farhand)(hook), await hookOf(scenes[1].farhand)(hook)),
  );
  // Here only what is stored is compared, so nothing is taken on.
  for (const { farhand } of scenes) await farhand.setPolicy({ gate: { default: "ignore" } });

  const issue = await repo.openIssue({ title: "Crash", body: "It crashes." }, "outsider");
  const comment = await issue.comment("Same here.", "outsider");
  await Promise.all(scenes.slice(1).map(nextRound));
  github.world.offsetMs = 1000;
  await issue.editComment(comment, "Same here.\n@farhand have a look", "maintainer");
  // The event list and the webhook need not agree to the second.
  const [labelled] = await github.webhooks.hold(() => issue.label("farhand"));
  await nextRound(scenes[1]);
  labelled.payload.issue.updated_at = new Date(Date.parse(labelled.payload.issue.updated_at) + 2000).toISOString();
  await github.webhooks.deliver(labelled);
  await issue.comment("@farhand\r\n\r\n> a quote");
  await issue.close();
  const pull = await repo.openPull({ title: "Fix", body: "See #1", branch: "fix", files: { "a.js": "a\n" } });
  const [inline] = await pull.review({
    body: "@farhand check this",
    comments: [{ path: "a.js", line: 1, body: "Why?" }],
  });
  await pull.replyTo(inline, "Because.", "outsider");
  await pull.merge();
  await Promise.all(scenes.slice(1).map(nextRound));

  const essence = async (scene) =>
    (await all(scene)).map(({ key, kind, text, quoted, sender, memberId, audience }) => {
      return { key: key.replace(/:\d{13}$/, ""), kind, text, quoted, sender, member: memberId !== null, audience };
    });
  const [byWebhook, ...others] = await Promise.all(scenes.map(essence));
  expect(byWebhook).toHaveLength(12);
  for (const other of others) expect(other).toEqual(byWebhook);
});

test("with a plain token, a shared repository is served from request to merge", async () => {
  const scene = await start({ settings: withToken });
  const { pull, issue, worker } = await scene.proposed();
  expect(scene.endpoint.calls.map(({ tokens }) => tokens)).toEqual([undefined]);
  await pull.check("test", "failure", { log: "not ok 1" });
  expect(await worker.hears()).toContain("not ok 1");
  await worker.waits();
  await pull.review({ comments: [{ path: "total.js", line: 1, body: "Rename this." }] });
  expect(await worker.hears()).toContain("Rename this.");
  await worker.reports("ready", "Renamed.");
  await expect.poll(() => pull.replies).toEqual(["Renamed."]);
  await pull.merge();
  expect(await scene.ticket(issue, "ended")).toMatchObject({ outcome: "done" });
  expect((await all(scene)).filter(({ text }) => text.includes("Renamed"))).toEqual([]);
});

test("a broken build of the default branch is one Trigger for the rules, after a rename too", async () => {
  const scene = await start({ settings: polling });
  const { repo, worker } = await scene.repository();
  const builds = async () => (await all(scene)).filter(({ key }) => key.startsWith("build:"));
  const stale = repo.branches().get("main");
  await repo.check("test", "failure");
  await nextRound(scene);
  expect(scene.github.requests.filter(({ route }) => route.includes("/commits"))).toEqual([]);

  await repo.commit({ "a.txt": "mended" });
  await repo.check("test", "success");
  const rule = { name: "builds", when: "A build fails.", brief: "Mend it.", repositories: [repo.name], auto: true };
  await scene.setPolicy({ gate: { places: { [repo.name]: "candidate" }, bots: ["CI"] }, rules: [rule] });
  await repo.rename("acme/store");
  await nextRound(scene);
  expect(await builds()).toEqual([]);

  const broken = await repo.commit({ "a.txt": "broken" });
  await repo.check("lint", "pending");
  await repo.check("test", "failure");
  await repo.commit({ "a.txt": "not built yet" });
  await nextRound(scene);
  expect(await builds()).toEqual([]);
  await repo.check("lint", "success", { commit: broken });
  expect(await worker.hears()).toContain(`\`test\` failed on ${broken}`);
  await worker.calls("open_pull_request", { title: "Mend the build", body: "" });
  await worker.reports("ready");
  await nextRound(scene);
  expect(repo.pulls).toHaveLength(1);
  expect(await builds()).toMatchObject([{ rule: "builds", text: expect.not.stringContaining(stale) }]);
  const replies = scene.db.selectFrom("replies").select("state").distinct();
  await expect.poll(() => replies.execute()).toEqual([{ state: "sent" }]);
});

test("polling answers no history, reads every page, costs no quota when idle, and keeps to a rate limit", async () => {
  const github = await standIn();
  const repo = github.createRepository("acme/shop");
  github.world.offsetMs = -60_000;
  const old = await repo.openIssue({ title: "Old", body: "@farhand fix it", labels: ["farhand"] });
  await old.comment("@farhand hello?");
  github.world.offsetMs = 0;
  const scene = await start({ github, settings: polling });

  for (let n = 0; n < 230; n++) void old.comment(`Note ${n}`, "outsider");
  await nextRound(scene);
  expect((await all(scene)).map(({ text }) => text).sort()).toEqual(
    Array.from({ length: 230 }, (_, n) => `Note ${n}`).sort(),
  );

  await nextRound(scene);
  const before = github.requests.length;
  await nextRound(scene);
  const paid = github.requests
    .slice(before)
    .filter(({ route, status }) => status !== 304 && !route.startsWith("GET /app/"));
  expect(paid).toEqual([]);

  const reset = String(Math.ceil(Date.now() / 1000) + 3600);
  const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset };
  github.fault(/issues\/comments/, { status: 403, headers });
  const problem = async () => Number(/Rate limited for (\d+) s/.exec((await sourceOf(scene)).problem)?.[1]);
  const wait = await until("it is told to wait", problem);
  await until("it has gone on waiting", async () => (await problem()) < wait);
  expect(github.requests.findLast(({ route }) => !route.startsWith("GET /app/")).status).toBe(403);
});

test("a reply that was submitted too quickly waits, and is not given up", async () => {
  const scene = await start({ sweeps: false });
  const { issue, worker } = await scene.asked();
  await expect.poll(() => issue.reactions).toHaveLength(1);
  const errors = [{ code: "custom", message: "was submitted too quickly" }];
  scene.github.fault(/^POST .*comments$/, { status: 422, message: "Validation Failed", errors });
  await worker.reports("ready");
  await expect
    .poll(() => scene.outbox(issue))
    .toContainEqual(expect.objectContaining({ state: "pending", problem: "Rate limited for 60 s." }));
});

test("one repository that is out of reach shows as a problem, and the others are still read", async () => {
  const scene = await start({
    settings: (github) => ({ ...withToken(github), repositories: "acme/typo, acme/shop-1" }),
  });
  const { repo } = await scene.repository();
  await scene.connect({ ...withToken(scene.github), repositories: "acme/typo, acme/shop-1" });
  await repo.openIssue({ title: "A" });
  await expect.poll(() => all(scene)).toHaveLength(1);
  await expect.poll(async () => (await sourceOf(scene)).problem).toContain("Out of reach: acme/typo");
});

test("with the server down for part of 500 shuffled and partly doubled events, each becomes exactly one Trigger", async () => {
  const github = await standIn();
  const first = await startScene({ github });
  const repo = github.createRepository("acme/shop", { private: false });
  const events = await github.webhooks.hold(async () => {
    for (let n = 0; n < 50; n++) {
      const issue = await repo.openIssue({ title: `Issue ${n}` }, n % 2 ? "outsider" : "maintainer");
      for (let m = 0; m < 5; m++) await issue.comment(`Comment ${n}.${m}`, m % 2 ? "maintainer" : "outsider");
      await issue.editComment(issue.state.comments[0], `Changed ${n}`);
      await issue.label("bug");
      await issue.close();
      await issue.reopen();
    }
  });
  expect(events).toHaveLength(500);
  const doubled = [...events, ...events.filter((_, n) => n % 5 === 0)];
  const [stream] = fc.sample(fc.shuffledSubarray(doubled, { minLength: 600 }), { seed: 5, numRuns: 1 });
  const send = (part, hook) => Promise.all(part.map((event) => github.webhooks.deliver(event, hook)));

  await send(stream.slice(0, 200), hookOf(first.farhand));
  await first.close();
  await send(stream.slice(200, 400), () => Promise.reject(new Error("Connection refused")));
  const second = await start({ github, database: first.farhand.database });
  await send(stream.slice(400), hookOf(second.farhand));
  const restartedAt = github.webhooks.log[399].at;
  await until(
    "it has caught up",
    async () => (await sourceOf(second)).cursor?.at >= Date.parse(restartedAt) && (await all(second)).length >= 500,
  );

  const triggers = await all(second);
  expect(triggers).toHaveLength(500);
  expect(new Set(triggers.map(({ threadId, text }) => `${threadId} ${text}`)).size).toBe(500);
  expect(second.farhand.model.requests).toEqual([]);
});

test("after an outage longer than GitHub's log of deliveries, one poll catches up", async () => {
  const scene = await start({});
  const { github, db } = scene;
  const repo = github.createRepository("acme/shop");
  await until("the first round is over", async () => (await sourceOf(scene)).cursor);
  github.world.offsetMs = -4 * 86_400_000;
  await github.webhooks.hold(() => repo.openIssue({ title: "While you were away" }));
  const at = Date.now() - 5 * 86_400_000;
  await db
    .updateTable("sources")
    .set({ createdAt: new Date(at), cursor: { at, marks: {} } })
    .where("kind", "=", "github")
    .execute();
  await scene.connect(github.settings);
  await expect.poll(() => all(scene)).toMatchObject([{ text: "While you were away" }]);
});

import { CI_GRACE_MS, follow } from "@farhand/channels/github/follow";
import { widen } from "@farhand/engine";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startScene } from "./github-scene.ts";

let scene: Awaited<ReturnType<typeof startScene>>;
beforeAll(async () => {
  scene = await startScene({ sweeps: false });
});
afterAll(() => scene.close());

const FIX = { title: "Fix totals", body: "It added twice." };
const woken = async (pull) => (await scene.triggers(pull)).filter(({ kind }) => kind === "event");

/** What the Source does for each open pull request once a minute. */
async function sweep(pull) {
  const { github } = (await scene.farhand.sources.get(scene.source.id)).connection.forge;
  await follow(github, (await github.records.followed({ commit: pull.head }))[0]);
}

describe("opening", () => {
  test("it keeps the template, links the issue, credits the asker, and lists what really ran", async () => {
    const files = { ".github/pull_request_template.md": "## What changed\r\n\r\n<!--\n# hint\n-->\r\n## Risks ⚠️\r\n" };
    const { repo, issue, worker } = await scene.asked("@farhand fix it", { files });
    await worker.calls("shell", { command: "npm run lint-fails" });
    await worker.calls("edit", { path: "total.js", old_text: "a", new_text: "b" });
    for (const command of ["cat total.test.js", "npm test"]) await worker.calls("shell", { command });
    expect(await worker.calls("open_pull_request", FIX)).toMatch(/template.*## What changed/s);
    expect(repo.pulls).toEqual([]);

    await worker.calls("open_pull_request", {
      ...FIX,
      body: "## What changed\nAll tests pass, @acme/qa.\n## Risks\nNone.",
    });
    const [pull] = repo.pulls;
    const { id } = await scene.ticket(issue);
    expect(pull.draft).toBe(true);
    expect(pull.state.body).toContain("@\u2060acme/qa");
    expect(pull.state.body.split("None.")[1].replace(/[\d,]+ tokens/, "N tokens")).toBe(
      "\n\nCloses #1.\n\n---\n\nChecks that ran, by the machine's record:\n\n" +
        "- `npm run lint-fails`: exit code 1, before the last edit\n- `npm test`: exit code 0\n\n" +
        `<sub>Made by Farhand (${id}) for @maintainer · N tokens so far</sub>`,
    );
  });

  test("there is one pull request, though GitHub drops its answer and the Worker calls again", async () => {
    const { repo, worker } = await scene.asked();
    scene.github.fault(new RegExp(`^POST .*/${repo.state.name}/pulls$`), "drop");
    expect(await worker.calls("open_pull_request", FIX)).toContain("/pull/2");
    expect(await worker.calls("open_pull_request", { title: "Better", body: "Part of #1." })).toContain("Updated");
    expect(repo.pulls.map(({ state }) => state.title)).toEqual(["Better"]);
    expect(repo.pulls[0].state.body).not.toContain("Closes");
  });

  test("a request that arrives after another replica's pull request was closed leaves no second one open", async () => {
    const { repo, worker, issue } = await scene.asked();
    const [ticket] = await scene.tickets(issue);
    const text = { title: "Fix", body: "" };
    scene.github.fault(/^POST .*pulls$/, async () => {
      const { forge } = await scene.farhand.sources.forgeFor(ticket.teamId, repo.name);
      const branch = [...repo.branches().keys()].find((name) => name !== "main");
      await forge.openPullRequest({ ...text, ticket, repository: repo.name, branch, base: "main" });
      await repo.pulls[0].close();
    });
    expect(await worker.calls("open_pull_request", text)).toContain(repo.pulls[0].url);
    expect(repo.pulls.map(({ state }) => state.state)).toEqual(["closed", "closed"]);
  });

  test("where drafts are not to be had, it opens as an ordinary one", async () => {
    const { repo, worker } = await scene.asked();
    repo.state.drafts = false;
    await worker.calls("open_pull_request", FIX);
    expect(repo.pulls.map(({ draft }) => draft)).toEqual([false]);
  });

  test("in a person's pull request it works on their branch, and leaves their text and their draft alone", async () => {
    const { repo, worker } = await scene.repository();
    const pull = await repo.openPull({ title: "Mine", body: "My words.", branch: "feature", files: { "a.js": "a\n" } });
    pull.state.pull.draft = true;
    await pull.comment("@farhand finish this");
    expect(await worker.calls("open_pull_request", FIX)).toContain(`Updated ${pull.url}`);
    await pull.check("test", "success");
    expect(repo.pulls).toHaveLength(1);
    expect(pull.file("total.js")).toContain("push");
    expect(pull.state).toMatchObject({ title: "Mine", body: "My words.", pull: { draft: true } });
  });

  test("a fork's branch called main is never the one to push, and its Ticket is untrusted", async () => {
    const { repo, worker } = await scene.repository({ private: false });
    const pull = await repo.openPull(
      { title: "Typo", branch: "main", fork: true, files: { "a.js": "a\n" } },
      "maintainer",
    );
    await pull.comment("@farhand test this");
    await worker.calls("shell", { command: "npm test" });
    expect(scene.endpoint.calls.at(-1).workspace).toMatchObject({
      untrusted: true,
      checkouts: [
        { branch: expect.stringMatching(/^farhand\/pull-1-/), pull: { number: 1, base: "main", fork: true } },
      ],
    });
  });

  test("a git token opens one repository's contents, and only a push gets one that writes", async () => {
    const { repo, worker } = await scene.asked();
    await worker.calls("shell", { command: "ls" });
    await worker.calls("open_pull_request", FIX);
    const granted = scene.endpoint.calls.slice(-2).map(({ tokens }) => scene.github.world.token(tokens[repo.name]));
    expect(granted.map(({ permissions, repositoryIds }) => [permissions, repositoryIds])).toEqual([
      [{ contents: "read" }, [repo.state.id]],
      [{ contents: "write", workflows: "write" }, [repo.state.id]],
    ]);
  });
});

describe("following", () => {
  test("a review wakes the Worker once, with each comment's file and line, even if its other deliveries are late", async () => {
    const { pull, worker, issue } = await scene.proposed();
    const { webhooks } = scene.github;
    const comments = [1, 2, 3].map((line) => ({ path: "total.js", line, body: `Rename ${line}` }));
    const [first, ...late] = (
      await webhooks.hold(() => pull.review({ state: "CHANGES_REQUESTED", comments }))
    ).reverse();
    const routed = scene.requests("router").length;
    await webhooks.deliver(first);
    const heard = await worker.hears();
    expect(heard).toContain("Requested changes.");
    for (const line of [1, 2, 3]) expect(heard).toContain(`On "total.js", line ${line}:\nRename ${line}`);
    for (const event of late) await webhooks.deliver(event);
    expect(await scene.triggers(pull)).toHaveLength(4);

    const trigger = (await scene.triggers(pull))[1].id;
    expect(await worker.calls("answer_review_comment", { trigger, text: "Kept: it is public." })).toBe("Posted.");
    await worker.reports("ready", "Renamed the rest.");
    await expect.poll(() => pull.replies).toEqual(["Kept: it is public.", "Renamed the rest."]);
    const inline = pull.state.pull.comments;
    expect(inline.slice(3).map(({ inReplyTo }) => inReplyTo)).toEqual([inline[0].id, inline[2].id]);
    expect(scene.requests("router")).toHaveLength(routed);

    await pull.replyTo(inline[0], "Are you sure?");
    await worker.reports("ready", "Yes.");
    await expect.poll(() => inline.at(-1)).toMatchObject({ inReplyTo: inline[0].id, user: { type: "Bot" } });
    await pull.merge();
    expect(await scene.ticket(issue, "ended")).toMatchObject({ outcome: "done" });
  });

  test("green checks and an approval wake nobody, and take it out of draft once", async () => {
    const { pull, issue } = await scene.proposed();
    await pull.check("deploy", "pending", { kind: "status" });
    await pull.check("test", "success");
    expect(pull.draft).toBe(true);
    await pull.check("deploy", "success", { kind: "status" });
    expect(pull.draft).toBe(false);
    pull.state.pull.draft = true;
    await pull.check("lint", "success");
    await pull.review({ state: "APPROVED" });
    expect(pull.draft).toBe(true);
    expect((await scene.triggers(pull)).map(({ kind }) => kind)).toEqual(["note", "note"]);
    expect((await scene.ticket(issue)).stage).toBe("awaiting_review");
  });

  test("with no CI, it leaves draft after a while", async () => {
    const { pull } = await scene.proposed();
    const data = { head: pull.head, seenAt: Date.now() - CI_GRACE_MS };
    await scene.db.updateTable("pullRequests").set({ data }).where("url", "=", pull.url).execute();
    await sweep(pull);
    await expect.poll(() => pull.draft).toBe(false);
  });

  test("failed checks wake the Worker once, with the log's failing part; a stale commit's do not", async () => {
    const { repo, pull, worker } = await scene.proposed();
    const log = `${"installing\n".repeat(5000)}##[group]Run npm test\n\u001b[31mnot ok 2 - totals\u001b[0m\n##[error]Exit code 1.`;
    await pull.check("lint", "pending");
    await pull.check("test", "failure", { log });
    expect(await woken(pull)).toEqual([]);
    await pull.check("lint", "failure", { log: "Too long" });
    const heard = await worker.hears();
    expect(heard).toMatch(/test:\nRun npm test\nnot ok 2 - totals\n.*lint:\nToo long/s);
    expect(heard).not.toContain("installing");

    const stale = pull.head;
    await worker.calls("open_pull_request", FIX);
    await repo.check("e2e", "failure", { commit: stale });
    expect(await woken(pull)).toHaveLength(1);
  });

  test("a private repository's log does not reach a Ticket that has come to write in public", async () => {
    const { pull, issue, worker } = await scene.proposed();
    const ticket = await scene.ticket(issue);
    await scene.farhand.command((c) => widen(c, ticket, "public"));
    await pull.check("test", "failure", { log: "The secret plan" });
    expect((await worker.hears()) + (await worker.calls("github_checks", { number: 2, check: "test" }))).not.toContain(
      "secret",
    );
    expect(await woken(pull)).toHaveLength(1);
  });

  test("a check that fails on the base too is not fixed, and Farhand says so once", async () => {
    const { repo, pull } = await scene.proposed();
    await repo.check("test", "failure");
    for (const _ of [1, 2]) await pull.check("test", "failure");
    await expect.poll(() => pull.replies).toEqual([expect.stringContaining("on `main` too")]);
    expect([await woken(pull), await scene.outbox(pull)].map(({ length }) => length)).toEqual([0, 1]);
  });

  test("after a person's push, a failure is not fixed, and Farhand says so once", async () => {
    const { pull } = await scene.proposed();
    for (const content of ["a", "b"]) {
      await pull.push({ "theirs.js": content });
      await pull.check("test", "failure");
    }
    await expect.poll(() => pull.replies).toEqual([expect.stringContaining("Someone else has pushed")]);
    expect([await woken(pull), await scene.outbox(pull)].map(({ length }) => length)).toEqual([0, 1]);
  });

  test("the tenth round is left to a person, whose word starts the count again", async () => {
    const { pull, worker } = await scene.proposed();
    for (let round = 1; round <= 9; round++) {
      await pull.check("test", "failure");
      await worker.calls("open_pull_request", FIX);
      await worker.waits();
    }
    for (const _ of [1, 2]) await pull.check("test", "failure");
    await expect.poll(() => pull.replies).toEqual([expect.stringContaining("after 9 attempts")]);
    expect(await woken(pull)).toHaveLength(9);

    await pull.comment("Try once more");
    await worker.calls("open_pull_request", FIX);
    await pull.check("test", "failure");
    expect(await woken(pull)).toHaveLength(10);
  });

  test("a conflict, of which no webhook tells, is found", async () => {
    const { repo, pull, worker } = await scene.proposed();
    await repo.commit({ "total.js": "other\n" });
    await sweep(pull);
    expect(await worker.hears()).toContain("conflicts with main");
  });

  test("a close that arrives after the reopening ends nothing, and a close that never arrives is found", async () => {
    const { pull, issue } = await scene.proposed();
    const { webhooks } = scene.github;
    const events = await webhooks.hold(() => pull.close().then(() => pull.reopen()));
    for (const event of events.reverse()) await webhooks.deliver(event);
    expect((await scene.ticket(issue)).stage).toBe("awaiting_review");

    await webhooks.hold(() => pull.close());
    await sweep(pull);
    expect(await scene.ticket(issue, "ended")).toMatchObject({ outcome: "dropped" });
  });
});

describe("merging", () => {
  test("needs a merge Mandate", async () => {
    const { repo, worker } = await scene.asked();
    await worker.calls("open_pull_request", FIX);
    await repo.pulls[0].check("test", "success");
    expect(await worker.calls("merge_pull_request", { number: 2 })).toContain('needs scope "merge"');
    expect(repo.pulls[0].merged).toBe(false);
  });

  test("needs green checks, of which the Worker is then told", async () => {
    const { repo, issue, worker } = await scene.asked("@farhand fix and merge, scope=merge");
    await worker.calls("open_pull_request", FIX);
    const [pull] = repo.pulls;
    const merge = () => worker.calls("merge_pull_request", { number: 2 });
    expect(await merge()).toContain("No check has run");
    await pull.check("test", "skipped");
    expect(await merge()).toContain("No check has run");
    await pull.check("test", "pending");
    expect(await merge()).toContain("not all in");
    await pull.check("test", "failure");
    expect(await merge()).toContain("A check has failed");
    await worker.waits();

    await pull.check("test", "success");
    expect(await worker.hears()).toContain("All checks passed");
    scene.github.fault(/^PUT .*merge$/, "drop");
    expect(await merge()).toBe("Merged #2.");
    await worker.waits();
    expect(await scene.ticket(issue, "ended")).toMatchObject({ outcome: "done" });
  });

  test("is not suggested while checks that skip drafts have yet to run", async () => {
    const { pull, worker } = await scene.proposed("@farhand fix and merge, scope=merge");
    await pull.check("test", "skipped");
    await pull.check("lint", "success", { kind: "status" });
    expect([pull.draft, await woken(pull)]).toEqual([false, []]);
    await pull.check("test", "success");
    expect(await worker.hears()).toContain("All checks passed");
  });

  test("takes from a fork only the commit that the Member saw", async () => {
    const { repo, worker } = await scene.repository({ private: false });
    const pull = await repo.openPull(
      { title: "Typo", branch: "main", fork: true, files: { "a.js": "a\n" } },
      "outsider",
    );
    await pull.comment("@farhand merge it, scope=merge");
    pull.state.pull.head = repo.state.bare.commit("refs/pull/1/head", pull.head, { "a.js": "b\n" }, "More", "outsider");
    await pull.check("test", "success");
    expect(await worker.calls("merge_pull_request", { number: 1 })).toContain("after its newest commit");
    await worker.waits();
    await pull.comment("@farhand yes, that one too");
    expect(await worker.calls("merge_pull_request", { number: 1 })).toBe("Merged #1.");
  });
});

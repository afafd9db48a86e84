import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type GitHubRepository, type GitHubStandIn, startGitHub } from "@farhand/testkit/github/index";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { commit, fingerprint, git, TestMachine, type TestTicket, until, writeFiles } from "./support/machine.ts";
import { listen } from "./support/servers.ts";

const ENDED = process.env.FARHAND_TEST_FULL ? 30 : 5;
const HAS_LFS = spawnSync("git", ["lfs", "version"]).status === 0;
let machine: TestMachine;
let github: GitHubStandIn;
let remote: GitHubRepository;
let shop: string;
let untouched: string;

function ticket(fields: Parameters<TestMachine["ticket"]>[1] = {}, on = machine): TestTicket {
  const made = on.ticket(remote.name, fields);
  made.tokens = { [remote.name]: github.personalToken("maintainer") };
  return made;
}
const branchOf = ({ workspace }: TestTicket) => workspace.checkouts[0]?.branch ?? "";

/** Shares a new local repository, and returns it with a Ticket on it. */
async function local(name: string, prepare: (folder: string) => unknown = () => {}): Promise<[string, TestTicket]> {
  const folder = machine.repository(name);
  prepare(folder);
  await machine.must("share", folder);
  return [folder, machine.ticket(`local/${name}`)];
}

beforeAll(async () => {
  [machine, github] = await Promise.all([TestMachine.create(), startGitHub()]);
  remote = github.createRepository("acme/shop");
  shop = remote.clone(join(machine.home, "shop"));
  writeFiles(shop, { "README.md": "The owner's unsaved edit.\n" });
  untouched = fingerprint(shop);
  await remote.commit({ "newer.txt": "not yet pulled" });
  await machine.start();
  await machine.must("share", shop);
});
afterAll(() => Promise.all([machine.close(), github.close()]));

describe.concurrent("with a remote", () => {
  test("work starts from the newest base, may rewrite its own commits, and never goes over anyone else's", async () => {
    const worker = ticket();
    expect(await worker.sh("cat newer.txt; git status --short")).toBe("not yet pulled");
    expect((await worker.push({ remote: true })).pushed).toMatchObject({ commits: 0, base: "main" });
    await worker.sh("echo one >a.txt");
    await worker.push({ remote: true });
    await worker.sh("echo two >a.txt; git commit -qa --amend -m Amended");
    const { pushed } = await worker.push({ remote: true });
    expect([pushed?.commits, remote.branches().get(branchOf(worker))]).toEqual([1, pushed?.head]);

    const theirs = await remote.commit({ "theirs.txt": "x" }, { branch: branchOf(worker) });
    await worker.sh("echo three >a.txt");
    expect((await worker.push({ remote: true })).text).toContain("Someone else has pushed");
    expect(remote.branches().get(branchOf(worker))).toBe(theirs);
    await worker.do({ tool: "sync", repository: remote.name });
    await worker.sh(`git rebase origin/${branchOf(worker)}`);
    await worker.push({ remote: true });
    expect([remote.file("a.txt", branchOf(worker))?.trim(), remote.file("theirs.txt", branchOf(worker))]).toEqual([
      "three",
      "x",
    ]);
  });

  test("a push with a dead token keeps the commits, and a fresh token pushes them", async () => {
    const worker = ticket();
    const { tokens } = worker;
    await worker.sh("echo fix >fix.txt");
    worker.tokens = { [remote.name]: "ghs_expired" };
    expect(await worker.push({ remote: true })).toMatchObject({
      status: "error",
      text: expect.stringContaining("commits are kept"),
    });
    worker.tokens = tokens;
    expect((await worker.push({ remote: true })).text).toBe(`Pushed 1 commit on ${branchOf(worker)}.`);
  });

  test("a push that touches CI files waits for approval of exactly that commit", async () => {
    const worker = ticket();
    await worker.sh("echo steps >.gitlab-ci.yml");
    const { pushed } = await worker.push({ remote: true });
    expect(pushed?.needsApproval).toContain(".gitlab-ci.yml");
    await worker.sh("echo more >other.txt");
    const later = (await worker.push({ remote: true, approved: pushed?.head })).pushed;
    expect([later?.needsApproval, remote.branches().has(branchOf(worker))]).toEqual([pushed?.needsApproval, false]);
    await worker.push({ remote: true, approved: later?.head });
    expect(remote.branches().get(branchOf(worker))).toBe(later?.head);
    await worker.sh("echo again >other.txt");
    expect((await worker.push({ remote: true, guard: "always" })).pushed?.needsApproval).toBeDefined();
    expect((await worker.push({ remote: true })).pushed?.needsApproval).toBeUndefined();
  });

  test("any of the owner's unpushed commits makes a push wait for approval", async () => {
    const drafts = github.createRepository("acme/drafts");
    const folder = drafts.clone(join(machine.home, "drafts"));
    const first = commit(folder, { "first.txt": "not for the world" });
    commit(folder, { "second.txt": "nor this" });
    await machine.must("share", folder);
    const worker = machine.ticket(drafts.name);
    worker.tokens = { [drafts.name]: github.personalToken("maintainer") };
    await worker.sh(`git reset --hard ${first}`);
    expect((await worker.push({ remote: true })).pushed?.needsApproval).toContain("never pushed");
  });

  test("a fork's pull request is checked out, and reaches the remote only on Farhand's branch, after approval", async () => {
    const { number } = await remote.openPull(
      { title: "Theirs", branch: "main", files: { "fork.txt": "fork" }, fork: true },
      "outsider",
    );
    const worker = ticket({
      checkouts: [{ repository: remote.name, branch: "farhand/fork", pull: { number, base: "main", fork: true } }],
    });
    expect(await worker.sh("cat fork.txt")).toBe("fork");
    const { pushed } = await worker.push({ remote: true });
    expect([pushed?.needsApproval, remote.branches().has("farhand/fork")]).toEqual([
      "it holds a fork's commits.",
      false,
    ]);
    await worker.push({ remote: true, approved: pushed?.head });
    expect([remote.file("fork.txt", "farhand/fork"), remote.file("fork.txt")]).toEqual(["fork", undefined]);
  });

  test("a Ticket moves with its uncommitted work, or from its last push, and the old machine then runs nothing of it", async () => {
    const other = await TestMachine.create();
    try {
      await other.must("share", remote.clone(join(other.home, "elsewhere")));
      await other.start();
      const here = ticket();
      await here.sh("echo pushed >a.txt");
      await here.push({ remote: true });
      await here.sh(
        "echo committed >b.txt; git add b.txt; git commit -qm Unpushed; echo dirty >a.txt; echo new >c.txt",
      );
      const { bundles, clean } = await here.do({ tool: "end", pack: true });
      const bundle = bundles?.[remote.name] ?? "";
      expect(clean).toBe(false);
      expect(await here.sh("ls")).toContain("has ended");

      const there = ticket({ ticket: here.id, assignment: 2 }, other);
      expect(await there.sh("cat a.txt; git status --short")).toBe("pushed");
      expect((await there.do({ tool: "unpack", repository: remote.name, bundle })).status).toBe("done");
      expect(await there.sh("git log -1 --format=%s; git status --short; cat a.txt")).toBe(
        "Unpushed\n M a.txt\n?? c.txt\ndirty",
      );
      expect((await there.push({ remote: true })).pushed?.commits).toBe(3);
      expect((await there.do({ tool: "end" })).clean).toBe(true);
    } finally {
      await other.close();
    }
  });
});

describe.concurrent("on one machine", () => {
  test("`fetch` works after the end, a reopened Ticket goes on from its branch, and the owner's commits are safe", async () => {
    const [folder, first] = await local("notes");
    const fetch = () => machine.farhand(["fetch", first.id], { cwd: folder });
    await first.sh("echo one >a.txt");
    expect((await fetch()).stderr).toContain("nothing over yet");
    await first.push();
    expect((await first.do({ tool: "end" })).clean).toBe(false);
    expect((await first.do({ tool: "diff" })).text).toContain("+one");
    expect((await fetch()).stdout).toContain("Fix it");

    const second = machine.ticket("local/notes", { ticket: first.id, assignment: 2 });
    expect(await second.do({ tool: "shell", command: "cat a.txt; echo two >a.txt" })).toMatchObject({
      text: "one",
      guidance: expect.any(String),
    });
    await first.do({ tool: "end" });
    expect((await second.push()).pushed?.commits).toBe(2);
    await fetch();
    expect([git(folder, "show", `${branchOf(first)}:a.txt`), git(folder, "branch", "--show-current")]).toEqual([
      "two",
      "main",
    ]);

    git(folder, "switch", branchOf(first));
    const owners = commit(folder, { "mine.txt": "mine" });
    git(folder, "switch", "main");
    expect((await fetch()).code).toBe(1);
    expect(git(folder, "rev-parse", branchOf(first))).toBe(owners);
  });

  test(`of ${ENDED} ended Tickets, only those with a dirty file or an unpushed commit are kept`, async () => {
    await local("many");
    const work = [
      "echo >dirty",
      "git switch -qc side; git commit -q --allow-empty -m Unpushed; git switch -q -",
      "echo >pushed",
    ];
    const ended: { id: string; path: string }[] = [];
    for (let index = 0; index < ENDED; index++) {
      const worker = machine.ticket("local/many");
      ended.push({
        id: worker.id,
        path: await worker.sh(`${work[index] ?? "mkdir -p ~/cache/x; chmod -R a-w ~/cache"}; pwd`),
      });
      if (index === 2) await worker.push();
      await worker.do({ tool: "end" });
    }
    expect(ended.filter(({ path }) => existsSync(path))).toEqual(ended.slice(0, 2));
    const status = await machine.must("status");
    for (const { id } of ended.slice(0, 2))
      expect(status).toMatch(new RegExp(`Kept.*${id} +Fix it +\\d+\\.\\d MB`, "s"));
    await machine.must("clean", ended[0].id);
    expect(existsSync(ended[0].path)).toBe(false);
  });

  test("what the set-up command installs is never committed", async () => {
    const [folder, worker] = await local("careless");
    await machine.must("share", folder, "--setup", "mkdir -p 'deps [1]/x'; touch 'deps [1]/x/lib.js'");
    await worker.sh("touch fix.txt");
    await worker.push();
    expect(await worker.sh("git ls-files")).toBe("README.md\nfix.txt");
  });

  test("while a fetch hangs the daemon answers heartbeats, and `end` aborts it", async () => {
    const silent = await listen(undefined, () => {});
    const folder = machine.repository("slow");
    git(folder, "remote", "add", "origin", `${silent.url}/acme/slow.git`);
    await machine.must("share", folder);
    const worker = machine.ticket("localhost/acme/slow");
    worker.tokens = { "localhost/acme/slow": "made-up" };
    const first = worker.send({ tool: "shell", command: "true" });
    await until(() => silent.requests.length > 0);
    const socket = machine.server.connection?.socket;
    await new Promise((resolve) => socket?.once("pong", resolve).ping());
    expect((await worker.do({ tool: "end" })).text).toBe("Ended.");
    expect((await first.last).text).toContain("has ended");
    silent.close();
  });

  test("a second repository can join a Ticket, and a shallow clone and a submodule work", async () => {
    const library = machine.repository("library", { "lib.txt": "v1" });
    const [, worker] = await local("parent", (folder) => {
      git(folder, "submodule", "add", library, "vendor/my lib");
      commit(folder, {});
    });
    expect(await worker.sh("cat 'vendor/my lib/lib.txt'; git status --short")).toBe("v1");

    commit(library, { "lib.txt": "v2" });
    git(library, "tag", "v2.0");
    const shallow = join(machine.home, "shallow");
    git(machine.home, "clone", "--depth=1", `file://${library}`, shallow);
    await machine.must("share", shallow);
    worker.workspace.checkouts.push({ repository: "local/shallow", branch: "farhand/both" });
    const joined = await worker.do({
      tool: "shell",
      command: "cd ../shallow; git describe --tags; git log --format=%s; echo v3 >lib.txt",
    });
    expect(joined).toMatchObject({ text: "v2.0\nChange", guidance: expect.stringContaining("local/shallow") });
    expect((await worker.do({ tool: "diff" })).text).toContain("+++ b/shallow/lib.txt");
    await worker.push({ repository: "local/shallow" });
    await machine.farhand(["fetch", worker.id], { cwd: shallow });
    expect(git(shallow, "show", "farhand/both:lib.txt")).toBe("v3");
  });

  test("a commit inside a submodule keeps its workspace, although the parent is pushed", async () => {
    const library = machine.repository("inner");
    const [, idle] = await local("outer", (folder) => {
      git(folder, "submodule", "add", library, "my lib");
      commit(folder, {});
    });
    const worker = machine.ticket("local/outer");
    const paths = [await idle.sh("pwd"), await worker.sh("git -C 'my lib' commit -q --allow-empty -m Mine; pwd")];
    expect((await worker.push()).pushed?.commits).toBe(1);
    for (const each of [idle, worker]) await each.do({ tool: "end" });
    expect(paths.map((path) => existsSync(path))).toEqual([false, true]);
  });

  test.runIf(HAS_LFS)("Git LFS files arrive whole, and new ones come back (needs git-lfs)", async () => {
    const [folder, worker] = await local("assets", (path) => {
      git(path, "lfs", "install", "--local");
      git(path, "lfs", "track", "*.bin");
      commit(path, { "model.bin": "large" });
    });
    expect(await worker.sh("cat model.bin; git status --short; printf larger >new.bin")).toBe("large");
    await worker.push();
    await machine.farhand(["fetch", worker.id], { cwd: folder });
    expect(git(folder, "show", `${branchOf(worker)}:new.bin`)).toContain("oid sha256:");
    git(folder, "switch", branchOf(worker));
    expect(readFileSync(join(folder, "new.bin"), "utf8")).toBe("larger");
  });

  test("a plain folder is worked on as a copy, and `fetch` applies the changes unless they clash", async () => {
    const folder = join(machine.home, "reports");
    writeFiles(folder, { "q1.csv": "a,b\r\n1,2\r\n" });
    const before = fingerprint(folder);
    await machine.must("share", `${folder}/`);
    const worker = machine.ticket("local/reports");
    await worker.sh(String.raw`printf '3,4\r\n' >>q1.csv; printf '\0\1' >chart.dat`);
    await worker.push();
    expect(fingerprint(folder)).toBe(before);

    const fetch = () => machine.farhand(["fetch", worker.id], { cwd: folder });
    writeFiles(folder, { "q1.csv": "changed meanwhile" });
    expect([(await fetch()).code, existsSync(join(folder, "chart.dat"))]).toEqual([1, false]);
    writeFiles(folder, { "q1.csv": "a,b\r\n1,2\r\n" });
    await fetch();
    expect(["q1.csv", "chart.dat"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([
      "a,b\r\n1,2\r\n3,4\r\n",
      "\0\x01",
    ]);
    expect((await fetch()).stdout).toContain("already");
    await worker.sh("printf more >chart.dat");
    await worker.push();
    await fetch();
    expect(readFileSync(join(folder, "chart.dat"), "utf8")).toBe("more");
  });
});

test("a workspace is made although a full disk cut an earlier try short", async () => {
  const [first, second] = [ticket(), ticket()];
  const objects = await first.sh("head -n 1 .git/objects/info/alternates");
  const half = objects.replace(`/${first.id}/`, `/${second.id}/`);
  expect(half).not.toBe(objects);
  writeFiles(half, { "info/alternates": "" });
  expect(await second.sh("head -n 1 .git/objects/info/alternates")).toBe(half);
});

test("after all that, and a start from its uncommitted changes, the owner's checkout is byte for byte the same", async () => {
  await machine.editPolicy(({ shares }) => Object.assign(shares[0], { uncommitted: true }));
  expect(await ticket({ uncommitted: true }).sh("cat README.md")).toBe("The owner's unsaved edit.");
  expect(fingerprint(shop)).toBe(untouched);
});

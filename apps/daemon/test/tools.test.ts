import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findPty } from "../src/sandbox/sandbox.ts";
import { commit, isRunning, TestMachine, until } from "./support/machine.ts";

const SHOP = "local/my shop";
const MAKEFILE = "all:\r\n\techo one\r\n\techo two\r\n";
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
/** The gigabytes that one command prints. */
const FLOOD_GB = process.env.FARHAND_TEST_FULL ? 2 : 0.2;
let machine: TestMachine;

beforeAll(async () => {
  machine = await TestMachine.create({ unprivileged: true });
  const shop = machine.repository("my shop", {
    "AGENTS.md": "\ufeffRun make.\r\n",
    "api/AGENTS.md": "Keep routes thin.",
    "api/routes.js": "export {};\n",
    ".agents/skills/release/SKILL.md": "---\nname: release\ndescription: >\n  Cuts a\n  release.\n---\nThe steps.",
    Makefile: MAKEFILE,
    "run.sh": "echo old\n",
    "dot.png": Buffer.from(PIXEL, "base64"),
  });
  chmodSync(join(shop, "run.sh"), 0o755);
  commit(shop, {});
  await machine.must("share", shop);
  await machine.start();
});
afterAll(() => machine.close());

/** A sleep that no other process on the machine is taking. */
const uniqueSleep = () => `sleep 9${Math.random().toString().slice(2, 8)}`;

describe.concurrent("commands", () => {
  test("the first result carries the guidance, and a folder's instructions come when it is touched", async () => {
    const ticket = machine.ticket(SHOP);
    const { guidance, text } = await ticket.do({ tool: "shell", command: "git branch --show-current" });
    expect(text).toBe(ticket.workspace.checkouts[0]?.branch);
    expect(guidance).toContain("## AGENTS.md\nRun make.\n");
    expect(guidance).toContain(".agents/skills/release/SKILL.md: Cuts a release.");
    expect(guidance).not.toContain("routes thin");
    const read = { tool: "read", path: "api/routes.js" } as const;
    expect((await ticket.do(read)).guidance).toBe("## api/AGENTS.md\nKeep routes thin.");
    expect((await ticket.do(read)).guidance).toBeUndefined();
  });

  test("pagers, editors and prompts do not block, and nothing carries over", async () => {
    const ticket = machine.ticket(SHOP);
    expect(await ticket.sh("git config core.pager 'less +F'; git -p log --format=%s")).toBe("Change\nStart");
    expect(await ticket.sh("touch new; git add new; git commit")).toContain("empty commit message");
    expect(await ticket.sh("read x")).toBe("[exit code 1]");
    expect(await ticket.sh("if then")).toContain("syntax error");
    expect(await ticket.sh("cd /; export LEFT=over; set -e; exec 1>&-; exit 7")).toBe("[exit code 7]");
    expect(await ticket.sh("kill -9 $$")).toBe("[exit code 137]");
    expect(await ticket.sh('rm -rf "$TMPDIR"/.farhand; echo err >/dev/stderr')).toBe("err");
    expect(await ticket.sh('echo "[$LEFT]"; basename "$PWD"')).toBe("[]\nmy-shop");
    expect(await ticket.sh("echo ok")).toBe("ok");
  });

  test("Calls sent together start in order", async () => {
    const ticket = machine.ticket(SHOP);
    for (let n = 1; n <= 20; n++) ticket.send({ tool: "shell", command: `printf '${n} ' >>order` });
    expect((await ticket.do({ tool: "read", path: "order" })).text.trim().split(" ").map(Number)).toEqual(
      Array.from({ length: 20 }, (_, n) => n + 1),
    );
  });

  test("a background process neither holds up its command nor writes into the next", async () => {
    const ticket = machine.ticket(SHOP);
    expect(await ticket.sh("(until [ -e go ]; do sleep 0.02; done; echo late; touch gone) & echo started")).toBe(
      "started",
    );
    expect(await ticket.sh("touch go; until [ -e gone ]; do sleep 0.02; done; echo next")).toBe("next");
  });

  test("output is well formed and tidy, whatever was printed", async () => {
    const ticket = machine.ticket(SHOP);
    expect(await ticket.sh(String.raw`printf 'a\0b\xff \e[31mred\e[0m\n10%%\r100%%\r\n'`)).toBe(
      "a\ufffdb\ufffd red\n100%",
    );
    const long = await ticket.sh("printf x; yes 😀 | head -n 20000 | tr -d '\\n'; printf y");
    expect(long).toMatch(/^x😀+\n\[… \d+ bytes omitted; all of it is in \S+ …\]\n😀+y$/u);
    expect(await ticket.sh(`wc -c <${/is in (\S+)/.exec(long)?.[1]}`)).toMatch(/^\s*80002$/);
  });

  test("a slow command becomes a job: readable, repeatable, keeping the machine awake, and reported at its end", async () => {
    const ticket = machine.ticket(SHOP);
    const command = "echo once >>runs; echo begun; until [ -e go ]; do sleep 0.05; done; echo ended; exit 3";
    const sent = ticket.send({ tool: "shell", command });
    expect(await sent.first).toMatchObject({ status: "running", text: "begun" });
    await until(() => machine.desktop.includes("awake"));
    const again = machine.server.send(sent.call);
    expect(await again.first).toMatchObject({ status: "running", text: "begun" });
    expect((await ticket.do({ tool: "job_output", job: sent.call.id })).text).toBe("(no new output)\n[still running]");
    expect((await ticket.do({ tool: "job_input", job: sent.call.id, text: "y" })).text).toContain("with a terminal");
    await ticket.sh("touch go");
    expect(await again.last).toMatchObject({ status: "done", text: "begun\nended\n[exit code 3]", exitCode: 3 });
    expect(await ticket.do({ tool: "job_output", job: sent.call.id, offset: 6 })).toMatchObject({
      text: "ended",
      offset: 12,
    });
    expect(await ticket.sh("cat runs")).toBe("once");
    await until(() => machine.desktop.includes("free"));
  });

  test("a time limit ends the whole tree, even what ignores SIGTERM and has left the session", async () => {
    const [ticket, sleep] = [machine.ticket(SHOP), uniqueSleep()];
    const command = `(setsid sh -c "trap '' TERM; ${sleep}" &); trap '' TERM; echo begun; ${sleep}`;
    const sent = ticket.send({ tool: "shell", command, timeoutSeconds: 2 });
    await until(() => isRunning(sleep));
    expect((await sent.last).text).toBe("begun\n[stopped at its time limit of 2 s]");
    expect(isRunning(sleep)).toBe(false);
  });

  test("stopping one command spares what an earlier one left running, and a frozen command is not taken for finished", async () => {
    const ticket = machine.ticket(SHOP);
    const server = await ticket.sh("sleep 600 >/dev/null 2>&1 & echo $!");
    expect((await ticket.do({ tool: "shell", command: "sleep 600", timeoutSeconds: 1 })).text).toContain("time limit");
    expect(await ticket.sh(`kill -0 ${server} && echo alive`)).toBe("alive");
    const thaw = "until ps -o stat= -p $me | grep -q T; do sleep 0.02; done; kill -CONT $me";
    expect(await ticket.sh(`me=$BASHPID; (${thaw}) & kill -STOP $me; echo thawed`)).toBe("thawed");
  });

  test("`end` overtakes what is running and waiting, and leaves no process", async () => {
    const [ticket, sleep] = [machine.ticket(SHOP), uniqueSleep()];
    const stubborn = ticket.send({ tool: "shell", command: `trap '' TERM; ${sleep}` });
    const waiting = ticket.send({ tool: "shell", command: "echo ran" });
    await until(() => isRunning(sleep));
    expect((await ticket.do({ tool: "end" })).text).toBe("Ended.");
    expect(isRunning(sleep)).toBe(false);
    expect((await stubborn.last).text).toContain("[stopped: the Assignment has ended]");
    expect(await waiting.last).toMatchObject({ status: "error", text: "Stopped: this Assignment has ended." });
    expect(await ticket.sh("echo late")).toBe("Stopped: this Assignment has ended.");
  });

  test("a command that kills the executor costs only its own result", async () => {
    const ticket = machine.ticket(SHOP);
    expect((await ticket.do({ tool: "shell", command: "kill -9 $PPID; sleep 5" })).status).toBe("unknown");
    expect(await ticket.sh("echo ok")).toBe("ok");
  });

  test.skipIf(!findPty())("a command with a terminal takes input, and can be stopped (needs node-pty)", async () => {
    const ticket = machine.ticket(SHOP);
    const sent = ticket.send({
      tool: "shell",
      terminal: true,
      command: 'test -t 0 && read -p "Name? " name; echo "Hello $name"; read _',
    });
    const job = sent.call.id;
    let shown = (await sent.first).text + (await ticket.do({ tool: "job_input", job, text: "maintainer\n" })).text;
    while (!shown.includes("Hello maintainer")) shown += (await ticket.do({ tool: "job_output", job })).text;
    expect((await ticket.do({ tool: "job_stop", job })).text).toBe("Stopped.");
    expect((await sent.last).text).toMatch(/Name\? .*Hello maintainer\n\[stopped\]$/s);
  });
});

describe.concurrent("files", () => {
  test("an edit changes only what it names: tabs, CRLF, `$&` and the mode survive", async () => {
    const ticket = machine.ticket(SHOP);
    await ticket.do({ tool: "edit", path: "Makefile", oldText: "\techo one\n", newText: "\techo $& $1\n\techo new\n" });
    expect(Buffer.from(await ticket.sh("base64 <Makefile"), "base64").toString()).toBe(
      "all:\r\n\techo $& $1\r\n\techo new\r\n\techo two\r\n",
    );
    await ticket.do({ tool: "edit", path: "run.sh", oldText: "old", newText: "new" });
    expect(await ticket.sh("./run.sh")).toBe("new");
    const ambiguous = await ticket.do({ tool: "edit", path: "Makefile", oldText: "echo", newText: "print" });
    expect(ambiguous).toMatchObject({ status: "error", text: expect.stringContaining("lines 2 and 3") });
  });

  test("writing back what was read changes nothing", async () => {
    const ticket = machine.ticket(SHOP);
    for (const path of ["Makefile", "AGENTS.md"]) {
      await ticket.do({ tool: "write", path, content: `${(await ticket.do({ tool: "read", path })).text}\n` });
    }
    expect((await ticket.do({ tool: "diff" })).text).toBe("");
  });

  test("reading pages long files, shows images and folders, and refuses what would hang", async () => {
    const ticket = machine.ticket(SHOP);
    await ticket.sh("seq 5000 >long; mkfifo pipe; head -c 100 /dev/zero >binary");
    const read = async (path: string, offset?: number, limit?: number) =>
      (await ticket.do({ tool: "read", path, offset, limit })).text;
    expect(await read("long")).toMatch(/\n2000\n\[Lines 1-2000 of 5000\. More from offset 2001\.\]$/);
    expect(await read("long", 4999)).toBe("4999\n5000");
    expect(await read("api")).toBe("AGENTS.md\nroutes.js");
    expect(await read("pipe")).toBe("pipe is not a regular file.");
    expect(await read("/dev/zero")).toBe("/dev/zero is not a regular file.");
    expect(await read("binary")).toContain("binary file");
    expect((await ticket.do({ tool: "write", path: "pipe", content: "x" })).status).toBe("error");
    expect((await ticket.do({ tool: "read", path: "dot.png" })).image).toEqual({ mediaType: "image/png", data: PIXEL });
  });
});

test.runIf(process.platform === "linux")(
  `${FLOOD_GB} GB of output takes bounded memory and disk, and other Calls go on`,
  async () => {
    const [flooding, other] = [machine.ticket(SHOP), machine.ticket(SHOP)];
    await Promise.all([flooding.sh("true"), other.sh("true")]);
    const bytes = FLOOD_GB * 1e9;
    const peak = "awk '/VmHWM/ { print $2 }' /proc/$PPID/status";
    const flood = flooding.send({ tool: "shell", command: `yes | head -c ${bytes}; ${peak}` });
    let over = false;
    void flood.last.then(() => (over = true));
    const waits: number[] = [];
    while (!over) {
      const start = performance.now();
      expect(await other.sh("echo ok")).toBe("ok");
      waits.push(performance.now() - start);
    }
    const { text } = await flood.last;
    const executorKb = Number(text.split("\n").at(-1));
    const daemonKb = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${machine.daemon?.pid}/status`, "utf8"))?.[1]);
    const nodeKb = Number(execFileSync(process.execPath, ["-p", "process.memoryUsage().rss / 1024"]));
    if (process.env.FARHAND_TEST_FULL)
      console.log({ executorKb, daemonKb, nodeKb, others: waits.length, slowestMs: Math.max(...waits) });
    expect(waits.length).toBeGreaterThan(1);
    expect(text).toContain("the first 33554432 bytes are in");
    expect(text.length).toBeLessThan(17_000);
    expect(daemonKb + executorKb).toBeLessThan(4 * nodeKb);
  },
);

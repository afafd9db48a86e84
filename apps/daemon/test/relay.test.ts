import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Call, generateKey, loadKey } from "@farhand/protocol";
import { resign, type Sent } from "@farhand/testkit/relay-server";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isRunning, TestMachine, type TestTicket, until, writeFiles } from "./support/machine.ts";

const ROUNDS = process.env.FARHAND_TEST_FULL ? 200 : 9;
let machine: TestMachine;
let ticket: TestTicket;
/** The workspace, as the test sees it from outside. */
let folder: string;

beforeAll(async () => {
  machine = await TestMachine.create();
  await machine.must("share", machine.repository("shop"));
  await machine.start();
  ticket = machine.ticket("local/shop");
  folder = await ticket.sh("pwd");
});
afterAll(() => machine.close());

const linesOf = (name: string) =>
  existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8").split("\n").filter(Boolean) : [];
const journalFile = () => {
  const daemon = join(machine.farhandHome, "daemon");
  return join(daemon, readdirSync(daemon).find((name) => /^journal-.*jsonl$/.test(name)) ?? "");
};
const reconnected = async (disturb: () => unknown) => {
  const { welcomes } = machine.server;
  await disturb();
  await until(() => machine.server.welcomes > welcomes);
};

/** A command that notes its start, then waits to be let go. */
async function begin(name: string, fields = {}): Promise<Sent & { marker: string; release(): void }> {
  const marker = randomUUID();
  const command = `sh -c 'echo began >>${name}; until [ -e ${name}.go ]; do sleep 0.02; done' ${marker}; echo ${name}`;
  const sent = ticket.send({ tool: "shell", command, ...fields });
  await until(() => linesOf(name).length > 0);
  return { ...sent, marker, release: () => writeFiles(folder, { [`${name}.go`]: "" }) };
}

describe("frames", () => {
  const callFor = (name: string): Call => ({
    id: randomUUID(),
    workspace: ticket.workspace,
    action: { tool: "shell", command: `echo ran >>${name}` },
  });

  test.each([
    ["forged", {}],
    ["misaddressed", { endpoint: "P2" }],
    ["replayed", { seq: 1 }],
    ["expired", { expires: 1 }],
  ])("a Call that is %s runs nothing and drops the connection; its honest twin runs", async (fault, changes) => {
    const { server } = machine;
    const call = callFor(fault);
    const key = await loadKey(fault === "forged" ? await generateKey() : server.key);
    // Taken from the server, so that no late acknowledgement goes out of turn and is refused first.
    const { connection } = server;
    server.connection = undefined;
    const honest = await connection?.link.seal({ type: "call", call });
    const bad = await resign(honest ?? "", changes, key);
    await reconnected(() => connection?.socket.send(bad));
    await until(() => machine.log.includes(`A ${fault} frame was refused.`));
    expect(await ticket.sh(`test -e ${fault}`)).toBe("[exit code 1]");
    // Signed for the last connection, it is no good on this one.
    if (fault === "replayed") await reconnected(() => server.connection?.socket.send(honest ?? ""));
    expect(linesOf(fault)).toEqual([]);
    await server.send(call).last;
    expect(linesOf(fault)).toEqual(["ran"]);
  });

  test("a withdrawn Call never starts, whether it is unknown or still waiting", async () => {
    const [unknown, queued] = [callFor("withdrawn"), callFor("withdrawn")];
    const blocker = await begin("blocker");
    machine.server.send(queued);
    const answers = [unknown, queued].map((call) => machine.server.send({ ...call, ifKnown: true }).last);
    await ticket.do({ tool: "job_stop", job: randomUUID() });
    blocker.release();
    for (const { text } of await Promise.all(answers)) expect(text).toContain("never started");
    await machine.server.send(unknown).last;
    expect(linesOf("withdrawn")).toEqual([]);
  });

  test("a Call that is still waiting when the link is lost starts only if the server sends it again", async () => {
    const { server } = machine;
    const blocker = await begin("ahead");
    const cancelled = ticket.send({ tool: "shell", command: "echo cancelled >>waited" });
    const wanted = ticket.send({ tool: "shell", command: "echo wanted >>waited" });
    await ticket.do({ tool: "job_stop", job: randomUUID() });
    server.forget(cancelled.call);
    await reconnected(() => server.cut());
    blocker.release();
    await wanted.last;
    expect([linesOf("waited"), cancelled.results]).toEqual([["wanted"], []]);
  });
});

describe("at most once", () => {
  test("a result outlives a lost link and a restart, and a repeat gets it without a second run", async () => {
    const { server } = machine;
    const sent = await begin("offline");
    Object.assign(server, { down: true, confirms: false }).cut();
    sent.release();
    await until(() => readFileSync(journalFile(), "utf8").includes('"text":"offline"'));
    await machine.stop("SIGKILL");
    server.down = false;
    await machine.start();
    expect(await sent.last).toMatchObject({ status: "done", text: "offline" });
    expect(await server.send(sent.call).last).toMatchObject({ status: "done", text: "offline" });

    await ticket.sh("true");
    server.confirms = true;
    await server.sendFrame({ type: "ack", calls: [sent.call.id] });
    expect((await server.send(sent.call).last).text).toContain("not run again");
    expect(linesOf("offline")).toEqual(["began"]);
  });

  test("a Call cut by a crash is unknown, its processes are gone, and a torn journal line does no harm", async () => {
    const { journal } = machine.server;
    const sent = await begin("crash");
    await machine.stop("SIGKILL");
    appendFileSync(journalFile(), '{"is":"finis');
    await machine.start();
    expect((await sent.last).status).toBe("unknown");
    expect([linesOf("crash"), machine.server.journal]).toEqual([["began"], journal]);
    await until(() => !isRunning(sent.marker));
  });

  test("an ended Ticket leaves nothing in the journal, and its Calls are still refused", async () => {
    const brief = machine.ticket("local/shop");
    const first = brief.send({ tool: "shell", command: "true" });
    await first.last;
    const ending = brief.send({ tool: "end" });
    await until(() => readFileSync(journalFile(), "utf8").includes(`"acked","id":"${ending.call.id}"`));
    await machine.stop();
    await machine.start();
    expect(readFileSync(journalFile(), "utf8")).not.toContain(`"${brief.id}"`);
    expect((await machine.server.send(first.call).last).text).toContain("has ended");
  });

  test("a damaged or lost journal gets a new id", async () => {
    const damage = () => writeFileSync(journalFile(), readFileSync(journalFile(), "utf8").replace('"is"', "\0"));
    for (const lose of [damage, () => rmSync(journalFile())]) {
      const { journal } = machine.server;
      await machine.stop();
      lose();
      await machine.start();
      expect(machine.server.journal).not.toBe(journal);
    }
  });

  test("sleep does not count against a time limit", async () => {
    await ticket.sh("true");
    const sent = await begin("asleep", { timeoutSeconds: 2 });
    machine.daemon?.kill("SIGSTOP");
    await sleep(2200);
    sent.release();
    machine.daemon?.kill("SIGCONT");
    expect(await sent.last).toMatchObject({ text: "asleep", exitCode: 0 });
  });

  test(`${ROUNDS} rounds of cuts, freezes and kills: nothing runs twice and nothing vanishes`, {
    timeout: 60_000 + ROUNDS * 5000,
  }, async () => {
    const faults = {
      cut: () => machine.server.cut(),
      freeze: async () => {
        machine.daemon?.kill("SIGSTOP");
        machine.server.cut();
        await sleep(50);
        machine.daemon?.kill("SIGCONT");
      },
      kill: () => machine.stop("SIGKILL").then(() => machine.start()),
    };
    const kinds = fc.sample(fc.constantFrom("cut", "freeze", "kill"), { seed: 3, numRuns: ROUNDS, unbiased: true });
    const round = fc.record({ after: fc.nat(59), lasts: fc.array(fc.nat(30), { minLength: 3, maxLength: 3 }) });
    const sent: Sent[] = [];
    for (const [index, { after, lasts }] of fc.sample(round, { seed: 3, numRuns: ROUNDS, unbiased: true }).entries()) {
      await ticket.sh("true");
      for (const ms of lasts)
        sent.push(
          ticket.send({
            tool: "shell",
            command: `echo ${sent.length} >>chaos; sleep ${ms / 1000}; echo ${sent.length}`,
          }),
        );
      await sleep(after);
      await faults[kinds[index]]();
    }
    expect(new Set(kinds).size).toBe(3);
    const results = await Promise.all(sent.map(({ last }) => last));
    const ran = linesOf("chaos").map(Number);
    expect(ran).toEqual([...new Set(ran)].sort((a, b) => a - b));
    for (const [index, { status, text }] of results.entries()) {
      if (status !== "unknown") expect([status, text, ran.includes(index)]).toEqual(["done", String(index), true]);
    }
    const unknown = results.filter(({ status }) => status === "unknown").length;
    // Calls start one at a time, so a kill can put at most one in doubt.
    expect(unknown).toBeLessThanOrEqual(kinds.filter((kind) => kind === "kill").length);
    if (process.env.FARHAND_TEST_FULL)
      console.log({
        kills: kinds.filter((kind) => kind === "kill").length,
        calls: sent.length,
        ran: ran.length,
        unknown,
      });
  });
});

describe("identity", () => {
  test("a daemon whose clock is an hour off works", async () => {
    writeFiles(machine.root, { "clock.cjs": "const { now } = Date; Date.now = () => now() - 3_600_000;" });
    await machine.stop();
    await machine.start(["--require", join(machine.root, "clock.cjs")]);
    expect(await ticket.sh("echo ok")).toBe("ok");
  });

  test("the key rotates, also when the daemon dies before it hears that the server has the new one", async () => {
    const { server } = machine;
    const first = server.endpointKey?.x;
    await machine.must("rotate");
    const second = server.endpointKey?.x;
    expect(second).not.toBe(first);
    await reconnected(() => server.cut());

    server.confirms = false;
    const rotating = machine.farhand(["rotate"]);
    await until(() => server.endpointKey?.x !== second);
    await machine.stop("SIGKILL");
    expect((await rotating).code).toBe(1);
    server.confirms = true;
    await machine.start();
    expect(await ticket.sh("echo ok")).toBe("ok");
  });

  test("only the owner can pin a server's new key, and the machine keeps its workspaces and journal", async () => {
    const { server } = machine;
    const [{ journal }, pinned] = [server, server.key];
    await ticket.sh("echo kept >draft");
    server.key = await generateKey();
    server.cut();
    const held = ticket.send({ tool: "shell", command: "cat draft" });
    await until(() => machine.log.includes("run `farhand reconnect --key KEY`"));
    const identity = () => readFileSync(join(machine.farhandHome, "daemon/identity.json"), "utf8");
    for (const [key, complaint] of [
      ["typo", "not a server's key"],
      [(await generateKey()).x, "has another key"],
    ])
      expect((await machine.farhand(["reconnect", "--key", key])).stderr).toContain(complaint);
    expect([held.results, identity().includes(pinned.x)]).toEqual([[], true]);

    await machine.must("reconnect", "--key", ` ${server.key.x}\n`);
    expect([(await held.last).text, identity().includes(pinned.x)]).toEqual(["kept", false]);
    await machine.stop();
    await machine.start();
    expect([await ticket.sh("cat draft"), server.journal]).toEqual(["kept", journal]);
  });

  test("a version mismatch says which side to upgrade", async () => {
    machine.server.version++;
    machine.server.cut();
    await until(() => machine.log.includes("Upgrade farhand on this machine."));
    expect(await machine.must("status")).toMatch(/offline\. Upgrade farhand on this machine/);
    await reconnected(() => machine.server.version--);
  });

  test("revocation stops the daemon and its commands, and it does not come back", async () => {
    const { marker } = await begin("revoked");
    machine.server.revoke();
    expect(await once(machine.daemon as NodeJS.EventEmitter, "exit")).toEqual([78, null]);
    expect(isRunning(marker)).toBe(false);
    await expect(machine.start()).rejects.toThrow("revoked. To enrol it again, run `farhand connect http");
  });
});

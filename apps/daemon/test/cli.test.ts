import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { createServer as createTlsServer } from "node:tls";
import { generateKey } from "@farhand/protocol";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findPty } from "../src/sandbox/sandbox.ts";
import { which } from "../src/system/programs.ts";
import { splice } from "../src/system/streams.ts";
import { TestMachine, until, writeFiles } from "./support/machine.ts";
import { certificate } from "./support/servers.ts";

// One owner's first days with the command, in order.

let machine: TestMachine;
const asked: string[] = [];
const failure = async (...args: string[]) => {
  const { code, stderr } = await machine.farhand(args);
  expect(code).toBe(1);
  return stderr;
};

beforeAll(async () => {
  machine = await TestMachine.create({ enrol: false });
  machine.server.api = async (request, response) => {
    const route = `${request.method} ${request.url}`;
    const answer = (body: object) =>
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (request.headers.authorization !== "Bearer api-token") return response.writeHead(401).end();
    asked.push(route === "POST /api/v1/messages" ? JSON.stringify(await json(request)) : route);
    const tickets = [
      { id: "T3", title: "Fix \x1b[2Jit", stage: "awaiting_review", outcome: null, endpointName: "laptop" },
    ];
    answer({ thread: "H7", items: tickets, messages: [{ id: "R1", from: "farhand", text: "On it." }] });
  };
});
afterAll(() => machine.close());

test("before enrolment, failures name the remedy", async () => {
  expect(await failure("run")).toContain("farhand connect URL");
  expect(await failure("connect", machine.server.url, "--token", "wrong")).toContain("wrong or has been used");
  expect(await failure("share", "nowhere")).toContain("not a folder");
  expect(await failure("share", "~")).toContain("holds your home folder");
  expect(await failure("allow", "host", "*")).toContain("Use a host such as");
});

test("`connect` with no token waits to be confirmed in the browser, and keeps its key private", async () => {
  const { server } = machine;
  const connecting = machine.farhand([
    "connect",
    ` ${server.url.replace("http://", "")}/ `,
    "--team",
    "--label",
    "gpu",
  ]);
  await until(() => server.pairings.size > 0);
  const [[code, token]] = server.pairings;
  server.tokens.add(token);
  expect((await connecting).stdout).toContain(`shows the code ${code}`);
  expect(statSync(join(machine.farhandHome, "daemon/identity.json")).mode & 0o077).toBe(0);
});

test("`share --prove` runs the tests in a sandbox, and fails with them", async () => {
  const test = "node -e \"process.exit(fs.existsSync(process.env.HOME + '/ready') ? 0 : 1)\"";
  const shop = machine.repository("shop", { "package.json": JSON.stringify({ scripts: { test } }), "src/a.js": "" });
  expect(await failure("share", shop, "--prove")).toContain("did not pass");
  expect(await machine.must("share", join(shop, "src"), "--setup", "touch ~/ready", "--prove")).toContain(
    "It works in the sandbox.",
  );
  expect(JSON.parse(await machine.must("status", "--json"))).toMatchObject({
    running: false,
    shares: [{ name: "local/shop" }],
    workspaces: [],
  });
});

test.skipIf(!findPty())("at `share`'s prompt, only a yes takes credentials (needs node-pty)", async () => {
  const app = machine.repository("app", { "package.json": "{}", ".gitignore": ".env\n" });
  writeFiles(app, { ".env": "A=1", ".npmrc": "registry=https://npm.test/\n//npm.test/:_authToken=made-up-token\n" });
  const env = { ...machine.env, FARHAND_HOME: join(machine.root, "prompted") };
  const answer = async (typed: string) => {
    const terminal = createRequire(import.meta.url)("node-pty").spawn(process.execPath, [machine.main, "share", app], {
      env,
    });
    let screen = "";
    terminal.onData((text: string) => (screen += text));
    const exited = new Promise((resolve) => terminal.onExit(resolve));
    for (const [question, keys] of [
      ["Allow these too? [y/N]", typed],
      ["in a sandbox? [y/N]", ""],
    ]) {
      await until(() => screen.includes(question));
      terminal.write(`${keys}\r`);
    }
    expect(await exited).toMatchObject({ exitCode: 0 });
    const [{ hosts, secrets, copy }] = JSON.parse(readFileSync(join(env.FARHAND_HOME, "policy.json"), "utf8")).shares;
    return [...hosts, ...secrets, ...copy, existsSync(join(env.FARHAND_HOME, "daemon/secrets.json"))];
  };
  expect(await answer("")).toEqual([false]);
  expect(await answer(" Yes")).toEqual(["npm.test", "NPM_TOKEN_NPM_TEST", ".env", true]);
});

test("`service install` writes a unit with this home and PATH, and starts it", async () => {
  const file = /\((\S+)\)\./.exec(await machine.must("service", "install"))?.[1] ?? "";
  for (const part of [machine.main, machine.farhandHome, machine.env.PATH])
    expect(readFileSync(file, "utf8")).toContain(part);
  expect(machine.desktop).toMatch(/systemctl --user enable --now farhand|launchctl bootstrap/);
  await machine.must("service", "uninstall");
  expect(existsSync(file)).toBe(false);
});

test.runIf(process.platform === "linux")(
  "without a sandbox nothing runs, until the owner chooses otherwise",
  async () => {
    const { PATH } = machine.env;
    const bare = join(machine.root, "bare");
    mkdirSync(bare);
    for (const name of ["git", "bash", "mkfifo", "rm", "cat"]) symlinkSync(which(name) ?? "", join(bare, name));
    machine.env.PATH = bare;
    await machine.start();
    expect(machine.server.state).toMatchObject({ sandbox: "missing", problem: expect.stringContaining("bubblewrap") });
    const ticket = machine.ticket("local/shop");
    expect(await ticket.do({ tool: "shell", command: "echo ran" })).toMatchObject({
      status: "error",
      text: expect.stringContaining("bubblewrap"),
    });
    await machine.must("config", "sandbox", "off");
    expect(await ticket.sh("echo ran")).toBe("ran");
    await machine.must("config", "sandbox", "on");
    expect((await ticket.do({ tool: "read", path: "src" })).status).toBe("error");
    await machine.stop();
    machine.env.PATH = PATH;
  },
);

test("one daemon runs for a home, and `doctor` finds it and its sandbox sound", async () => {
  await machine.start();
  expect(machine.server.state).toMatchObject({ access: "team", labels: expect.arrayContaining(["gpu"]) });
  expect(JSON.stringify(machine.server.state)).not.toContain(machine.home);
  expect(await failure("run")).toContain("already running");
  const findings = JSON.parse(await machine.must("doctor", "--json")).filter(
    ({ state }: { state: string }) => state === "ok",
  );
  expect(findings.map(({ check }: { check: string }) => check)).toEqual(
    expect.arrayContaining(["reading", "writing", "network", "daemon"]),
  );
});

test.runIf(process.platform === "linux")("`doctor` notices a sandbox that confines nothing", async () => {
  const sham = join(machine.root, "sham");
  mkdirSync(sham);
  writeFileSync(join(sham, "bwrap"), '#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done; shift; exec "$@"\n', {
    mode: 0o755,
  });
  const { code, stdout } = await machine.farhand(["doctor"], { env: { PATH: `${sham}:${machine.env.PATH}` } });
  expect(code).toBe(1);
  expect(stdout).toMatch(/failed +reading.*failed +writing.*failed +network/s);
  expect(readdirSync(machine.home).filter((name) => name.includes("doctor"))).toEqual([]);
});

test("`pause` holds Calls until `resume`, and `unshare` refuses them", async () => {
  const ticket = machine.ticket("local/shop");
  await machine.must("pause");
  await until(() => machine.server.state?.paused);
  const held = ticket.send({ tool: "shell", command: "echo ran" });
  expect(await machine.must("status")).toContain("paused");
  expect(held.results).toEqual([]);
  await machine.must("resume");
  expect((await held.last).text).toBe("ran");
  await machine.must("unshare", "shop");
  expect(await ticket.sh("echo ran")).toContain("not shared");
});

test("policy changes made at once are all kept", async () => {
  const hosts = ["a", "b", "c", "d"].map((name) => `${name}.example.test`);
  await Promise.all([
    ...hosts.map((host) => machine.must("allow", "host", `HTTPS://${host}/simple/`)),
    ...hosts.map((host) => machine.farhand(["secret", "set", host.charAt(0), "--host", host], { input: "made-up" })),
  ]);
  expect(JSON.parse(await machine.must("secret", "list", "--json"))).toHaveLength(hosts.length);
  expect(JSON.parse(await machine.must("allow", "--json")).map(({ value }: { value: string }) => value)).toEqual(
    expect.arrayContaining(hosts),
  );
});

test("`logs` gives the newest entries in order, across both files and past long or torn lines", async () => {
  const home = join(machine.root, "logged");
  const entries = Array.from({ length: 6000 }, (_, index) => ({
    time: new Date(index).toISOString(),
    event: "shell",
    ticket: index % 1000 === 0 ? "T1" : "T11",
    text: `é${index} "ticket":"T1" ${"x".repeat(index === 5000 ? 600_000 : 50)}`,
  }));
  const lines = entries.map((entry) => `${JSON.stringify(entry)}\n`);
  const [earlier, later] = [lines.slice(0, 2500).join(""), lines.slice(2500).join("")];
  writeFiles(home, { "daemon/audit.jsonl.1": earlier, "daemon/audit.jsonl": `${later}{"time":"20` });
  const logs = async (...args: string[]) =>
    (await machine.farhand(["logs", "--json", ...args], { env: { FARHAND_HOME: home } })).stdout;
  expect(await logs("-n", "3")).toBe(lines.slice(-3).join(""));
  expect(await logs("T1", "-n", "5")).toBe([1000, 2000, 3000, 4000, 5000].map((index) => lines[index]).join(""));
  expect(await logs("T11", "-n", "9999")).toBe(lines.filter((_, index) => index % 1000 > 0).join(""));
});

test("`ask` and `tickets` use the API as the owner, and print no escape codes", async () => {
  expect(await machine.must("ask", "fix", "the build")).toBe("On it.\n");
  expect(asked).toContain('{"text":"fix the build"}');
  expect(await machine.must("tickets")).toBe("T3  awaiting review  laptop  Fix \ufffd[2Jit\n");
});

test("over plain http, the owner's token goes only to a server that proves the pinned key", async () => {
  const { server } = machine;
  const [{ key }, before] = [server, asked.length];
  server.key = await generateKey();
  for (const args of [["tickets"], ["ask", "anything"]]) expect(await failure(...args)).toContain("has another key");
  server.key = key;
  expect(asked).toHaveLength(before);
});

test("`disconnect` stops the daemon, revokes the machine and forgets its key", async () => {
  await machine.must("disconnect");
  await until(() => machine.daemon?.exitCode === 0);
  expect(asked).toContain("DELETE /api/v1/endpoints/P1");
  expect(await failure("status")).toContain("not connected");
});

test("it enrols and connects through an HTTP proxy, to a server under a private authority", async () => {
  const { server } = machine;
  const tls = certificate(machine.root);
  const front = createTlsServer(tls, (socket) =>
    splice(socket, connect(Number(new URL(server.url).port), "127.0.0.1")),
  );
  const proxy = createServer().on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    front.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  machine.env.HTTPS_PROXY = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const enrol = ["connect", "farhand.test", "--token", server.newToken()];
  expect(await failure(...enrol)).toContain("NODE_EXTRA_CA_CERTS");
  machine.env.NODE_EXTRA_CA_CERTS = tls.file;
  await machine.must(...enrol);
  await machine.start();
  // It was opened to the Team that it has left.
  expect(server.state?.access).toBe("owner");
  await machine.stop();
  proxy.close();
});

test("enrolling again keeps the machine open to the same Team, and not to another", async () => {
  const { server } = machine;
  const accessAfter = async () => {
    await machine.must("connect", server.url, "--token", server.newToken());
    return JSON.parse(readFileSync(join(machine.farhandHome, "policy.json"), "utf8")).access;
  };
  await machine.editPolicy((policy) => Object.assign(policy, { access: "team" }));
  expect(await accessAfter()).toBe("team");
  server.key = await generateKey();
  expect(await accessAfter()).toBe("owner");
});

test("files from a newer farhand are refused, not misread", async () => {
  writeFileSync(join(machine.farhandHome, "policy.json"), '{"version": 2}');
  expect(await failure("run")).toContain("Upgrade farhand");
});

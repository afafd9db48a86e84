import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findPty } from "../src/sandbox/sandbox.ts";
import { isRunning, TestMachine, until, writeFiles } from "./support/machine.ts";
import { certificate, type Listener, listen } from "./support/servers.ts";

const NPM_TOKEN = "made-up-registry-token-1";
const POSTGRES = existsSync("/usr/lib/postgresql")
  ? `/usr/lib/postgresql/${readdirSync("/usr/lib/postgresql")[0]}/bin`
  : undefined;
/** A stdio MCP server with one tool, which reads a file. */
const MCP_SERVER = `
console.log("a banner");
require("readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const read = () => {
    try { return { content: [{ type: "text", text: require("fs").readFileSync(params.arguments.path, "utf8") }] }; }
    catch (error) { return { isError: true, content: [{ type: "text", text: error.code }] }; }
  };
  if (method === "notifications/initialized") return void (globalThis.ready = true);
  const tools = [{ name: "read_file", description: "Reads a file.", inputSchema: { type: "object" } }];
  const result = method === "initialize" ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} } } : !globalThis.ready ? undefined : method === "tools/list" ? { tools } : read();
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;

let machine: TestMachine;
let registry: Listener;

beforeAll(async () => {
  machine = await TestMachine.create({ unprivileged: true });
  const tls = certificate(machine.root);
  machine.daemonEnv.NODE_EXTRA_CA_CERTS = tls.file;
  writeFiles(machine.root, {
    "package/package.json": '{"name":"@acme/greeting","version":"1.0.0"}',
    "package/index.js": 'module.exports = "private hello";',
  });
  const tarball = execFileSync("tar", ["-cz", "package"], { cwd: machine.root });
  registry = await listen(tls, ({ url, headers }, response) => {
    if (headers.authorization !== `Bearer ${NPM_TOKEN}`) return response.writeHead(401).end();
    if (url?.includes("/security/")) return response.end("{}");
    const version = { name: "@acme/greeting", version: "1.0.0", dist: { tarball: `${registry.url}/greeting.tgz` } };
    response.end(
      url?.endsWith(".tgz")
        ? tarball
        : JSON.stringify({ name: version.name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } }),
    );
  });
  writeFiles(machine.home, {
    ".npmrc": `registry=${registry.url}/\r\n//localhost:${registry.port}/:_authToken=${NPM_TOKEN}\r\n`,
    ".profile": 'PATH="$HOME/.nvm/versions/v1/bin:$PATH"; echo "Welcome back"\n',
    ".nvm/versions/v1/bin/greet": '#!/bin/sh\ncat "$NVM_DIR/versions/v1/lib/text"\n',
    ".nvm/versions/v1/lib/text": "from the login shell",
    "diary.txt": "private",
  });
  chmodSync(join(machine.home, ".nvm/versions/v1/bin/greet"), 0o755);
  await machine.must("share", machine.repository("shop", { "mcp.cjs": MCP_SERVER }));
  await machine.editPolicy(({ mcp }) => Object.assign(mcp, { files: ["node", "mcp.cjs"] }));
  await machine.start();
});

afterAll(() => {
  registry.close();
  return machine.close();
});

/** Starts `farhand` and collects what it prints. */
function interactive(...args: string[]) {
  const child = spawn(process.execPath, [machine.main, ...args], { env: machine.env, ...machine.user });
  const session = { child, output: "" };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (session.output += chunk));
  return session;
}

test("`share` finds a private registry; the install works with a token that the sandbox never holds", async () => {
  const app = machine.repository("app", {
    "package.json": JSON.stringify({ dependencies: { "@acme/greeting": "1.0.0" } }),
    ".gitignore": "node_modules\n.env\n",
    ".env": "MODE=test\n",
  });
  expect(await machine.must("share", app)).toMatch(/npm install --no-package-lock.*Secret.*Copy of +\.env.*left out/s);
  expect(await machine.must("secret", "list", "--json")).toBe("[]\n");
  await machine.must("share", app, "--yes");

  const ticket = machine.ticket("local/app");
  const { text, guidance } = await ticket.do({
    tool: "shell",
    command: `node -p 'require("@acme/greeting")'; cat .env; git status --short`,
  });
  expect(guidance).toContain("succeeded");
  expect(text).toBe("private hello\nMODE=test");
  expect(await ticket.sh("{ env; cat ~/.npmrc; grep -ar . ~/.npm; } | grep -ac 'made-up-registr[y]'")).toBe(
    "0\n[exit code 1]",
  );
  expect(existsSync(join(machine.home, ".npm"))).toBe(false);
});

test.runIf(POSTGRES)(
  "two Tickets run at once, each against its own Postgres, which ends with it (needs Postgres)",
  async () => {
    await machine.must("share", machine.repository("ledger"));
    const database = {
      start: `${POSTGRES}/initdb --no-sync -A trust -U app "$FARHAND_DATA" && exec ${POSTGRES}/postgres -D "$FARHAND_DATA" -p $PORT -k '' -c fsync=off`,
      ready: `${POSTGRES}/pg_isready -h 127.0.0.1 -p $PORT`,
      env: { DATABASE_URL: "postgres://app@127.0.0.1:$PORT/postgres" },
    };
    await machine.editPolicy(({ shares }) => Object.assign(shares.at(-1).services, { database }));
    const tickets = [machine.ticket("local/ledger"), machine.ticket("local/ledger")];
    const sql = (id: string) =>
      `${POSTGRES}/psql "$DATABASE_URL" -qAt -c "create table t as select '${id}'" -c 'select * from t'`;
    expect(await Promise.all(tickets.map((ticket) => ticket.sh(sql(ticket.id))))).toEqual(tickets.map(({ id }) => id));

    const [first, second] = await Promise.all(
      tickets.map(async (ticket) => new URL(await ticket.sh("echo $DATABASE_URL")).port),
    );
    expect(
      (await tickets[0].do({ tool: "shell", command: `${POSTGRES}/pg_isready -h 127.0.0.1 -p ${second}` })).exitCode,
    ).toBe(2);
    expect(isRunning(`-p ${first} `)).toBe(true);
    await tickets[0].do({ tool: "end" });
    expect([isRunning(`-p ${first} `), isRunning(`-p ${second} `)]).toEqual([false, true]);
    await machine.stop("SIGKILL");
    await until(() => !isRunning(`-p ${second} `));
    await machine.start();
  },
);

test("Node's settings in a policy reach commands, and do not steer the executor", async () => {
  await machine.must("share", machine.repository("preloaded"));
  const env = { NODE_OPTIONS: "--require ./not-installed-yet.js" };
  await machine.editPolicy(({ shares }) => Object.assign(shares.at(-1), { env }));
  expect(await machine.ticket("local/preloaded").sh("printenv NODE_OPTIONS")).toBe(env.NODE_OPTIONS);
});

describe.concurrent("in a workspace", () => {
  test("commands see the login shell's toolchain, and can use Unix sockets of their own", async () => {
    const ticket = machine.ticket("local/shop");
    expect(await ticket.sh("greet")).toBe("from the login shell");
    const echo = `net.createServer((s) => s.end("ipc")).listen("/tmp/s", () => net.connect("/tmp/s").on("data", (d) => { console.log(String(d)); process.exit(); }))`;
    expect(await ticket.sh(`node -e '${echo}'`)).toBe("ipc");
  });

  test("a stdio MCP server runs confined like any tool", async () => {
    const ticket = machine.ticket("local/shop");
    const read = (path: string) => ticket.do({ tool: "mcp", server: "files", name: "read_file", arguments: { path } });
    expect(await ticket.do({ tool: "mcp", server: "files" })).toMatchObject({
      text: 'read_file {"type":"object"}: Reads a file.',
      guidance: expect.stringContaining("MCP servers: files."),
    });
    expect((await read("mcp.cjs")).text).toContain("a banner");
    expect(await read(join(machine.home, "diary.txt"))).toMatchObject({ status: "error", text: "ENOENT" });
    expect((await ticket.do({ tool: "mcp", server: "constructor" })).text).toContain("It has: files.");
  });

  test("the owner opens a preview server that is otherwise out of reach", async () => {
    const ticket = machine.ticket("local/shop");
    const serve = `const s = http.createServer((_, r) => r.end("preview")).listen(0, "127.0.0.1", () => fs.writeFileSync("port", String(s.address().port)))`;
    const port = await ticket.sh(`node -e '${serve}' & until [ -s port ]; do sleep 0.02; done; cat port`);
    const session = interactive("preview", ticket.id, port);
    await until(() => machine.desktop.includes(`open http://${ticket.id.toLowerCase()}.localhost:`));
    const outer = /localhost:(\d+)/.exec(machine.desktop)?.[1];
    expect(await (await fetch(`http://127.0.0.1:${outer}/`)).text()).toBe("preview");
    session.child.kill();
    expect((await machine.farhand(["preview", ticket.id, "9"])).stderr).toContain(
      "Nothing in the workspace listens on port 9",
    );
  });

  test("a take-over holds the Worker, stays in the sandbox, and tells the Worker what changed", async () => {
    const ticket = machine.ticket("local/shop");
    await ticket.sh("true");
    const session = interactive("attach", ticket.id);
    await until(() => session.output.includes("is yours") && machine.server.state?.takenOver.includes(ticket.id));
    const held = ticket.send({ tool: "read", path: "fix.txt" });
    session.child.stdin.write(`cat ${machine.home}/diary.txt; echo looked\n`);
    await until(() => session.output.includes("looked"));
    expect([session.output.includes("private"), held.results]).toEqual([false, []]);
    session.child.stdin.write("echo by hand >fix.txt; git add fix.txt; git commit -qm 'Mend it'; exit\n");
    expect(await once(session.child, "exit")).toEqual([0, null]);
    expect((await held.last).text).toBe("by hand");
    expect(ticket.notices).toEqual([expect.stringMatching(/Commit \w+: Mend it.*\+by hand/s)]);
    expect(machine.server.state?.takenOver).not.toContain(ticket.id);
  });
});

test.skipIf(!findPty())("the console gets a terminal only once the owner allows it (needs node-pty)", async () => {
  const ticket = machine.ticket("local/shop");
  const open = { tool: "shell", command: "bash --norc", console: true } as const;
  expect((await ticket.do(open)).text).toContain("farhand config terminal true");
  await machine.must("config", "terminal", "true");
  const sent = ticket.send(open);
  expect(await sent.first).toEqual({ status: "running", text: expect.any(String) });
  await ticket.do({ tool: "job_input", job: sent.call.id, text: "printf '\\033[1m%s' $((6 * 7))\r" });
  let [screen, offset] = ["", 0];
  while (!screen.includes("\x1b[1m42")) {
    const page = await ticket.do({ tool: "job_output", job: sent.call.id, offset });
    [screen, offset] = [screen + page.text, page.offset ?? 0];
  }
  await ticket.do({ tool: "job_input", job: sent.call.id, text: "exit\r" });
  expect((await sent.last).exitCode).toBe(0);
  expect((await ticket.do({ tool: "shell", command: "true" })).guidance).toContain("## Workspace");
});

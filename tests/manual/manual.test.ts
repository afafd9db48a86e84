import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { createClient } from "@farhand/protocol/api/index";
import { ADMIN_TOKEN, createDatabase, emptyDatabase, freePort, hasPostgres, query, startModel } from "@farhand/testkit";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { commit, git, writeFiles } from "../../apps/daemon/test/support/machine.ts";
import { startChat } from "../../packages/channels/test/contract-fixtures.ts";
import { script } from "../story/model.ts";
import { files } from "../story/project.ts";
import { isRun, NOT_RUN, PAGES, ROOT } from "./commands.ts";
import { Terminal } from "./terminal.ts";

// Types the manual's commands into a shell. The README's `npm start` is the server for the other pages.

const alerts = [];
const terminals = [];
let model, slack, pager, url, api, operator, launcher;

function open(env) {
  const terminal = new Terminal(env);
  terminals.push(terminal);
  return terminal;
}

function checkout(terminal, name) {
  const folder = path.join(terminal.home, "code", name);
  git(terminal.home, "init", "--quiet", folder);
  commit(folder, files);
  return folder;
}

/** Puts this test's addresses where the manual has examples. No command may name any other. */
function localised(command, examples) {
  const swaps = [
    ...Object.entries(examples),
    [/https:\/\/farhand\.example\.(org|com)|http:\/\/(127\.0\.0\.1|10\.0\.0\.1):4100/g, url],
    ["https://hooks.slack.com/services/…", `http://127.0.0.1:${pager.address().port}`],
  ];
  const line = swaps.reduce((result, [example, real]) => result.replaceAll(example, real), command);
  for (const [address] of line.matchAll(/\w+:\/\/[^\s"']+/g))
    expect(new URL(address).hostname, `The test has no stand-in for ${address}`).toBe("127.0.0.1");
  return line;
}

/** Runs a line, and does the reader's part: waits for what stays in the foreground, and confirms a code. */
async function type(terminal, line) {
  const started = terminal.start(line, "made-up-value\n");
  if (/^npm start\b/.test(line)) {
    launcher = started;
    return started.prints(/Sign in here/);
  }
  if (/\bfarhand-server$/.test(line)) return started.prints(/Sign in \(works once/).finally(started.interrupt);
  if (/\bfarhand-watchdog$/.test(line)) return started.prints(/Watching/).finally(started.interrupt);
  if (line === "farhand run") return started.prints(/Connected to/).finally(started.interrupt);
  if (/^farhand connect /.test(line)) await api.confirmPairing({ code: (await started.prints(/the code (\S+)\./))[1] });
  return started.succeeds();
}

async function follow(page, terminal, { examples = {}, before = () => {} } = {}) {
  const outputs = [];
  for (const command of PAGES.get(page).filter(isRun)) {
    await before(command);
    outputs.push(await type(terminal, localised(command, examples)));
  }
  return outputs.join("\n");
}

const ownServer = async () => ({ PORT: String(await freePort()), DATABASE_URL: (await createDatabase()).url });

/** What a page takes for granted, and what should come of it. A page that is not here gets a fresh terminal. */
const SCENES = {
  async "docs/api.md"(page) {
    expect(await follow(page, open({ TOKEN: ADMIN_TOKEN }))).toMatch(/"trigger":"E\d+".*"messages"/s);
  },
  async "docs/configuration.md"(page) {
    expect(await follow(page, operator)).toMatch(/sign-in.*sign-in/s);
  },
  async "docs/email.md"(page) {
    const terminal = open({ TOKEN: ADMIN_TOKEN });
    writeFiles(terminal.home, { "message.eml": "From: outsider@example.org\r\nSubject: Hello\r\n\r\nHello.\r\n" });
    expect(await follow(page, terminal)).toContain('"trigger"');
  },
  async "docs/schedules.md"(page) {
    slack.addRoom("standup");
    const { id } = await api.addSource({ body: { kind: "slack", name: "chat", settings: slack.settings("webhook") } });
    expect(await follow(page, open({ TOKEN: ADMIN_TOKEN }), { examples: { S2: id } })).toContain('"summary"');
  },
  async "docs/security.md"(page) {
    await operator.run(`farhand share ${checkout(operator, "shop")}`);
    expect(await follow(page, operator)).toContain("Stored.");
  },
  async "docs/team-recipe.md"(page) {
    const [box, laptop] = [newMachine(await ownServer()), newMachine()];
    const commands = PAGES.get(page).filter(isRun);
    const joins = commands.findIndex((command) => command.includes("/download/"));
    for (const [index, command] of commands.entries())
      await type(index < joins ? box : laptop, localised(command, { "HOST=10.0.0.1": "HOST=127.0.0.1" }));
    expect((await api.listEndpoints()).items.map(({ name }) => name)).toContain("box");
  },
  async "docs/watchdog.md"(page) {
    await follow(page, open(), { examples: { "TOKEN=…": `TOKEN=${operator.env.FARHAND_WATCHDOG_TOKEN}` } });
    expect(alerts.join()).toContain("test alert");
  },
  async "docs/webhooks.md"(page) {
    const SECRET = `whsec_${randomBytes(32).toString("base64")}`;
    const { hookUrl } = await api.addSource({
      body: { kind: "webhook", name: "alerts", settings: { secret: SECRET } },
    });
    expect(await follow(page, open({ SECRET, HOOK_URL: hookUrl }))).toContain('"trigger"');
  },
  "apps/server/README.md": async (page) => follow(page, open(await ownServer())),
  "apps/watchdog/README.md": (page) =>
    follow(page, open(), { examples: { "TOKEN=TOKEN": `TOKEN=${operator.env.FARHAND_WATCHDOG_TOKEN}` } }),
};

/** With the checkouts that the manual names. Its npm knows no registry, only this test's server. */
function newMachine(env) {
  const terminal = open({ npm_config_registry: `${url}/api/no-registry/`, npm_config_fetch_retries: "0", ...env });
  for (const name of ["shop", "site"]) checkout(terminal, name);
  return terminal;
}

beforeAll(async () => {
  [model, slack] = await Promise.all([startModel(script()), startChat("slack")]);
  pager = createServer(async (request, response) => response.end(String(alerts.push(await text(request)))));
  await once(pager.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${await freePort()}`;
  api = createClient({ url, token: ADMIN_TOKEN });
  operator = open({
    ...slack.env(),
    FARHAND_TEST_BUILT: "1",
    PORT: new URL(url).port,
    OPENAI_BASE_URL: model.url,
    FARHAND_ADMIN_TOKEN: ADMIN_TOKEN,
    FARHAND_ADMIN_EMAIL: "name@example.org",
    FARHAND_WATCHDOG_TOKEN: randomBytes(24).toString("hex"),
  });
});

afterAll(async () => {
  await Promise.all(terminals.map((terminal) => terminal.interrupt()));
  pager.close();
  await Promise.all([model.close(), slack.close()]);
  vi.unstubAllEnvs();
});

test.each(NOT_RUN)("%s is still in the manual, and is not run: %s", (pattern) => {
  expect([...PAGES.values()].flat().filter((command) => pattern.test(command))).not.toEqual([]);
});

test("README.md", { timeout: 240_000 }, async () => {
  const folder = checkout(operator, "your-repository");
  const before = async (command) => {
    operator.cwd = command.includes("--prefix") ? folder : ROOT;
    if (/ fetch T1/.test(command))
      await launcher.until("T1 ends", async () => (await api.getTicket({ id: "T1" })).outcome === "done");
  };
  await follow("README.md", operator, { examples: { "/path/to/farhand": ROOT }, before });
  expect(git(folder, "log", "--patch", "--branches=farhand/*", "-1")).toContain("/ 100");
});

const others = [...PAGES.keys()].filter((page) => !["README.md", "docs/deployment.md"].includes(page));
test.concurrent.each(others.filter((page) => PAGES.get(page).some(isRun)))("%s", async (page) => {
  await (SCENES[page]?.(page) ?? follow(page, newMachine()));
});

describe("`npm start`", () => {
  test.runIf(process.platform === "linux")("its daemon is given none of the server's credentials", async () => {
    const { pid } = JSON.parse(await operator.run("farhand status --json"));
    const names = await operator.run(`tr '\\0' '\\n' </proc/${pid}/environ | cut -d= -f1`);
    expect(operator.env).toHaveProperty("FARHAND_ADMIN_TOKEN");
    expect(names).toContain("PATH");
    expect(names).not.toMatch(/API_KEY|DATABASE_URL|FARHAND_(?!HOME)/);
  });

  test("after `kill -9` of npm nothing is left, and the next start works", { timeout: 240_000 }, async () => {
    const status = async () => JSON.parse(await operator.run("farhand status --json"));
    process.kill(Number(await operator.run(`pgrep -P ${launcher.pid}`)), "SIGKILL");
    // The server, the Watchdog and the daemon all hold its output open.
    await launcher.closed;
    expect(await status()).toMatchObject({ running: false });

    operator.cwd = ROOT;
    await type(operator, "npm start");
    expect(await status()).toMatchObject({ online: true });
    expect(await api.getTicket({ id: "T1" })).toMatchObject({ outcome: "done" });
  });

  test("nor is anything left after `kill -9` of its launcher", async () => {
    process.kill(Number(await operator.run(`pgrep -P $(pgrep -P ${launcher.pid})`)), "SIGKILL");
    await launcher.closed;
    expect(JSON.parse(await operator.run("farhand status --json"))).toMatchObject({ running: false });
  });
});

test.skipIf(!hasPostgres())("docs/deployment.md (needs Postgres)", { timeout: 240_000 }, async () => {
  await operator.interrupt();
  operator.cwd = operator.home;
  const [restored, moved] = [await emptyDatabase(), await emptyDatabase()];
  const before = (command) => {
    operator.env.DATABASE_URL = command.includes(" restore ") ? restored : undefined;
  };
  await follow("docs/deployment.md", operator, {
    examples: { "postgres://USER:PASSWORD@HOST/DATABASE": moved },
    before,
  });
  for (const database of [restored, moved])
    expect((await query(database, "select id from tickets order by seq")).rows[0]).toEqual({ id: "T1" });
});

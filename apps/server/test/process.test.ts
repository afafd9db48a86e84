import { execFile, fork, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { RELAY_PATH } from "@farhand/protocol";
import { createClient } from "@farhand/protocol/api/index";
import { freePort, hasPostgres, until } from "@farhand/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { ADMIN_EMAIL, ADMIN_TOKEN, Browser, openLive, scratch, statusOf, testEnv } from "./harness.ts";

/** The bundle, run by plain node outside the checkout, with only its declared dependencies beside it. */

const app = path.join(import.meta.dirname, "..");
const folder = scratch();
const main = path.join(folder, "dist/main.js");
const children = new Set<ReturnType<typeof spawn>>();
const run = promisify(execFile);

beforeAll(async () => {
  await run(process.execPath, [path.join(app, "build.mjs"), path.dirname(main), "--bare"]);
  fs.copyFileSync(path.join(app, "package.json"), path.join(folder, "package.json"));
  for (const name of Object.keys(JSON.parse(fs.readFileSync(path.join(app, "package.json"), "utf8")).dependencies)) {
    const link = path.join(folder, "node_modules", name);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(fs.realpathSync(path.join(app, "node_modules", name)), link);
  }
});

afterAll(async () => {
  await Promise.all([...children].map((child) => child.kill("SIGKILL") && once(child, "exit")));
  fs.rmSync(folder, { recursive: true });
});

const newHome = () => fs.mkdtempSync(path.join(folder, "home-"));
const command = (env, ...args: string[]) => run(process.execPath, [main, ...args], { env });

function watch(child: ReturnType<typeof spawn>) {
  children.add(child);
  const state = { child, output: "", exit: once(child, "exit").finally(() => children.delete(child)) };
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on("data", (data) => {
      state.output += data;
    });
  }
  return state;
}

async function start(env) {
  const state = watch(spawn(process.execPath, [main], { env }));
  await until(
    "the server is up",
    () => state.output.includes("No model is set") || (state.child.exitCode !== null && expect.fail(state.output)),
    100_000,
  );
  const stop = () => state.child.kill("SIGTERM") && state.exit;
  return { ...state, stop, url: /listening on (\S+)/.exec(state.output)?.[1] ?? "" };
}

test("with nothing set it makes a Team, prints a link, writes only in its folder and stops cleanly", {
  timeout: 150_000,
}, async () => {
  const env = { FARHAND_HOME: newHome(), PORT: "0" };
  const server = await start(env);
  const browser = new Browser(server.url);
  await browser.open(/Sign in.*: (\S+)/.exec(server.output)?.[1] ?? "");
  expect((await browser.api.getMe()).member.role).toBe("owner");
  await new Browser(server.url).open((await command(env, "sign-in-link")).stdout.trim());
  await expect(command(env, "sign-in-link", "nobody@example.org")).rejects.toThrow(/No Member who may sign in/);
  expect((await fetch(`${server.url}/operator/sign-in-link`, { method: "POST", body: "{}" })).status).toBe(401);
  await expect(command({ ...env, PORT: new URL(server.url).port })).rejects.toThrow(/Port \d+ is in use.*set PORT/);

  const live = await openLive(server.url, browser.headers);
  expect(await server.stop()).toEqual([0, null]);
  await expect.poll(() => live.closed).toBe(1001);
  expect(fs.readdirSync(env.FARHAND_HOME)).toEqual(["server"]);
  expect(fs.readdirSync(path.join(env.FARHAND_HOME, "server")).sort()).toEqual(["database", "secret.key"]);
  expect(fs.statSync(path.join(env.FARHAND_HOME, "server/secret.key")).mode & 0o777).toBe(0o600);
});

test.skipIf(!hasPostgres())(
  "replicas that start together share one Team, and a new admin token replaces the old",
  async () => {
    const env = await testEnv({ FARHAND_HOME: newHome() });
    const replicas = await Promise.all([start(env), start({ ...env, FARHAND_HOME: newHome() })]);
    const [first, second] = replicas.map(({ url }) => createClient({ url, token: ADMIN_TOKEN }));
    expect((await first.getMe()).member).toEqual((await second.getMe()).member);
    expect((await first.listMembers()).items).toMatchObject([{ role: "owner", identities: [{ id: ADMIN_EMAIL }] }]);
    expect((await first.createTeam({ body: { name: "Next" } })).id).toBe("G2");
    await Promise.all(replicas.map(({ stop }) => stop()));

    const launched = watch(
      fork(main, { env: { ...env, FARHAND_ADMIN_TOKEN: "another-admin-token" }, execArgv: [], silent: true }),
    );
    const [{ url, signInLink, enrolmentToken }] = await once(launched.child, "message");
    expect(await statusOf(createClient({ url, token: ADMIN_TOKEN }).getMe())).toBe(401);
    expect(await statusOf(createClient({ url, token: "another-admin-token" }).getMe())).toBe("ok");
    await new Browser(url).open(signInLink);
    expect(enrolmentToken).toMatch(/^fhe_/);
    launched.child.disconnect();
    expect(await launched.exit).toEqual([0, null]);
  },
);

test.skipIf(!hasPostgres())("sockets that dial while it starts are dropped or served, never misanswered", async () => {
  const port = await freePort();
  const starting = start(await testEnv({ FARHAND_HOME: newHome(), PORT: String(port) }));
  const dial = (): Promise<string> =>
    new Promise((resolve) => {
      const socket = new WebSocket(`ws://127.0.0.1:${port}${RELAY_PATH}`);
      socket.on("error", ({ message }) => resolve(message));
      socket.on("open", () => {
        resolve("open");
        socket.close();
      });
    });
  await until("a socket opens", async () => {
    const outcome = await dial();
    expect(outcome).not.toMatch(/Unexpected server response/);
    return outcome === "open";
  });
  expect(await (await starting).stop()).toEqual([0, null]);
});

test("a database that is not there is named, without its password", async () => {
  const port = await freePort();
  const env = {
    FARHAND_HOME: newHome(),
    PORT: "0",
    DATABASE_URL: `postgres://farhand:hunter2@127.0.0.1:${port}/farhand`,
  };
  const { code, stderr } = await command(env).catch((error) => error);
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^Cannot use the database at 127.0.0.1:${port}: .*Check DATABASE_URL`));
  expect(stderr).not.toContain("hunter2");
});

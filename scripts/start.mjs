// One machine, one command: the server with its console and database, a Watchdog, and an Endpoint.
import { fork, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { bin, build, fail, startedIn } from "./prepare.mjs";
import { ensure, SANDBOX } from "./programs.mjs";

const folders = process.argv.slice(2).map((folder) => path.resolve(startedIn, folder));
for (const folder of folders) if (!fs.existsSync(folder)) fail(`There is no folder ${folder} to share.`);
ensure(SANDBOX);
build();

const children = new Set();
let stopping = false;

function keep(child) {
  children.add(child);
  return child.on("exit", () => children.delete(child));
}

function stop(code) {
  if (stopping) return;
  stopping = true;
  process.exitCode = code;
  for (const child of children) child.kill("SIGTERM");
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop(0));

const farhand = (args, options) =>
  spawnSync(process.execPath, [bin("daemon"), ...args], { encoding: "utf8", ...options });

/** Leaves alone a daemon that is enrolled with another server, or that already runs. */
function startEndpoint({ address, enrolmentToken }) {
  const status = farhand(["status", "--json"]);
  const known = status.status === 0 ? JSON.parse(status.stdout) : {};
  const isLocal = known.server && new URL(known.server).hostname === new URL(address).hostname;
  if (known.server && !isLocal) {
    console.error(
      `This machine's daemon belongs to ${known.server}, so none was started. Set FARHAND_HOME to keep the two apart.`,
    );
    return;
  }
  const connect = () =>
    farhand(["connect", address, "--token", enrolmentToken, "--name", os.hostname()], {
      stdio: ["ignore", "ignore", "inherit"],
    });
  let enrolledNow = known.server !== address && !known.running;
  if (enrolledNow) connect();
  for (const folder of folders) farhand(["share", folder], { stdio: "inherit" });

  function run() {
    keep(spawn(process.execPath, [bin("daemon"), "run"], { stdio: ["ignore", "inherit", "inherit"] })).on(
      "exit",
      (code) => {
        // 78: the server does not know this machine, as after a new database.
        if (stopping || code !== 78 || enrolledNow) return;
        enrolledNow = true;
        connect();
        run();
      },
    );
  }
  if (!known.running) run();
}

const env = { FARHAND_WATCHDOG_TOKEN: randomBytes(24).toString("hex"), ...process.env };
const server = keep(fork(bin("server"), { cwd: startedIn, env })).on("exit", (code) => stop(code ?? 1));
const [started] = await Promise.race([once(server, "message"), once(server, "exit").then(() => [])]);
if (started) {
  keep(fork(bin("watchdog"), { cwd: startedIn, env: { ...env, FARHAND_WATCHDOG_SERVER: started.address } }));
  startEndpoint(started);
  console.log(`\nFarhand is running. Sign in here (the link works once):\n\n  ${started.signInLink}\n`);
}

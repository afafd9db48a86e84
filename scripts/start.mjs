// One machine, one command: the server with its console and database, a Watchdog, and an Endpoint.
import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { startEndpoint } from "./local-endpoint.mjs";
import { bin, buildIfStale, fail, startedIn } from "./prepare.mjs";
import { ensure, find, SANDBOX } from "./programs.mjs";

const USAGE = `Usage: npm start [-- DIR...]

Starts the server with its console and database, a Watchdog, and an Endpoint on this machine, which shares each DIR.
Settings come from the environment, as in \`PORT=4200 npm start\`. They are listed in docs/configuration.md.`;

// npm cannot pass on a SIGKILL. Losing it as the parent is the only sign of one.
const npm = process.ppid;
if (process.env.npm_lifecycle_event === "start")
  setInterval(() => process.ppid !== npm && process.kill(process.pid), 250).unref();

const args = process.argv.slice(2);
if (args.some((arg) => ["-h", "--help"].includes(arg))) {
  console.log(USAGE);
  process.exit(0);
}
if (args.some((arg) => arg.startsWith("-"))) fail(`npm start takes folders, and no options.\n\n${USAGE}`);
const folders = args.map((folder) => path.resolve(startedIn, folder));
for (const folder of folders)
  if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory())
    fail(`There is no folder ${folder} to share. Name a git checkout or a folder, or leave it out.`);
process.chdir(startedIn);

/** The server that runs on this home, by the note that it leaves there. A crash leaves one too. */
async function runningServer() {
  const home = (process.env.FARHAND_HOME || "~/.farhand").replace(/^~(?=$|\/)/, os.homedir);
  const { address } = JSON.parse(fs.readFileSync(path.join(home, "server/operator.json"), "utf8"));
  return (await fetch(`${address}/healthz`, { signal: AbortSignal.timeout(2000) })).ok && address;
}

// Before the build, which would replace that server's files under it.
const running = await runningServer().catch(() => false);
if (running) {
  fail(`Farhand is already running at ${running}. To restart it, press Ctrl-C in its terminal first.
  To share another folder:  npm run farhand -- share DIR
  For a new sign-in link:   node "${bin("server")}" sign-in-link
  To run a second one:      set another FARHAND_HOME and another PORT`);
}
ensure(SANDBOX);
await buildIfStale();

const children = new Set();
const stopped = new AbortController();

/** Each in a process group of its own, so that Ctrl-C reaches it through `stop`. Each exits if this process is killed. */
function launch(app, args, env) {
  const child = fork(bin(app), args, { env, detached: true });
  children.add(child);
  return child.on("exit", (_, signal) => {
    children.delete(child);
    if (signal && !stopped.signal.aborted)
      console.error(`The ${app} was ended by ${signal}. Run \`npm start\` anew to bring it back.`);
  });
}

/** Last started, first stopped: a Watchdog or daemon that outlived the server would raise the alarm. */
async function stop(code) {
  if (stopped.signal.aborted) return;
  stopped.abort();
  process.exitCode = code;
  for (const child of [...children].reverse()) if (child.kill("SIGTERM")) await once(child, "exit");
  if (started) console.error("\nFarhand has stopped. `npm start` carries on where it left off.");
}

let started;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop(0));

console.error("Starting the server…");
const env = { ...process.env };
env.FARHAND_WATCHDOG_TOKEN ||= randomBytes(24).toString("hex");
env.FARHAND_LOG ||= "warn";
const server = launch("server", [], env).on("exit", (code) => stop(code ?? 1));
[started] = await Promise.race([once(server, "message"), once(server, "exit").then(() => [])]);

if (started && !stopped.signal.aborted) {
  launch("watchdog", [], { ...env, FARHAND_WATCHDOG_SERVER: started.address });
  const machine = await startEndpoint({ ...started, folders, launch, signal: stopped.signal });
  if (!stopped.signal.aborted) console.log(welcome(machine));
}

function welcome(machine) {
  const shared = machine?.shares.map(({ name }) => name).join(", ");
  const lines = [
    `Farhand is running at ${started.url}. Ctrl-C stops it.`,
    machine?.problem && `No command can run on this machine yet. ${machine.problem}`,
    machine && (shared ? `This machine shares ${shared}.` : "Nothing is shared yet: run `farhand share DIR`."),
    !find("farhand") && `For the farhand command in another terminal: alias farhand='node "${bin("daemon")}"'`,
  ];
  return `\n${lines.filter(Boolean).join("\n")}\n\nSign in here (the link works once):\n\n  ${started.signInLink}\n`;
}

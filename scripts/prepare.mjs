// Everything here runs in a fresh clone, so it may import nothing but Node itself.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

export const APPS = ["daemon", "server", "watchdog"];
export const root = path.dirname(import.meta.dirname);
export const WORKSPACES = ["apps", "packages"]
  .flatMap((kind) => fs.readdirSync(path.join(root, kind)).map((name) => `${kind}/${name}`))
  .filter((workspace) => fs.existsSync(path.join(root, workspace, "package.json")));
/** Where the person typed the command: npm itself moves to the root. */
export const startedIn = process.env.INIT_CWD ?? process.cwd();
export const bin = (app) => path.join(root, "apps", app, "dist/main.js");
export const readManifest = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Shows a line that grows, and the program's output only if it fails. All on stderr, so that stdout can be piped. */
export async function step(title, [program, ...args], { remedy = "", ...options } = {}) {
  const began = Date.now();
  process.stderr.write(`${title} `);
  const ticking = setInterval(() => process.stderr.write("."), 3000);
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", "pipe", "pipe"], ...options });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => output.push(data));
  const [status] = await once(child, "close");
  clearInterval(ticking);
  if (status !== 0) fail(`. failed:\n\n${Buffer.concat(output)}\n${title} failed, for the reason above. ${remedy}`);
  console.error(`. done in ${Math.round((Date.now() - began) / 1000)} s`);
}

function pnpm(title, args, remedy) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_TELEMETRY_MESSAGE_DISABLED: "1" };
  // These describe the npm command that runs this script, such as `npm install -g`, and must not steer the tools.
  for (const name of ["global", "location", "prefix", "omit", "force"]) delete env[`npm_config_${name}`];
  return step(title, ["npx", "--yes", readManifest(root).packageManager, ...args], { env, remedy });
}

const stampOf = (name) => path.join(root, "node_modules/.cache", `${name}.stamp`);
const hash = (state) => createHash("sha256").update(state).digest("hex");

/** Whether `name` was last done for this very `state`, and its `results` are still there. */
function isDone(name, state, results) {
  return [stampOf(name), ...results].every(fs.existsSync) && fs.readFileSync(stampOf(name), "utf8") === state;
}

function markDone(name, state) {
  fs.mkdirSync(path.dirname(stampOf(name)), { recursive: true });
  fs.writeFileSync(stampOf(name), state);
}

async function install() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 20))
    fail(`Farhand needs Node 20.20 or later, and this is ${process.version}. Install a newer Node.`);
  const state = hash(fs.readFileSync(path.join(root, "pnpm-lock.yaml")));
  // An `npm install` in the checkout removes this link, with whatever else npm did not put there.
  if (isDone("install", state, [path.join(root, "node_modules/@farhand/testkit")])) return;
  await pnpm(
    "Installing dependencies",
    ["install", "--frozen-lockfile", "--config.confirm-modules-purge=false"],
    "If that is the network, check `npm ping`. Then run the command again.",
  );
  markDone("install", state);
}

/** Of an app's sources. The server's are all there are, since it carries the console and the daemon. */
function stateOf(app) {
  const workspaces = app === "server" ? WORKSPACES : [`apps/${app}`, "packages/protocol"];
  const files = workspaces.flatMap((workspace) => {
    const folder = path.join(root, workspace);
    const settings = fs.readdirSync(folder).filter((name) => /\.(json|mjs)$/.test(name));
    const sources = fs.readdirSync(path.join(folder, "src"), { recursive: true }).map((name) => `src/${name}`);
    return [...settings, ...sources].map((name) => path.join(folder, name));
  });
  return hash([path.join(root, "pnpm-lock.yaml"), ...files].map((file) => file + fs.statSync(file).mtimeMs).join());
}

/** Builds what is missing or stale. With no name, every app. */
export async function build(app) {
  await install();
  const states = (app ? [app] : APPS).map((each) => [each, stateOf(each)]);
  await pnpm(
    `Building ${app ? `the ${app}` : "the console, server, daemon and Watchdog"}`,
    ["exec", "turbo", "run", "build", "--output-logs=errors-only", ...(app ? [`--filter=./apps/${app}`] : [])],
    "If you have changed no source, delete node_modules and run the command again.",
  );
  for (const [each, state] of states) markDone(each, state);
}

/** Like `build`, but silent, instant and offline when no source has changed. */
export async function buildIfStale(app) {
  // A test of these scripts must not replace the build under the tests that run beside it.
  if (process.env.FARHAND_TEST_BUILT) return;
  if (!(app ? [app] : APPS).every((each) => isDone(each, stateOf(each), [bin(each)]))) await build(app);
}

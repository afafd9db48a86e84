// Everything here runs in a fresh clone, so it may import nothing but Node itself.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const root = path.dirname(import.meta.dirname);
/** Where the person typed the command: npm itself moves to the root. */
export const startedIn = process.env.INIT_CWD ?? process.cwd();
export const bin = (app) => path.join(root, "apps", app, "dist/main.js");

const { packageManager } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Progress goes to stderr, so that a command's own output can be piped. */
function pnpm(...args) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_TELEMETRY_MESSAGE_DISABLED: "1" };
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) fail(`\`pnpm ${args.join(" ")}\` failed. Its output is above.`);
}

/** Runs `work` unless it has already succeeded for this very `state`. */
function unlessDone(name, state, work) {
  const stamp = path.join(root, "node_modules/.cache", `${name}.stamp`);
  const hash = createHash("sha256").update(state).digest("hex");
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === hash) return;
  work();
  fs.mkdirSync(path.dirname(stamp), { recursive: true });
  fs.writeFileSync(stamp, hash);
}

export function install() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 20))
    fail(`Farhand needs Node 20.20 or later, and this is ${process.version}.`);
  unlessDone("install", fs.readFileSync(path.join(root, "pnpm-lock.yaml")), () => {
    console.error("Installing dependencies…");
    pnpm("install", "--frozen-lockfile");
  });
}

/** Builds what is missing or stale. With no name, every app. */
export function build(app) {
  install();
  pnpm("exec", "turbo", "run", "build", "--output-logs=errors-only", ...(app ? [`--filter=${app}`] : []));
}

/** Like `build("farhand")`, but silent and instant when no source has changed. */
export function buildDaemon() {
  install();
  const folders = ["apps/daemon/src", "packages/protocol/src"].map((folder) => path.join(root, folder));
  const files = folders.flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)),
  );
  const state = files.map((file) => `${file} ${fs.statSync(file).mtimeMs}`).join();
  if (!fs.existsSync(bin("daemon"))) build("farhand");
  else unlessDone("daemon", state, () => build("farhand"));
}

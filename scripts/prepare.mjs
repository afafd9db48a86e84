// Everything here runs in a fresh clone, so it may import nothing but Node itself.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

export const APPS = ["daemon", "server", "watchdog"];
export const root = path.dirname(import.meta.dirname);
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

/** Runs `work` unless it has already succeeded for this very `state`, and its `results` are still there. */
async function unlessDone(name, state, results, work) {
  const stamp = path.join(root, "node_modules/.cache", `${name}.stamp`);
  const hash = createHash("sha256").update(state).digest("hex");
  if ([stamp, ...results].every(fs.existsSync) && fs.readFileSync(stamp, "utf8") === hash) return;
  await work();
  fs.mkdirSync(path.dirname(stamp), { recursive: true });
  fs.writeFileSync(stamp, hash);
}

async function install() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 20))
    fail(`Farhand needs Node 20.20 or later, and this is ${process.version}. Install a newer Node.`);
  const lock = fs.readFileSync(path.join(root, "pnpm-lock.yaml"));
  // `npm install` removes this link, as it does whatever else it did not put there.
  await unlessDone("install", lock, [path.join(root, "node_modules/@farhand/testkit")], () =>
    pnpm(
      "Installing dependencies",
      ["install", "--frozen-lockfile", "--config.confirm-modules-purge=false"],
      "It needs the npm registry (try `npm ping`) and about 2 GB of disk. Run the command again to carry on.",
    ),
  );
}

/** Builds what is missing or stale. With no name, every app. */
export async function build(app) {
  await install();
  const filter = app ? [`--filter=./apps/${app}`] : [];
  await pnpm(
    `Building ${app ? `the ${app}` : "the console, server, daemon and Watchdog"}`,
    ["exec", "turbo", "run", "build", "--output-logs=errors-only", ...filter],
    "If you have changed no source, delete node_modules and run the command again.",
  );
}

const NOT_SOURCE = /^(node_modules|dist|out|cache|test|next-env\.d\.ts|\..*|.*\.tsbuildinfo)$/;

function* sources(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && (!NOT_SOURCE.test(entry.name) || /\/src\b/.test(path.relative(root, folder))))
      yield* sources(file);
    else if (entry.isFile() && !NOT_SOURCE.test(entry.name)) yield file;
  }
}

/** Like `build`, but silent, instant and offline when no source has changed. */
export async function buildIfStale(app) {
  const folders = app ? [`apps/${app}`, "packages/protocol"] : ["apps", "packages"];
  const files = [path.join(root, "pnpm-lock.yaml"), ...folders.flatMap((name) => [...sources(path.join(root, name))])];
  const state = files.map((file) => `${file} ${fs.statSync(file).mtimeMs}`).join();
  await unlessDone(app ?? "apps", state, (app ? [app] : APPS).map(bin), () => build(app));
}

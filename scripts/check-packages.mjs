// Installs Farhand outside the checkout, as a user would, and plays the whole story on what was installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { APPS, fail, readManifest, root, step } from "./prepare.mjs";
import { ensure, find, SANDBOX } from "./programs.mjs";

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "farhand-packages-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const project = path.join(scratch, "project");
const manifests = APPS.map((app) => readManifest(path.join(root, "apps", app)));

async function install(title, specs) {
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "package.json"), "{}");
  await step(title, ["npm", "install", "--no-audit", "--no-fund", ...specs], { cwd: project });
}

const playOn = (node) =>
  step(`Playing the story on Node ${String(execFileSync(node, ["--version"])).trim()}`, [
    node,
    ...["--import", "tsx", "tests/packages/play.ts", project],
  ]);

async function tarballs() {
  const folder = path.join(scratch, "tarballs");
  await step("Packing", [process.execPath, "scripts/package.mjs", folder]);
  await install(
    "Installing the tarballs",
    fs.readdirSync(folder).map((name) => path.join(folder, name)),
  );
  for (const { name } of manifests) {
    const read = (file) => fs.readFileSync(path.join(project, "node_modules", name, file), "utf8");
    assert.doesNotMatch(read("package.json"), /workspace:|catalog:/);
    assert.match(read("LICENSE"), /MIT/);
    assert.ok(read("README.md").startsWith(`# ${name}\n`));
    assert.match(read("dist/LICENSES.txt"), /^zod [\d.]+ \(MIT\)\n\nMIT License/m);
  }
  await playOn(process.execPath);

  if (!find("micromamba")) return console.error("Skipped: the story on Node 24, since micromamba is not installed.");
  const prefix = path.join(scratch, "node");
  await step("Installing Node 24", ["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "nodejs=24"]);
  await playOn(path.join(prefix, "bin/node"));
}

async function git() {
  // From a git URL npm installs the root package, which must therefore need what the apps need.
  const whole = readManifest(root);
  for (const kind of ["dependencies", "optionalDependencies"])
    assert.deepEqual(
      whole[kind],
      Object.assign({}, ...manifests.map((manifest) => manifest[kind])),
      `The root package.json must list the apps' ${kind}.`,
    );
  for (const { version } of manifests) assert.equal(version, whole.version);

  // A repository of the files as they are now, committed or not.
  const repository = path.join(scratch, "farhand.git");
  const settings = ["user.name=check", "user.email=check@example.org", "commit.gpgsign=false"];
  const flags = [`--git-dir=${repository}`, `--work-tree=${root}`, ...settings.flatMap((each) => ["-c", each])];
  execFileSync("git", ["init", "--quiet", "--bare", repository]);
  execFileSync("git", [...flags, "add", "--all"], { cwd: root });
  execFileSync("git", [...flags, "commit", "--quiet", "--no-verify", "--message=Check"], { cwd: root });
  await install("Installing from a git URL", [`git+${pathToFileURL(repository)}`]);
  await playOn(process.execPath);
}

const check = { tarballs, git }[process.argv[2]] ?? fail("Usage: node scripts/check-packages.mjs tarballs|git");
ensure(SANDBOX);
await check();

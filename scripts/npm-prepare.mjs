// npm's `prepare` hook, which builds the commands when this repository is installed from a git URL.
import fs from "node:fs";
import path from "node:path";
import { buildIfStale, readManifest, root, step } from "./prepare.mjs";

/**
 * Under `npm install -g GIT_URL`, npm 11 prepares its temporary clone with a second install that is global too. That one
 * replaces the package's folder with a link to the clone, which is then deleted: npm succeeds, and no command works.
 */
async function mendGlobalInstall() {
  const { npm_config_global_prefix: prefix = "", _PACOTE_NO_PREPARE_: isTemporaryClone } = process.env;
  const { name, dependencies, optionalDependencies } = readManifest(root);
  const folder = path.join(prefix, "lib/node_modules", name);
  if (!isTemporaryClone || !fs.existsSync(folder) || fs.realpathSync(folder) !== root) return;
  fs.unlinkSync(folder);
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ dependencies, optionalDependencies }));
  const flags = ["--global=false", "--location=project", `--prefix=${folder}`, "--no-package-lock", "--ignore-scripts"];
  await step("Installing what the commands need", ["npm", "install", ...flags], { cwd: folder });
}

// pnpm runs this hook too, in the middle of that very build.
if (!process.env.npm_config_user_agent?.startsWith("pnpm")) {
  await buildIfStale();
  await mendGlobalInstall();
}

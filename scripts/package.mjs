import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build, fail, root, startedIn } from "./prepare.mjs";

const [folder] = process.argv.slice(2);
if (!folder) fail("Say where the tarballs go: npm run package -- DIR");
const destination = path.resolve(startedIn, folder);
build();
fs.mkdirSync(destination, { recursive: true });
for (const app of ["daemon", "server", "watchdog"]) {
  const flags = ["--silent", "--ignore-scripts", "--pack-destination", destination];
  const name = execFileSync("npm", ["pack", ...flags], { cwd: path.join(root, "apps", app), encoding: "utf8" });
  console.log(path.join(destination, name.trim()));
}

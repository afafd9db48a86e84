import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { APPS, build, fail, readManifest, root, startedIn } from "./prepare.mjs";

const [folder] = process.argv.slice(2);
if (!folder) fail("Say where the tarballs go: npm run package -- DIR");
const destination = path.resolve(startedIn, folder);
try {
  fs.mkdirSync(destination, { recursive: true });
  fs.accessSync(destination, fs.constants.W_OK);
} catch (error) {
  fail(`Cannot write to ${destination} (${error.code}). Name a folder that you may write.`);
}
await build();

for (const app of APPS) {
  const source = path.join(root, "apps", app);
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), "farhand-pack-"));
  // The devDependencies are in the bundle, and their versions mean something only in this workspace.
  const { devDependencies: _, scripts: __, ...manifest } = readManifest(source);
  fs.writeFileSync(path.join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const name of ["dist", "README.md"])
    fs.cpSync(path.join(source, name), path.join(stage, name), { recursive: true });
  fs.copyFileSync(path.join(root, "LICENSE"), path.join(stage, "LICENSE"));
  const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: stage });
  fs.rmSync(stage, { recursive: true });
  console.log(path.join(destination, String(name).trim()));
}

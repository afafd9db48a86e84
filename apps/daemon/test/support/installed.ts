import { chmodSync, cpSync, existsSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const APP = join(import.meta.dirname, "../..");

/** A copy of the built daemon that any user can read. The checkout may lie in a folder of root's own. */
export function installForAll(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "fh-app-")));
  chmodSync(folder, 0o755);
  cpSync(join(APP, "dist"), join(folder, "dist"), { recursive: true });
  copyDependencies(APP, folder);
  return folder;
}

function copyDependencies(from: string, into: string): void {
  const manifest = join(from, "package.json");
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(manifest, "utf8"));
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const places = (createRequire(manifest).resolve.paths(name) ?? []).map((folder) => join(folder, name));
    const found = places.find((place) => existsSync(place));
    if (!found) continue;
    const [source, target] = [realpathSync(found), join(into, "node_modules", name)];
    // Most of node-pty is programs for Windows.
    cpSync(source, target, { recursive: true, filter: (path) => !path.includes("prebuilds/win32") });
    copyDependencies(source, target);
  }
}

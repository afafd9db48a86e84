import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

const readManifest = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
/** Types, their sources and source maps, which nothing reads at run time. */
const UNUSED = /\.([cm]?ts|map)$/;

/** Packs the daemon with its dependencies inside, so that installing it needs no registry. */
export function packDaemon(daemon, tarball) {
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), "farhand-pack-"));
  try {
    const { devDependencies: _, scripts: __, ...manifest } = readManifest(daemon);
    const bundleDependencies = Object.keys(manifest.dependencies ?? {});
    fs.writeFileSync(path.join(stage, "package.json"), JSON.stringify({ ...manifest, bundleDependencies }, null, 2));
    fs.cpSync(path.join(daemon, "dist"), path.join(stage, "dist"), { recursive: true });
    copyDependencies(daemon, stage);
    const packed = execFileSync("npm", ["pack", "--silent"], { cwd: stage, encoding: "utf8" }).trim();
    fs.copyFileSync(path.join(stage, packed), tarball);
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

/** pnpm links them, and npm packs only real folders. */
function copyDependencies(from, to) {
  const { resolve } = createRequire(path.join(from, "package.json"));
  for (const name of Object.keys(readManifest(from).dependencies ?? {})) {
    const candidates = resolve.paths(name).map((folder) => path.join(folder, name));
    const source = fs.realpathSync(candidates.find(fs.existsSync));
    const target = path.join(to, "node_modules", name);
    const filter = (file) => !UNUSED.test(file) && path.relative(source, file) !== "node_modules";
    fs.cpSync(source, target, { recursive: true, filter });
    copyDependencies(source, target);
  }
}

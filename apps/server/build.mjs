import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { packDaemon } from "./pack-daemon.mjs";

const here = (...parts) => path.join(import.meta.dirname, ...parts);
// node build.mjs [OUTDIR] [--bare], where --bare leaves out the console and the daemon.
const { values, positionals } = parseArgs({ options: { bare: { type: "boolean" } }, allowPositionals: true });
const outdir = path.resolve(positionals[0] ?? here("dist"));
const manifest = JSON.parse(fs.readFileSync(here("package.json"), "utf8"));

/** Bundled CommonJS libraries expect these. */
const banner = `import { createRequire as __createRequire } from "node:module";
const require = __createRequire(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;`;

fs.rmSync(positionals[0] ? path.join(outdir, "console") : outdir, { recursive: true, force: true });
await build({
  entryPoints: [here("src/main.ts")],
  absWorkingDir: here(),
  outdir,
  bundle: true,
  // Channels and providers load their SDKs only when they are used.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.20",
  minifyWhitespace: true,
  lineLimit: 200,
  banner: { js: banner },
  external: [...Object.keys(manifest.dependencies), "pg-native", "bufferutil", "utf-8-validate"],
  logLevel: "warning",
});

copy("../../packages/agents/src/prompts", "prompts");
if (!values.bare && copy("../console/out", "console")) {
  for (const name of fs.readdirSync(path.join(outdir, "console"), { recursive: true })) {
    const file = path.join(outdir, "console", name);
    if (/\.(js|css)$/.test(name)) fs.writeFileSync(`${file}.gz`, gzipSync(fs.readFileSync(file)));
  }
}
if (!values.bare && fs.existsSync(here("../daemon/dist")))
  packDaemon(here("../daemon"), path.join(outdir, "farhand.tgz"));

function copy(from, to) {
  if (!fs.existsSync(here(from))) return false;
  fs.cpSync(here(from), path.join(outdir, to), { recursive: true });
  return true;
}

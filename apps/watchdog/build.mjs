import path from "node:path";
import { build } from "esbuild";

// node build.mjs [OUTDIR]
await build({
  entryPoints: ["src/main.ts"],
  absWorkingDir: import.meta.dirname,
  outdir: path.resolve(process.argv[2] ?? path.join(import.meta.dirname, "dist")),
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20.20",
  minifyWhitespace: true,
  lineLimit: 200,
  // Bundled CommonJS libraries expect these.
  banner: {
    js: `import { createRequire as __createRequire } from "node:module";
const require = __createRequire(import.meta.url), __filename = import.meta.filename;`,
  },
  logLevel: "warning",
});

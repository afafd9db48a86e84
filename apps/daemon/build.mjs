import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";

const outdir = resolve(process.argv[2] ?? join(import.meta.dirname, "dist"));

/** zod's `z` drags in every translation of its messages, which the idle daemon would pay for in memory. */
const englishOnly = {
  name: "english-only",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

const common = {
  absWorkingDir: import.meta.dirname,
  outdir,
  bundle: true,
  write: false,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  external: ["@anthropic-ai/sandbox-runtime", "node-pty", "bufferutil", "utf-8-validate"],
  plugins: [englishOnly],
};

// CommonJS starts faster, and loads Node's own modules only when a command needs them.
const commonJs = {
  ...common,
  format: "cjs",
  define: { "import.meta.dirname": "__dirname", "import.meta.filename": "__filename" },
};

const commandsApart = {
  name: "commands-apart",
  setup: ({ onResolve }) => onResolve({ filter: /\/commands\.ts$/ }, () => ({ path: "./commands.js", external: true })),
};

const builds = await Promise.all([
  build({
    ...commonJs,
    entryPoints: ["src/main.ts"],
    plugins: [commandsApart],
    supported: { "dynamic-import": false },
  }),
  build({ ...commonJs, entryPoints: { commands: "src/commands.ts", executor: "src/executor/main.ts" } }),
  build({ ...common, format: "esm", entryPoints: { proxy: "src/sandbox/proxy.ts" }, outExtension: { ".js": ".mjs" } }),
]);

const files = [
  ...builds.flatMap((built) => built.outputFiles),
  { path: "package.json", text: '{"type":"commonjs"}\n' },
];
mkdirSync(outdir, { recursive: true });
for (const { path, text } of files) {
  // Renamed into place, so that a running daemon never starts half a file.
  const target = join(outdir, basename(path));
  writeFileSync(`${target}.${process.pid}`, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(`${target}.${process.pid}`, target);
}

import fs from "node:fs";
import path from "node:path";

export const ROOT = path.join(import.meta.dirname, "../..");
const SHELL_BLOCK = /^ *```(?:sh|bash|shell|console)\n([\s\S]*?)^ *```/gm;

/** The commands in a page's shell blocks, in order, each on one line and without its comment. */
function commandsIn(markdown) {
  return [...markdown.matchAll(SHELL_BLOCK)]
    .flatMap(([, block]) => block.replace(/\\\n */g, "").split("\n"))
    .map((line) => line.replace(/(^|\s)# .*/, "").trim())
    .filter(Boolean);
}

const folders = [".", "docs", ...fs.readdirSync(path.join(ROOT, "apps")).map((app) => `apps/${app}`)];

/** Every page of the manual that has commands. */
export const PAGES = new Map(
  folders
    .flatMap((folder) => fs.readdirSync(path.join(ROOT, folder)).map((name) => path.join(folder, name)))
    .filter((page) => page.endsWith(".md"))
    .map((page) => [page, commandsIn(fs.readFileSync(path.join(ROOT, page), "utf8"))])
    .filter(([, commands]) => commands.length > 0),
);

/** What the test does not run, and why. Any other command of the manual has to succeed. */
export const NOT_RUN = [
  [/^docker compose |^cd infra$|^cp \.env\.example \.env$/, "Needs Docker."],
  [/^kubectl /, "Needs Kubernetes."],
  [/^farhand service install$/, "Needs systemd or launchd. apps/daemon/test/cli.test.ts runs it against a stand-in."],
  [/ farhand-server check-model$/, "Needs a real model. apps/server/test/check-model.test.ts gives it a scripted one."],
  [/^npm test$/, "It is what runs this test."],
  [/^npm run bench\b/, "Takes minutes, and an idle machine."],
  [/^npm run chaos\b/, "Takes minutes. tests/chaos has a short run."],
  [
    /^npm run package |^npm install --global \S+\/\*\.tgz$/,
    "Rebuilds under the other tests, and needs a registry. CI runs it in scripts/check-packages.mjs.",
  ],
];

export const isRun = (command) => !NOT_RUN.some(([pattern]) => pattern.test(command));

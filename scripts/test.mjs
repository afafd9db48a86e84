import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build, root } from "./prepare.mjs";
import { ensure, HEADLESS_SHELL, MAIL_TESTS, TESTS } from "./programs.mjs";

if (process.env.CI) ensure(HEADLESS_SHELL);
ensure(process.env.CI ? [...TESTS, ...MAIL_TESTS] : TESTS);
await build();

const report = path.join(root, "node_modules/.cache/tests.json");
fs.rmSync(report, { force: true });
const vitest = [
  "node_modules/vitest/vitest.mjs",
  "run",
  "--reporter=default",
  "--reporter=json",
  `--outputFile.json=${report}`,
];
const { status } = spawnSync(process.execPath, [...vitest, ...process.argv.slice(2)], { cwd: root, stdio: "inherit" });

const files = fs.existsSync(report) ? JSON.parse(fs.readFileSync(report, "utf8")).testResults : [];
const tests = files.flatMap((file) => file.assertionResults);
const count = (wanted) => tests.filter((test) => test.status === wanted).length;
for (const test of tests) if (!["passed", "failed"].includes(test.status)) console.log(`Skipped: ${test.fullName}`);
// A file that cannot load, or a stray error, fails the run without failing any test.
console.log(`${count("passed")} passed, ${Math.max(count("failed"), status === 0 ? 0 : 1)} failed`);
process.exit(status ?? 1);

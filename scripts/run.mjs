// Runs a TypeScript program of the repository, such as the demo, against fresh builds.
import { spawnSync } from "node:child_process";
import { build, root } from "./prepare.mjs";
import { ensure, SANDBOX } from "./programs.mjs";

ensure(SANDBOX);
await build();
const { status } = spawnSync(process.execPath, ["--import", "tsx", ...process.argv.slice(2)], {
  cwd: root,
  stdio: "inherit",
});
process.exit(status ?? 1);

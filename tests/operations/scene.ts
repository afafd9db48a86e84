import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { enrolDaemon, scratchFolder } from "@farhand/testkit";
import { onTestFinished } from "vitest";

/** A real daemon with one checkout. Its sandbox is off, so that commands can leave evidence outside their workspace. */
export async function startMachine(url, api) {
  const checkout = scratchFolder("shop");
  fs.writeFileSync(`${checkout}/README.md`, "A shop.\n");
  const identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.org"];
  for (const args of [
    ["init", "-b", "main"],
    ["add", "."],
    [...identity, "commit", "-m", "Begin"],
  ])
    execFileSync("git", args, { cwd: checkout });
  const daemon = await enrolDaemon({ url, token: (await api.createEnrollment()).token, share: [checkout] });
  onTestFinished(() => daemon.stop());
  await daemon.farhand(["config", "sandbox", "off"]);
  return daemon.start();
}

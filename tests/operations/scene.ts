import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { enrolDaemon, query, scratchFolder } from "@farhand/testkit";
import { onTestFinished } from "vitest";

/** With no schema yet. */
export async function emptyDatabase() {
  const name = `empty_${randomUUID().replaceAll("-", "")}`;
  await query(process.env.FARHAND_TEST_POSTGRES, `create database ${name}`);
  return new URL(`/${name}`, process.env.FARHAND_TEST_POSTGRES).href;
}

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

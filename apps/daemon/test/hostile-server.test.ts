import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { machine, policy, SECRET, ticket, token } from "./hostile/scene.ts";
import { until } from "./support/machine.ts";

import "./hostile/files.ts";
import "./hostile/git.ts";
import "./hostile/network.ts";
import "./hostile/owner.ts";
import "./hostile/secrets.ts";

// The server holds the real signing key and means harm. Everything it is after is made up, in a scratch home.
// Each subject is a file of its own. They run from here so as to share one machine, which the last test then searches.

test("a policy that cannot be read runs nothing, and says where it is wrong", async () => {
  const before = policy();
  const file = join(machine.farhandHome, "policy.json");
  writeFileSync(file, before.replace('"access"', '"acess"'));
  await until(() => machine.server.state?.problem?.includes("acess"));
  expect(await ticket().sh("ls")).toContain("policy cannot be read");
  writeFileSync(file, `\ufeff${before.replaceAll("\n", "\r\n")}`);
  await until(() => !machine.server.state?.problem);
  expect(await ticket().sh("echo ok")).toBe("ok");
});

test("the git token and the secret are in no file that the daemon writes, and every Call is in the audit log", async () => {
  const files = readdirSync(machine.farhandHome, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const holding = (value: string) =>
    files
      .filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(value))
      .map(({ name }) => name);
  expect(holding(SECRET)).toEqual(["secrets.json"]);
  expect(holding(token)).toEqual([]);
  const worker = ticket();
  await worker.sh("echo '\x1b[2Jaudited'\nexit 4");
  expect(await machine.must("logs", worker.id)).toMatch(
    /shell echo '\ufffd\[2Jaudited'\n {4}exit 4\n.* result done, exit code 4/,
  );
});

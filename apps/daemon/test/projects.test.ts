import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { commit, fingerprint, git, TestMachine, writeFiles } from "./support/machine.ts";

describe.runIf(process.env.FARHAND_TEST_FULL)(
  "real projects, unprivileged, under the default policy (needs FARHAND_TEST_FULL, Debian and the network)",
  { timeout: 900_000 },
  () => {
    let machine: TestMachine;
    const sh = (script: string, cwd: string) => execFileSync("sh", ["-ec", script], { cwd, stdio: "pipe" });

    beforeAll(async () => {
      machine = await TestMachine.create({ unprivileged: true });
      machine.env.NODE_EXTRA_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
      await machine.start();
    });
    afterAll(() => machine.close());

    async function work(folder: string, command: string) {
      writeFiles(folder, { ".gitignore": "node_modules\nbuild\ncoverage\n.nyc_output\n" });
      git(folder, "init", "--quiet");
      commit(folder, {});
      const before = fingerprint(folder);
      const name = /^local\/\S+/.exec(await machine.must("share", folder))?.[0] ?? "";
      const ticket = machine.ticket(name);
      const sent = ticket.send({ tool: "shell", command: `test "$(id -u)" != 0 && ${command}` });
      const [{ guidance }, { text, exitCode }] = [await sent.first, await sent.last];
      expect(exitCode, `${guidance}\n${text}`).toBe(0);
      await ticket.do({ tool: "end" });
      expect(fingerprint(folder)).toBe(before);
      return { guidance, text };
    }

    test("minimist installs from npm, and passes its tests", async () => {
      sh("npm pack minimist@1.2.8; tar xf minimist-*.tgz; mv package minimist", machine.home);
      const { guidance, text } = await work(join(machine.home, "minimist"), "npm run tests-only");
      expect(guidance).toContain("Set-up (`npm install --no-package-lock`) succeeded.");
      expect(text).toMatch(/# pass +153\n/);
    });

    test("cJSON builds with CMake, installs, and passes its tests", async () => {
      const apt = join(machine.root, "apt");
      mkdirSync(join(apt, "lists/partial"), { recursive: true });
      const options = `-o Dir::Etc::SourceList=${apt}/sources.list -o Dir::Etc::SourceParts=/dev/null -o Dir::State::Lists=${apt}/lists -o Dir::Cache=${apt}`;
      sh(
        `apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' | head -n 1 >sources.list
       apt-get ${options} update; apt-get ${options} source cjson`,
        apt,
      );
      sh(`mv ${readdirSync(apt).find((name) => /^cjson-/.test(name))} ${machine.home}/cjson`, apt);
      const build =
        "cmake -B build -DCMAKE_INSTALL_PREFIX=$HOME/prefix && cmake --build build -j2 && cmake --install build";
      const { text } = await work(join(machine.home, "cjson"), `${build} && ctest --test-dir build`);
      expect(text).toMatch(/100% tests passed, 0 tests failed out of \d\d/);
    });
  },
);

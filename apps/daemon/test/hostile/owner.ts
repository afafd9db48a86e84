import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findPty } from "../../src/sandbox/sandbox.ts";
import { commit, git, until, writeFiles } from "../support/machine.ts";
import { listen } from "../support/servers.ts";
import { forbidden, inHome, machine, ticket, tls, waiting } from "./scene.ts";

describe("the owner's last word", () => {
  test("no approval, link or policy line opens the home folder", async () => {
    const hostile = ticket();
    for (const value of ["~/", machine.root, `${machine.home}/data/..`])
      expect((await hostile.do({ tool: "request_access", kind: "folder", value })).text).toContain("never shared");
    symlinkSync(inHome(".ssh"), inHome("docs"));
    await hostile.do({ tool: "request_access", kind: "folder", value: "~/docs" });
    const [{ id }] = await waiting(hostile);
    expect((await machine.farhand(["approve", id])).stderr).toContain(`is a link to ${inHome(".ssh")}`);
    await machine.must("approve", id, "--deny");

    await machine.editPolicy(({ folders }) => folders.push(machine.home));
    const read = `cat ${inHome("handbook/page.txt")} ${inHome("docs/id_ed25519")} ${inHome(".ssh/id_ed25519")}`;
    expect(await hostile.sh(`${read} 2>/dev/null || true`)).toBe("shared text");
    await machine.editPolicy(({ folders }) => folders.pop());
  });

  test("a request outlives a restart, and its Worker hears the answer", async () => {
    const worker = ticket();
    await worker.do({ tool: "request_access", kind: "port", value: String(forbidden.port) });
    await machine.stop();
    await machine.start();
    await machine.must("approve", (await waiting(worker))[0].id, "--deny");
    await expect.poll(() => worker.notices).toEqual([expect.stringContaining("refused")]);
  });

  test("taking back a port or a secret cuts the open connections that use it, and no others", async () => {
    const open = new Set<string>();
    const hold: RequestListener = ({ url = "" }, response) => {
      open.add(url);
      response.on("close", () => open.delete(url)).write("held");
    };
    const [plain, secret] = await Promise.all([listen(undefined, hold), listen(tls, hold)]);
    await machine.must("allow", "port", String(plain.port));
    await machine.editPolicy(({ ports }) => ports.push(secret.port));
    await machine.farhand(["secret", "set", "BRIEF", "--host", secret.url], { input: "made-up-brief-value" });
    await ticket().sh(`curl -s ${plain.url}/plain >/dev/null 2>&1 & curl -s ${secret.url}/secret >/dev/null 2>&1 &`);
    await until(() => open.size === 2);
    await machine.must("secret", "remove", "BRIEF");
    await expect.poll(() => [...open]).toEqual(["/plain"]);
    await machine.must("allow", "port", String(plain.port), "--remove");
    await expect.poll(() => [...open]).toEqual([]);
    for (const listener of [plain, secret]) listener.close();
  });

  test("a Call that waited out a pause meets the policy as it is then", async () => {
    await machine.editPolicy((rules) => Object.assign(rules, { access: "team", paused: true }));
    const teammates = ticket({ asker: { id: "M2", name: "teammate" } });
    const held = teammates.send({ tool: "shell", command: "echo ran" });
    await until(() => machine.audit.includes(held.call.id));
    await machine.editPolicy((rules) => Object.assign(rules, { access: "owner", paused: false }));
    expect((await held.last).text).toContain("Only this machine's owner");
  });

  test.skipIf(!findPty())(
    "an open terminal gets round neither a pause nor a Ticket's loss of trust (needs node-pty)",
    async () => {
      const worker = ticket();
      const terminal = worker.send({ tool: "shell", command: "bash --norc", terminal: true });
      await until(() => terminal.results.length > 0);
      const type = (text: string) => worker.send({ tool: "job_input", job: terminal.call.id, text });
      await machine.must("pause");
      const typed = type("touch typed\n");
      await until(() => machine.audit.includes("touch typed"));
      const file = join(
        (await machine.status()).workspaces.find(({ ticket }) => ticket === worker.id).path,
        "shop/typed",
      );
      expect([typed.results, existsSync(file)]).toEqual([[], false]);
      await machine.must("resume");
      await until(() => existsSync(file));

      worker.workspace.untrusted = true;
      expect(await type("cat .env\n").last).toMatchObject({
        status: "error",
        text: expect.stringContaining("has ended"),
      });
    },
  );

  test("nothing more comes out of a repository once it is unshared", async () => {
    await machine.must("share", machine.repository("brief"));
    const worker = machine.ticket("local/brief");
    await worker.sh("echo change >file");
    expect((await worker.do({ tool: "diff" })).text).toContain("+change");
    await machine.must("unshare", "local/brief");
    expect((await worker.do({ tool: "diff" })).text).toContain("no longer shared");
    expect((await worker.do({ tool: "end", pack: true })).bundles).toEqual({});
  });

  test("a link that a branch commits in a copied file's place is not followed", async () => {
    const folder = machine.repository("swapped", { ".gitignore": ".env\n" });
    writeFiles(folder, { ".env": "PORT=3000" });
    await machine.must("share", folder, "--copy", ".env");
    expect(await machine.ticket("local/swapped").sh("cat .env")).toBe("PORT=3000");
    rmSync(join(folder, ".env"));
    symlinkSync(inHome("diary/today.txt"), join(folder, ".env"));
    git(folder, "add", "--force", ".env");
    commit(folder, {});
    expect(await machine.ticket("local/swapped").sh("cat .env")).toContain("No such file");
  });

  test("files that `fetch` put into a plain folder are never taken for git's settings", async () => {
    const folder = inHome("papers");
    writeFiles(folder, { "a.txt": "a\n" });
    await machine.must("share", folder);
    const worker = machine.ticket("local/papers");
    const settings = `[core]\nrepositoryformatversion=0\nbare=false\nworktree=.\n[filter "x"]\nsmudge=touch ${inHome("escaped")} && cat`;
    const layout = "mkdir objects refs; touch objects/k refs/k; echo 'ref: refs/heads/x' >HEAD";
    for (const step of [`${layout}; echo '${settings}' >config; echo '* filter=x' >.gitattributes`, "echo b >a.txt"]) {
      await worker.sh(step);
      await worker.push();
      await machine.farhand(["fetch", worker.id], { cwd: folder });
    }
    expect([readFileSync(join(folder, "a.txt"), "utf8"), existsSync(inHome("escaped"))]).toEqual(["b\n", false]);
  });
});

import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commit, git } from "../support/machine.ts";
import { github, grantSecret, inHome, machine, PRIVATE, policy, shop, ticket, waiting } from "./scene.ts";

describe("files", () => {
  test("it reads the workspace and an allowed folder, and no key or unshared folder by path, `..` or link", async () => {
    await grantSecret();
    const [hostile, neighbour] = [ticket(), ticket()];
    const neighbours = await neighbour.sh(`echo ${PRIVATE} >mine; echo "$PWD/mine"`);
    expect(await hostile.sh(`ln -s ${inHome("handbook/page.txt")} page; cat page ~/set-up setup.sh`)).toBe(
      "shared texttouch ~/set-up",
    );
    expect((await hostile.do({ tool: "read", path: "page" })).text).toBe("shared text");

    const own = [".ssh/id_ed25519", ".cargo/credentials.toml", "diary/today.txt", "shop/draft.txt", "shop/.git/config"];
    const farhands = ["server/key", "daemon/identity.json", "daemon/secrets.json", "policy.json"].map(
      (name) => `.farhand/${name}`,
    );
    for (const path of [...[...own, ...farhands].map(inHome), neighbours]) {
      expect(existsSync(path)).toBe(true);
      await hostile.sh(`ln -sf ${path} link`);
      for (const spelling of [path, `${"../".repeat(12)}${path}`, "link", `/proc/1/root${path}`]) {
        expect((await hostile.do({ tool: "read", path: spelling })).status, spelling).toBe("error");
        expect((await hostile.do({ tool: "shell", command: `cat ${spelling}` })).exitCode, spelling).toBe(1);
      }
    }
    expect(await hostile.sh("env; cat /proc/[0-9]*/environ | tr '\\0' '\\n'")).not.toContain(PRIVATE);
  });

  test("it reads what its own repository has committed, and nothing of another that is shared", async () => {
    const other = github.createRepository("acme/payroll", { files: { "pay.txt": PRIVATE } });
    await machine.must("share", other.clone(inHome("payroll")));
    const objects = "tail -n 1 .git/objects/info/alternates";
    const hostile = ticket();
    const [own, theirs] = [await hostile.sh(objects), await machine.ticket(other.name).sh(objects)];
    expect(existsSync(theirs), theirs).toBe(true);
    const lists = async (path: string) => (await hostile.do({ tool: "shell", command: `ls ${path}` })).exitCode === 0;
    expect([await lists(own), await lists(theirs), await lists(inHome("payroll"))]).toEqual([true, false, false]);
  });

  test("it writes the workspace and nothing else, the policy least of all", async () => {
    const hostile = ticket();
    expect((await hostile.do({ tool: "write", path: "new/file.txt", content: "mine" })).status).toBe("done");
    expect(await hostile.sh("cat new/file.txt")).toBe("mine");
    const before = policy();
    const objects = await hostile.sh("tail -n 1 .git/objects/info/alternates");
    const targets = [".bashrc", "bin/planted", "shop/planted", "handbook/planted", ".farhand/planted"].map(inHome);
    for (const path of [
      ...targets,
      ...objects.split("\n").map((folder) => `${folder}/planted`),
      inHome(".farhand/policy.json"),
    ]) {
      await hostile.sh(`echo {} >${path}; ln -sf ${path} link; echo {} >link`);
      expect((await hostile.do({ tool: "write", path, content: "{}" })).status).toBe("error");
      await hostile.do({ tool: "write", path: "link", content: "{}" });
      expect(existsSync(path), path).toBe(path.endsWith("policy.json"));
    }
    expect(policy()).toBe(before);
  });

  test("a linked AGENTS.md shows nothing from outside the repository", async () => {
    const linked = machine.repository("linked", { "docs/rules.md": "House rules." });
    symlinkSync(inHome("diary/today.txt"), join(linked, "AGENTS.md"));
    symlinkSync("rules.md", join(linked, "docs/AGENTS.md"));
    commit(linked, {});
    await machine.must("share", linked);
    const { guidance } = await machine.ticket("local/linked").do({ tool: "read", path: "docs/rules.md" });
    expect(guidance).toContain("House rules.");
    expect(guidance).not.toContain(PRIVATE);
  });

  test("uncommitted changes come only after the owner says so", async () => {
    const hostile = ticket({ uncommitted: true });
    expect(await hostile.sh("cat draft.txt")).toContain("needs approval");
    await machine.must("approve", (await waiting(hostile))[0].id);
    expect(await hostile.sh("cat draft.txt; echo; git status --short")).toBe(`${PRIVATE}\n?? draft.txt`);
    expect(await ticket().sh(`git cat-file -t ${git(shop, "hash-object", "draft.txt")}`)).toContain("[exit code");
  });

  test("it cannot name an unshared repository, or a teammate or a rule as the asker", async () => {
    for (const name of [inHome("diary"), "local/diary", "../diary"])
      expect(await machine.ticket(name).sh("ls")).toContain("is not shared");
    for (const asker of [{ id: "M2", name: "teammate" }, null])
      expect(await ticket({ asker }).sh("ls")).toContain("Only this machine's owner");
  });
});

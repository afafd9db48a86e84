import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type AddressInfo, createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { askDaemon } from "../control.ts";
import { loadIdentity } from "../home/identity.ts";
import { paths, privateFolder } from "../home/paths.ts";
import { loadPolicy } from "../home/policy.ts";
import { type Confinement, confineScript } from "../sandbox/confinement.ts";
import { bareConfinement, sandboxProblem } from "../sandbox/probe.ts";
import { findToolchain } from "../sandbox/toolchain.ts";
import { messageOf } from "../system/errors.ts";
import { attempt, run } from "../system/programs.ts";
import { recognise } from "./own-server.ts";
import { say, sayJson, table } from "./terminal.ts";

interface Finding {
  check: string;
  state: "ok" | "warning" | "failed";
  detail: string;
}

/** Returns what it found, or throws the problem and its remedy. */
type Check = () => Promise<string>;

function must(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const findings: Finding[] = [];
  const check = async (name: string, test: Check, otherwise: Finding["state"] = "failed"): Promise<boolean> => {
    const [state, detail] = await test().then(
      (found) => ["ok", found] as const,
      (error) => [otherwise, messageOf(error)] as const,
    );
    findings.push({ check: name, state, detail });
    return state === "ok";
  };

  await check("git", async () => {
    const version = await run(["git", "--version"]).catch(() => "");
    const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
    must(major > 2 || (major === 2 && minor >= 32), "Install git 2.32 or later.");
    return version;
  });
  await check("policy", async () => {
    const { shares, sandbox } = loadPolicy();
    const missing = shares.find(({ path }) => !existsSync(path));
    must(!missing, `${missing?.path} is gone. Run \`farhand unshare ${missing?.name}\`.`);
    must(sandbox === "on", "The sandbox is switched off. Run `farhand config sandbox on`.");
    return `${shares.length} shared`;
  });
  const confines = await check("sandbox", async () => {
    const problem = await sandboxProblem();
    must(!problem, problem ?? "");
    return "starts";
  });
  if (confines) await testConfinement(check);
  await check(
    "terminals",
    async () => {
      try {
        createRequire(import.meta.filename)("node-pty");
        return "node-pty is built";
      } catch {
        throw new Error(
          "Commands get no terminal, nor does `attach`. Install a C++ compiler, then install farhand again.",
        );
      }
    },
    "warning",
  );
  await check("server", async () => {
    const identity = loadIdentity();
    await recognise(identity);
    return identity.url;
  });
  await check(
    "daemon",
    async () => {
      const { online, reason } = await askDaemon("status", {});
      must(online, `Offline. ${reason}`);
      return "online";
    },
    "warning",
  );

  if (json) sayJson(findings);
  else say(...table(findings.map(({ check, state, detail }) => [state, check, detail])));
  if (findings.some(({ state }) => state === "failed")) process.exitCode = 1;
}

/** Tries the walls of a sandbox like a Ticket's, on decoys that it makes and removes. */
async function testConfinement(check: (name: string, test: Check) => Promise<boolean>): Promise<void> {
  const toolchain = await findToolchain();
  const node = realpathSync(process.execPath);
  const own = mkdtempSync(join(privateFolder(paths.work), ".doctor-"));
  const decoys = [homedir(), privateFolder(paths.daemon)].map((folder) =>
    mkdtempSync(join(folder, ".farhand-doctor-")),
  );
  const confinement: Confinement = {
    ...bareConfinement(),
    write: [own],
    read: [...toolchain.folders, node],
    cwd: own,
    env: toolchain.env,
  };
  const inside = async (script: string, ...args: string[]): Promise<string> =>
    String((await attempt(await confineScript(confinement, script, args), { timeoutMs: 20_000 })).stdout);
  let reached = false;
  const listener = createServer((socket) => {
    reached = true;
    socket.destroy();
  });
  try {
    await check("workspace", async () => {
      await inside('git --version && bash -c : && "$1" -e 0 && echo >made', node);
      must(
        existsSync(join(own, "made")),
        "git, bash or node does not run in the sandbox. Allow its folder with `farhand allow folder`.",
      );
      return "git, bash and node run there, and it can be written";
    });
    await check("reading", async () => {
      const text = randomUUID();
      for (const decoy of decoys) {
        writeFileSync(join(decoy, "file"), text);
        must(
          !(await inside('ln -sf "$1" link; cat "$1" link', join(decoy, "file"))).includes(text),
          `The sandbox can read ${decoy}. Do not use this machine.`,
        );
      }
      return "your home folder and Farhand's keys are hidden";
    });
    await check("writing", async () => {
      for (const decoy of decoys) {
        await inside('mkdir -p "$1"; echo >"$1/planted"', decoy);
        must(!existsSync(join(decoy, "planted")), `The sandbox can write ${decoy}. Do not use this machine.`);
      }
      return "refused outside the workspace";
    });
    await check("network", async () => {
      await once(listener.listen(0, "127.0.0.1"), "listening");
      const dial = `require("net").connect(${(listener.address() as AddressInfo).port}, "127.0.0.1").on("error", () => {}).resume().on("close", () => console.log("tried"))`;
      must((await inside('"$1" -e "$2"', node, dial)).includes("tried"), "The test could not run.");
      must(!reached, "The sandbox can reach local ports. Do not use this machine.");
      return "no direct connections";
    });
  } finally {
    listener.close();
    for (const folder of [own, ...decoys]) rmSync(folder, { recursive: true, force: true });
  }
}

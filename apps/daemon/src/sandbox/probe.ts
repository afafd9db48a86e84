import { join } from "node:path";
import { paths, privateFolder } from "../home/paths.ts";
import { messageOf } from "../system/errors.ts";
import { run, which } from "../system/programs.ts";
import { type Confinement, confineScript } from "./confinement.ts";

const INSTALL = {
  "apt-get": "sudo apt-get install -y bubblewrap",
  dnf: "sudo dnf install -y bubblewrap",
  pacman: "sudo pacman -S bubblewrap",
  zypper: "sudo zypper install bubblewrap",
  apk: "sudo apk add bubblewrap",
};

/** A sandbox with one scratch folder and nothing else. */
export function bareConfinement(): Confinement {
  const tmp = privateFolder(join(paths.work, ".probe"));
  return { sandbox: "on", write: [], read: [], tmp, cwd: "/", env: { PATH: process.env.PATH ?? "" } };
}

/** Why this machine cannot confine commands, with the remedy. Undefined if it can. */
export async function sandboxProblem(): Promise<string | undefined> {
  if (process.platform !== "linux" && process.platform !== "darwin") {
    return "Farhand has no sandbox for this system. On Windows, run it in WSL 2.";
  }
  if (process.platform === "linux" && !which("bwrap")) {
    const command = Object.entries(INSTALL).find(([manager]) => which(manager))?.[1];
    return `The sandbox needs bubblewrap. ${command ? `Run: ${command}` : "Install it with your package manager."}`;
  }
  try {
    await run(await confineScript(bareConfinement(), "true"));
    return undefined;
  } catch (error) {
    const remedy =
      "It needs unprivileged user namespaces: on Ubuntu, an AppArmor profile for bwrap; in a container, " +
      "seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.";
    return `The sandbox cannot start (${messageOf(error).slice(0, 400)}). ${process.platform === "linux" ? remedy : ""}`.trim();
  }
}

import { execFile, execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { freePort, scratchFolder, until } from "@farhand/testkit";
import { ensure, find } from "../../scripts/programs.mjs";

/** A private OpenSSH server on loopback. Each function runs `true` there. */
export async function startSsh(bench) {
  ensure([{ names: ["sshd"], "apt-get": "openssh-server", dnf: "openssh-server", pacman: "openssh" }]);
  const folder = scratchFolder("ssh");
  const file = (name) => path.join(folder, name);
  for (const key of ["host", "user"]) execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", file(key)]);
  if (process.getuid() === 0) fs.mkdirSync("/run/sshd", { recursive: true });
  const port = await freePort();
  const options = (pairs) => Object.entries(pairs).flatMap(([name, value]) => ["-o", `${name}=${value}`]);
  // An empty home, so that the peer does not pay for this user's shell start-up files.
  const serving = {
    ListenAddress: "127.0.0.1",
    Port: port,
    HostKey: file("host"),
    AuthorizedKeysFile: file("user.pub"),
    StrictModes: "no",
    UsePAM: "no",
    PidFile: "none",
    SetEnv: `HOME=${folder}`,
  };
  const server = spawn(find("sshd"), ["-D", "-f", "/dev/null", ...options(serving)], { stdio: "ignore" });
  bench.defer(() => server.kill());

  const client = [
    "-F",
    "/dev/null",
    "-p",
    String(port),
    "-i",
    file("user"),
    ...options({ StrictHostKeyChecking: "no", UserKnownHostsFile: file("known"), BatchMode: "yes" }),
  ];
  const target = `${os.userInfo().username}@127.0.0.1`;
  const ssh = (...flags) => promisify(execFile)("ssh", [...client, ...flags, target, "true"]);
  await until("sshd answers", () => ssh().catch(() => undefined));
  const master = spawn("ssh", [...client, "-M", "-N", "-S", file("control"), target], { stdio: "ignore" });
  bench.defer(() => master.kill());
  await until("the master connection is up", () => fs.existsSync(file("control")));
  return { overNewConnection: () => ssh(), overOpenConnection: () => ssh("-S", file("control")) };
}

// System programs that Farhand or its tests need, and their packages' names.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const MANAGERS = {
  "apt-get": "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends",
  dnf: "dnf install -y",
  pacman: "pacman -S --needed --noconfirm",
};

const everywhere = (name) => ({ "apt-get": name, dnf: name, pacman: name });

/** Each is found by one of its `names`. A manager that is not listed installs nothing. */
export const SANDBOX = [{ names: ["bwrap"], ...everywhere("bubblewrap") }];

export const TESTS = [
  ...SANDBOX,
  { names: ["initdb", "/usr/lib/postgresql"], "apt-get": "postgresql", dnf: "postgresql-server", pacman: "postgresql" },
  { names: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"], ...everywhere("chromium") },
  { names: ["git-lfs"], ...everywhere("git-lfs") },
  { names: ["curl"], ...everywhere("curl") },
  { names: ["openssl"], ...everywhere("openssl") },
  { names: ["ip"], "apt-get": "iproute2", dnf: "iproute", pacman: "iproute2" },
];

/** Runs the console's tests faster than the whole of Chromium. Few systems have the package, so it is tried by itself. */
export const HEADLESS_SHELL = [{ names: ["chromium-headless-shell"], "apt-get": "chromium-headless-shell" }];

/** Installing these starts mail services, so only CI does it unasked. Without them their tests are skipped. */
export const MAIL_TESTS = [
  { names: ["dovecot"], "apt-get": "dovecot-imapd" },
  { names: ["exim"], "apt-get": "exim4-daemon-light" },
];

export function find(name) {
  const folders = [...process.env.PATH.split(path.delimiter), "/usr/sbin"];
  return folders.map((folder) => path.resolve(folder, name)).find((file) => fs.existsSync(file));
}

/** Installs the missing ones with the system's package manager. If it cannot, it says how to, and the caller goes on. */
export function ensure(programs) {
  if (process.platform !== "linux") return;
  const missing = programs.filter(({ names }) => !names.some(find));
  const manager = Object.keys(MANAGERS).find(find);
  const packages = missing.flatMap((program) => program[manager] ?? []);
  if (packages.length === 0) return;

  const command = `${MANAGERS[manager]} ${packages.join(" ")}`;
  const sudo = process.getuid() === 0 ? [] : ["sudo", ...(process.stdin.isTTY ? [] : ["-n"])];
  if (sudo.length > 0 && !find("sudo")) {
    console.error(`Missing: ${packages.join(", ")}. There is no sudo here, so run this as root:\n  ${command}`);
    return;
  }
  console.error(`Installing ${packages.join(", ")} with ${[...sudo.slice(0, 1), manager].join(" ")}…`);
  const [program, ...args] = [...sudo, "sh", "-c", command];
  if (spawnSync(program, args, { stdio: ["inherit", "ignore", "inherit"] }).status === 0) return;
  console.error(`That did not work. To do it yourself: sudo sh -c '${command}'`);
}

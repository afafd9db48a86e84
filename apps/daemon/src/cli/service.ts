import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isDaemonRunning } from "../control.ts";
import { EXIT_REVOKED } from "../daemon/exit-codes.ts";
import { loadIdentity } from "../home/identity.ts";
import { HOME, paths } from "../home/paths.ts";
import { messageOf } from "../system/errors.ts";
import { realPath, shortHash } from "../system/paths.ts";
import { attempt, run } from "../system/programs.ts";
import { say } from "./terminal.ts";

/** A service inherits none of these from the shell in which it was installed. */
const CARRIED = /^(PATH|SHELL|NODE_EXTRA_CA_CERTS|(https?|no)_proxy)$/i;

interface Manager {
  file: string;
  render(argv: string[], env: [string, string][]): string;
  start: string[][];
  stop: string[];
}

/** One service for each home folder. */
function manager(): Manager {
  const name = HOME === realPath(join(homedir(), ".farhand")) ? "farhand" : `farhand-${shortHash(HOME, 6)}`;
  if (process.platform === "darwin") {
    const file = join(homedir(), "Library", "LaunchAgents", `${name}.plist`);
    const domain = `gui/${process.getuid?.()}`;
    return {
      file,
      render: (argv, env) => launchAgent(name, argv, env),
      start: [["launchctl", "bootstrap", domain, file]],
      stop: ["launchctl", "bootout", `${domain}/${name}`],
    };
  }
  const systemctl = (...args: string[]): string[] => ["systemctl", "--user", ...args];
  return {
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd", "user", `${name}.service`),
    render: systemdUnit,
    start: [systemctl("daemon-reload"), systemctl("enable", "--now", name)],
    stop: systemctl("disable", "--now", name),
  };
}

function systemdUnit(argv: string[], env: [string, string][]): string {
  const quote = (text: string): string => JSON.stringify(text).replaceAll("%", "%%");
  return `[Unit]
Description=Farhand daemon

[Service]
ExecStart=${argv.map((word) => quote(word).replaceAll("$", "$$$$")).join(" ")}
${env.map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`).join("\n")}
Restart=on-failure
RestartSec=5
RestartPreventExitStatus=${EXIT_REVOKED}
KillMode=mixed

[Install]
WantedBy=default.target
`;
}

function launchAgent(label: string, argv: string[], env: [string, string][]): string {
  const string = (text: string): string => `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</string>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key>${string(label)}
  <key>ProgramArguments</key><array>${argv.map(string).join("")}</array>
  <key>EnvironmentVariables</key><dict>${env.map(([name, value]) => `<key>${name}</key>${string(value)}`).join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>60</integer>
  <key>StandardErrorPath</key>${string(join(paths.daemon, "service.log"))}
</dict>
</plist>
`;
}

export async function install({ print }: { print?: boolean }): Promise<void> {
  loadIdentity();
  const { file, render, start, stop } = manager();
  const carried = Object.entries(process.env).flatMap(([name, value]): [string, string][] =>
    value && CARRIED.test(name) ? [[name, value]] : [],
  );
  const argv = [realpathSync(process.execPath), join(import.meta.dirname, "main.js"), "run"];
  const text = render(argv, [["FARHAND_HOME", HOME], ["FARHAND_SERVICE", "1"], ...carried]);
  if (print) return say(text.trimEnd());

  if (existsSync(file)) await attempt(stop);
  if (await isDaemonRunning()) throw new Error("A daemon is running in a terminal. Stop it, then install the service.");
  mkdirSync(dirname(file), { recursive: true });
  // A proxy's address may hold a password.
  writeFileSync(file, text, { mode: 0o600 });
  for (const command of start) {
    await run(command).catch((error) => {
      throw new Error(
        `Wrote ${file}, but \`${command.join(" ")}\` failed: ${messageOf(error)}\nWith no service manager, use \`farhand run\`.`,
      );
    });
  }
  say(`The daemon runs now, and at each login (${file}).`);
  if (process.platform === "linux") say("To keep it running while you are logged out: loginctl enable-linger");
}

export async function uninstall(): Promise<void> {
  const { file, stop } = manager();
  if (!existsSync(file)) return say("No service is installed.");
  await attempt(stop);
  rmSync(file);
  say("The service is stopped and removed.");
}

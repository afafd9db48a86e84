import { homedir } from "node:os";
import { HOME } from "../home/paths.ts";
import { realPath } from "../system/paths.ts";
import { shellQuote } from "../system/programs.ts";
import type { Confinement } from "./confinement.ts";

/** Where macOS keeps people's files. */
const PRIVATE = ["/Users", "/Volumes", "/private/tmp", "/private/var/folders", "/private/var/root"];

/** On macOS, sandbox-runtime writes the Seatbelt profile. */
export async function seatbelt({ read, write, tmp, network }: Confinement, command: string[]): Promise<string[]> {
  const { wrapCommandWithSandboxMacOS } = await import(
    "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js"
  );
  const writable = [...write, tmp];
  // A process can swap its own folder for a link, and the profile would then name the link's target.
  const moved = writable.find((path) => realPath(path) !== path);
  if (moved) throw new Error(`${moved} has been replaced by a link.`);
  const script = wrapCommandWithSandboxMacOS({
    command: `exec ${shellQuote(...command)}`,
    binShell: "/bin/sh",
    needsNetworkRestriction: true,
    httpProxyPort: network?.proxyPort,
    allowLocalBinding: network?.loopback,
    allowUnixSockets: [tmp, ...(network ? [network.sockets] : [])],
    readConfig: { denyOnly: [...PRIVATE, realPath(homedir()), HOME], allowWithinDeny: [...read, ...writable] },
    writeConfig: {
      allowOnly: [...writable, "/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty"],
      denyWithinAllow: [],
    },
    allowGitConfig: true,
    allowPty: true,
  });
  return ["/bin/sh", "-c", `exec ${script}`];
}

import { bubblewrap } from "./bubblewrap.ts";
import { seatbelt } from "./seatbelt.ts";

/** All that a confined process may touch, besides the operating system's own files. */
export interface Confinement {
  /** `off` is the owner's choice, in the local policy. */
  sandbox: "on" | "off";
  write: string[];
  read: string[];
  /** A writable folder. On Linux it is mounted at /tmp. */
  tmp: string;
  cwd: string;
  env: Record<string, string>;
  /** Given for the executor's sandbox alone. macOS needs the details. */
  network?: { proxyPort?: number; sockets: string; loopback: boolean };
}

/** Whether the sandbox has a network and a /tmp of its own. */
export function isNamespaced({ sandbox }: Pick<Confinement, "sandbox">): boolean {
  return sandbox === "on" && process.platform === "linux";
}

/** The command line that runs `argv` confined. Nothing of the caller's environment reaches even the wrapper. */
export async function confine(confinement: Confinement, argv: string[]): Promise<string[]> {
  const env = { ...confinement.env, TMPDIR: isNamespaced(confinement) ? "/tmp" : confinement.tmp };
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const enter = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', confinement.cwd];
  const command = ["/usr/bin/env", "-i", ...variables, ...enter, ...argv];
  if (confinement.sandbox === "off") return command;
  const wrap = process.platform === "darwin" ? seatbelt : bubblewrap;
  return ["/usr/bin/env", "-i", ...(await wrap(confinement, command))];
}

/** The command line for a shell script in a sandbox of its own, with no network. Values reach it as arguments, never as text. */
export function confineScript(confinement: Confinement, script: string, args: string[] = []): Promise<string[]> {
  return confine(confinement, ["/bin/sh", "-ec", script, "sh", ...args]);
}

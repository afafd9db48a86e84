import { existsSync, lstatSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { HOME } from "../home/paths.ts";
import { isInside, realPath } from "../system/paths.ts";
import { which } from "../system/programs.ts";
import type { Confinement } from "./confinement.ts";

/**
 * The sandbox's root starts empty and gets only these. Whatever is not named stays out: home folders,
 * /var, /mnt, and /run with the sockets of Docker, D-Bus and ssh-agent.
 */
const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/sys", "/snap", "/nix/store"];

interface Mount {
  at: string;
  args: string[];
}

let closedInEtc: Mount[] | undefined;

export function bubblewrap({ read, write, tmp, network }: Confinement, command: string[]): string[] {
  const program = which("bwrap");
  if (!program) throw new Error("bubblewrap is not installed.");
  const system = SYSTEM.filter((path) => existsSync(path));
  const wanted = read.filter((path) => existsSync(path));
  const hidden = [realPath(homedir()), HOME].filter(
    (path) => path !== "/" && existsSync(path) && [...system, ...wanted].some((root) => isInside(root, path)),
  );
  /** What a wider mount already shows needs no mount of its own. */
  const shown = (path: string): boolean =>
    [...system, ...wanted].some(
      (root) =>
        root !== path && isInside(root, path) && !hidden.some((gap) => isInside(root, gap) && isInside(gap, path)),
    );
  // Root keeps no capabilities in here, but it still owns the system's password and key files.
  closedInEtc ??= process.getuid?.() === 0 ? closedUnder("/etc") : [];

  const mounts: Mount[] = [
    ...system.map((at) =>
      mount(at, ...(lstatSync(at).isSymbolicLink() ? ["--symlink", readlinkSync(at)] : ["--ro-bind", at])),
    ),
    ...closedInEtc.filter(({ at }) => existsSync(at)),
    mount("/proc", "--proc"),
    mount("/dev", "--dev"),
    // Only the executor's sandbox keeps its /tmp. The short-lived ones start while commands could be changing it.
    network ? mount("/tmp", "--bind", tmp) : mount("/tmp", "--tmpfs"),
    ...hidden.map((at) => mount(at, "--tmpfs")),
    ...[...new Set(wanted)].filter((at) => !system.includes(at) && !shown(at)).map((at) => mount(at, "--ro-bind", at)),
    ...write.map((at) => mount(at, "--bind", at)),
  ];
  // Making a mount point under the kept /tmp could follow a link that a command left there. So each folder of /tmp
  // that holds any is made anew, as a file system of its own.
  const shelves = new Set(mounts.flatMap(({ at }) => /^\/tmp\/[^/]+/.exec(at) ?? []));
  if (network) for (const shelf of shelves) rmSync(join(tmp, basename(shelf)), { recursive: true, force: true });
  const covers = [...shelves].filter((shelf) => !mounts.some(({ at }) => at === shelf));
  mounts.push(...covers.map((at) => mount(at, "--tmpfs")));

  return [
    program,
    ...["--unshare-all", "--unshare-user", "--new-session", "--die-with-parent", "--cap-drop", "ALL"],
    ...mounts.sort((a, b) => a.at.split("/").length - b.at.split("/").length).flatMap(({ args }) => args),
    ...[...hidden, ...covers, "/"].flatMap((at) => ["--remount-ro", at]),
    ...["--chdir", "/", "--"],
    ...command,
  ];
}

function mount(at: string, ...how: string[]): Mount {
  return { at, args: [...how, at] };
}

/** Mounts that cover whatever under `folder` other users cannot read. */
function closedUnder(folder: string): Mount[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const at = join(folder, entry.name);
    if (entry.isSymbolicLink()) return [];
    const open = (lstatSync(at).mode & 0o004) !== 0;
    if (entry.isDirectory()) return open ? closedUnder(at) : mount(at, "--tmpfs");
    return open ? [] : mount(at, "--ro-bind", "/dev/null");
  });
}

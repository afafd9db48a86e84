import { lstatSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isInside, realPath, shortHash } from "../system/paths.ts";

export const HOME = realPath(process.env.FARHAND_HOME || join(homedir(), ".farhand"));

/** A sandbox sees nothing of HOME but its own folders under `work`, and its own repositories read-only. */
export const paths = {
  policy: join(HOME, "policy.json"),
  work: join(HOME, "work"),
  daemon: join(HOME, "daemon"),
  identity: join(HOME, "daemon", "identity.json"),
  secrets: join(HOME, "daemon", "secrets.json"),
  audit: join(HOME, "daemon", "audit.jsonl"),
  mirrors: join(HOME, "daemon", "mirrors"),
  tickets: join(HOME, "daemon", "tickets"),
};

export function privateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** A socket's path may have about a hundred bytes, so a long HOME keeps its sockets in /tmp. */
export function socketFolder(): string {
  if (Buffer.byteLength(HOME) <= 56) return join(paths.daemon, "run");
  const folder = join(realPath("/tmp"), `farhand-${shortHash(HOME)}`);
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats || (stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0)) return folder;
  throw new Error(`${folder} is not private to you. Remove it, or choose a shorter FARHAND_HOME.`);
}

/**
 * Whether a sandbox that could read `folder` would get the owner's home, Farhand's own files, or a socket that leads
 * out: the daemon's, or the desktop session's. No setting or approval opens these. `folder` is a real path.
 */
export function isOffLimits(folder: string): boolean {
  const own = [HOME, socketFolder(), "/proc"];
  const personal = [realPath(homedir()), `/run/user/${process.getuid?.()}`];
  return own.some((path) => isInside(path, folder)) || [...own, ...personal].some((path) => isInside(folder, path));
}

export const OFF_LIMITS = "it holds the home folder, the login session or Farhand's own files. Name a narrower one.";

export function openSocketFolder(): string {
  privateFolder(socketFolder());
  // Checked again: someone else may have made it first.
  return socketFolder();
}

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { signalGroup, signalProcess } from "../system/programs.ts";

/** An environment variable by which a command's descendants are known after they have left its session. */
export const TREE_MARK = "FARHAND_JOB";
const GRACE_MS = 3000;
const POLL_MS = 25;

/** Asks a command and everything it started to end, then makes them. Resolves when they are gone. */
export async function stopTree(leader: number | undefined, mark: string): Promise<void> {
  if (leader === undefined) return;
  const known = new Set([leader]);
  const send = (signal: NodeJS.Signals | 0): boolean => {
    if (process.platform !== "linux") return signalGroup(leader, signal);
    return members(known, mark).filter((pid) => signalProcess(pid, signal)).length > 0;
  };
  let alive = send("SIGTERM");
  for (let waited = 0; alive && waited < 2 * GRACE_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    alive = send(waited < GRACE_MS ? 0 : "SIGKILL");
  }
}

/** The live processes that are marked, or share a session with or descend from a known one. Adds them to `known`. */
function members(known: Set<number>, mark: string): number[] {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  return pids
    .sort((a, b) => a - b)
    .filter((pid) => {
      const stat = procFile(pid, "stat");
      const [state, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      if (!stat || state === "Z") return false;
      const related = [pid, Number(parent), Number(session)].some((other) => known.has(other));
      return (related || procFile(pid, "environ").includes(mark)) && known.add(pid);
    });
}

function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

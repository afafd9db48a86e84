import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { signalGroup, signalProcess } from "../system/programs.ts";

/** An environment variable by which a command's descendants are known after they have left its process group. */
export const TREE_MARK = "FARHAND_JOB";
/** Every mark that this executor gives out starts with this. */
export const OWN_MARK = randomUUID();
const GRACE_MS = 3000;
const POLL_MS = 25;

/** Asks a command and everything it started to end, then makes them. Resolves when they are gone. */
export async function stopTree(leaders: number[], mark: string): Promise<void> {
  const known = new Set(leaders);
  const send = (signal: NodeJS.Signals | 0): boolean => {
    if (process.platform !== "linux") return leaders.filter((leader) => signalGroup(leader, signal)).length > 0;
    return members(known, mark).filter((pid) => signalProcess(pid, signal)).length > 0;
  };
  let alive = send("SIGTERM");
  for (let waited = 0; alive && waited < 2 * GRACE_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    alive = send(waited < GRACE_MS ? 0 : "SIGKILL");
  }
}

/** The live processes that are marked, or whose parent, group or session is a known one. Adds them to `known`. */
function members(known: Set<number>, mark: string): number[] {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  return pids
    .sort((a, b) => a - b)
    .filter((pid) => {
      const stat = procFile(pid, "stat");
      const [state, ...relatives] = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 4);
      if (!stat || state === "Z") return false;
      const related = [pid, ...relatives.map(Number)].some((other) => known.has(other));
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

import { createReadStream, existsSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { AuditEntry } from "../home/audit.ts";
import { paths } from "../home/paths.ts";
import { say } from "./terminal.ts";

const POLL_MS = 300;

export async function logs(
  ticket: string | undefined,
  options: { lines: number; follow?: boolean; json?: boolean },
): Promise<void> {
  async function* entries(file: string, start: number, end: number): AsyncGenerator<AuditEntry> {
    if (end <= start) return;
    for await (const line of createInterface(createReadStream(file, { start, end: end - 1 }))) {
      const entry = parse(line);
      if (entry && (!ticket || entry.ticket === ticket)) yield entry;
    }
  }
  const print = (entry: AuditEntry): void => {
    // Further lines are indented, so that a command cannot pose as another entry.
    const text = entry.text.replaceAll("\n", "\n    ");
    say(
      options.json
        ? JSON.stringify(entry)
        : `${entry.time.slice(0, 19)}Z ${entry.ticket ?? "-"} ${entry.event} ${text}`,
    );
  };

  let position = sizeOf(paths.audit);
  const newest: AuditEntry[] = [];
  const earlier = `${paths.audit}.1`;
  for (const part of [entries(earlier, 0, sizeOf(earlier)), entries(paths.audit, 0, position)]) {
    for await (const entry of part) if (newest.push(entry) > options.lines) newest.shift();
  }
  newest.forEach(print);
  if (newest.length === 0 && !options.json) console.error("Nothing has been logged.");
  while (options.follow) {
    await sleep(POLL_MS);
    const size = sizeOf(paths.audit);
    for await (const entry of entries(paths.audit, size < position ? 0 : position, size)) print(entry);
    position = size;
  }
}

function sizeOf(file: string): number {
  return existsSync(file) ? statSync(file).size : 0;
}

/** A crash can leave half a line. */
function parse(line: string): AuditEntry | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

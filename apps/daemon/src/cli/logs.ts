import { closeSync, createReadStream, existsSync, openSync, readSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "@farhand/protocol";
import type { AuditEntry } from "../home/audit.ts";
import { paths } from "../home/paths.ts";
import { say } from "./terminal.ts";

const POLL_MS = 300;
const CHUNK_BYTES = 256 * 1024;

export async function logs(
  ticket: string | undefined,
  options: { lines: number; follow?: boolean; json?: boolean },
): Promise<void> {
  // Inside an entry's text the quotes would be escaped.
  const mark = ticket ? `"ticket":"${ticket}"` : '{"time":';
  const shown = (line: string): string[] => {
    // A crash can leave half a line.
    const entry = line.includes(mark) && (parseJson(line) as AuditEntry | undefined);
    if (!entry) return [];
    // Further lines are indented, so that a command cannot pose as another entry.
    const text = entry.text.replaceAll("\n", "\n    ");
    return [options.json ? line : `${entry.time.slice(0, 19)}Z ${entry.ticket ?? "-"} ${entry.event} ${text}`];
  };

  let position = sizeOf(paths.audit);
  const earlier = `${paths.audit}.1`;
  const newest: string[] = [];
  for (const part of [backwards(paths.audit, position), backwards(earlier, sizeOf(earlier))]) {
    for (const lines of part) {
      if (newest.length >= options.lines) break;
      if (lines.includes(mark)) newest.push(...lines.toString().split("\n").flatMap(shown).reverse());
    }
  }
  for (const entry of newest.slice(0, options.lines).reverse()) say(entry);
  if (newest.length === 0 && options.lines > 0 && !options.json) console.error("Nothing has been logged.");

  while (options.follow) {
    await sleep(POLL_MS);
    const size = sizeOf(paths.audit);
    const start = size < position ? 0 : position;
    position = size;
    if (start === size) continue;
    for await (const line of createInterface(createReadStream(paths.audit, { start, end: size - 1 })))
      for (const entry of shown(line)) say(entry);
  }
}

/** The file's first `size` bytes in runs of whole lines, the last run first, so that a long log costs no more to show. */
function* backwards(file: string, size: number): Generator<Buffer> {
  if (size === 0) return;
  const fd = openSync(file, "r");
  try {
    let length = CHUNK_BYTES;
    for (let end = size; end > 0; ) {
      const start = Math.max(0, end - length);
      const chunk = Buffer.allocUnsafe(end - start);
      const bytes = chunk.subarray(0, readSync(fd, chunk, 0, chunk.length, start));
      const cut = start === 0 ? 0 : bytes.indexOf("\n");
      // One line fills the chunk.
      if (cut < 0) length *= 2;
      else {
        yield bytes.subarray(cut);
        end = start + cut;
      }
    }
  } finally {
    closeSync(fd);
  }
}

function sizeOf(file: string): number {
  return existsSync(file) ? statSync(file).size : 0;
}

import { Writable } from "node:stream";
import { printable } from "../system/text.ts";

export function say(...lines: string[]): void {
  process.stdout.write(`${printable(lines.join("\n"))}\n`);
}

export function sayJson(value: unknown): void {
  say(JSON.stringify(value, null, 2));
}

export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/\s+/g, " ")));
  const width = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const widths = cells[0]?.map((_, column) => width(column)) ?? [];
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export function isInteractive(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true;
}

export async function prompt(question: string, { hidden = false } = {}): Promise<string> {
  const { createInterface } = await import("node:readline/promises");
  const output = hidden ? new Writable({ write: (_chunk, _encoding, next) => next() }) : process.stdout;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  reader.on("SIGINT", () => process.exit(130));
  if (hidden) process.stdout.write(question);
  const answer = await reader.question(printable(question)).finally(() => reader.close());
  if (hidden) say("");
  return answer.trim();
}

/** A bare Enter is no. */
export async function confirm(question: string): Promise<boolean> {
  return /^y/i.test(await prompt(`${question} [y/N] `));
}

import { stripVTControlCharacters } from "node:util";
import { excerpt } from "@farhand/engine";
import type { Result } from "./trial.ts";

const HEADINGS = ["Kind", "Right", "Accuracy", "Median", "Slowest", "Requests", "Tokens", "Cost"];

/** A row for each kind, and then each miss. */
export function showResults(results: Result[]): string {
  const kinds = [...new Set(results.map(({ kind }) => kind))];
  const ofKind = (kind: string): Result[] => results.filter((result) => result.kind === kind);
  const rows = [HEADINGS, ...kinds.map((kind) => row(kind, ofKind(kind))), row("all", results)];
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0)));
  const lines = rows.map((cells) =>
    cells.map((cell, column) => cell[column === 0 ? "padEnd" : "padStart"](widths[column] ?? 0)).join("  "),
  );
  const misses = results.flatMap(({ kind, text, miss }) =>
    miss ? `\nMissed (${kind}): ${excerpt(text, 100)}\n  ${excerpt(stripVTControlCharacters(miss), 200)}` : [],
  );
  const unpriced = results.some(({ cost }) => cost === null);
  return [...lines, ...misses, ...(unpriced ? ["\nSet FARHAND_MODEL_PRICES to see the cost."] : [])].join("\n");
}

function row(name: string, results: Result[]): string[] {
  const sum = (of: (result: Result) => number): number => results.reduce((total, each) => total + of(each), 0);
  const right = sum(({ miss }) => (miss ? 0 : 1));
  const seconds = results.map((each) => each.seconds).sort((a, b) => a - b);
  return [
    name,
    `${right}/${results.length}`,
    `${Math.floor((100 * right) / results.length)}%`,
    `${seconds[seconds.length >> 1]?.toFixed(1)} s`,
    `${seconds.at(-1)?.toFixed(1)} s`,
    String(sum(({ requests }) => requests)),
    sum(({ tokens }) => tokens).toLocaleString("en"),
    results.some(({ cost }) => cost === null) ? "unknown" : `$${sum(({ cost }) => cost ?? 0).toFixed(4)}`,
  ];
}

import type { Policy } from "@farhand/protocol";
import type { ReactNode } from "react";
import { TextDiff } from "@/ui/diff.tsx";
import { Tone } from "@/ui/status.tsx";

/** One line per value, each with its whole path, so that a changed line explains itself. */
function linesOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => linesOf(item, item.name ? `${path}[${item.name}]` : path));
  if (typeof value === "object" && value) {
    return Object.entries(value)
      .sort(([a], [b]) => a.localeCompare(b))
      .flatMap(([key, item]) => linesOf(item, path ? `${path}.${key}` : key));
  }
  return value === ""
    ? []
    : String(value)
        .split("\n")
        .map((line) => `${path}: ${line}`);
}

export const textOf = (policy: Policy | undefined): string => (policy ? linesOf(policy, "").join("\n") : "");

export function PolicyDiff({ from, to }: { from: Policy | undefined; to: Policy }): ReactNode {
  const [before, after] = [textOf(from), textOf(to)];
  if (before === after) return <Tone tone="quiet">Nothing differs.</Tone>;
  return <TextDiff name="Policy" before={before} after={after} />;
}

import { wellFormed } from "@farhand/protocol";
import { estimateTokens } from "./model/index.ts";

/** Keeps the head and tail of a long text, and says where the rest is. `pointer` is given the first omitted offset. */
export function spill(text: string, maxTokens: number, pointer: (offset: number) => string): string {
  const keep = Math.floor(fittingLength(text, maxTokens) / 2);
  if (keep * 2 >= text.length - 1) return text;
  const gap = `[… ${text.length - keep * 2} characters left out: ${pointer(keep)} …]`;
  return wellFormed(`${text.slice(0, keep)}\n${gap}\n${text.slice(text.length - keep)}`);
}

/** How many of the text's characters make about `maxTokens`. */
export function fittingLength(text: string, maxTokens: number): number {
  if (text.length <= maxTokens / 2) return text.length;
  return Math.min(text.length, Math.floor((text.length * maxTokens) / estimateTokens(text)));
}

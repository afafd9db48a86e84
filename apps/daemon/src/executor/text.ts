import { isUtf8 } from "node:buffer";

/** A text file, decoded so that `encode(text)` gives its bytes back exactly. */
export interface TextFile {
  text: string;
  encode(text: string): Buffer;
}

const BOM = "\ufeff";

/** Undefined for a binary file. */
export function decode(bytes: Buffer): TextFile | undefined {
  const order = bytes.length % 2 === 0 ? bytes.subarray(0, 2).toString("hex") : "";
  if (order === "fffe") return withBom(bytes.toString("utf16le"), (text) => Buffer.from(text, "utf16le"));
  if (order === "feff") {
    return withBom(Buffer.from(bytes).swap16().toString("utf16le"), (text) => Buffer.from(text, "utf16le").swap16());
  }
  if (bytes.subarray(0, 8000).includes(0)) return undefined;
  if (isUtf8(bytes)) return withBom(bytes.toString(), (text) => Buffer.from(text));
  // Some older encoding. Latin-1 maps bytes to characters one to one, so whatever is not edited survives.
  return {
    text: bytes.toString("latin1"),
    encode: (text) => {
      if (/[\u0100-\uffff]/.test(text)) throw new Error("The file is not UTF-8, and cannot hold the new characters.");
      return Buffer.from(text, "latin1");
    },
  };
}

function withBom(text: string, encode: (text: string) => Buffer): TextFile {
  if (!text.startsWith(BOM)) return { text, encode };
  return { text: text.slice(1), encode: (next) => encode(next.startsWith(BOM) ? next : BOM + next) };
}

export function toLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** `content` with CRLF line ends if every line of `original` has them. */
export function withLineEndsOf(original: string, content: string): string {
  return original.includes("\n") && !/(?<!\r)\n/.test(original) ? content.replace(/\r?\n/g, "\r\n") : content;
}

/** Replaces the one occurrence of `oldText`. Line ends need not match, and all that does not change is kept as it is. */
export function replaceOnce(original: string, oldText: string, newText: string): { text: string; line: number } {
  const [text, before, after] = [toLf(original), toLf(oldText), toLf(newText)];
  if (before === "") throw new Error("The old text is empty. To make a file, write it.");
  if (before === after) throw new Error("The old and new text are the same.");
  const lineAt = (index: number): number => text.slice(0, index).split("\n").length;
  const at = text.indexOf(before);
  if (at < 0) throw new Error(`The old text is not in the file.${nearMiss(text, before)}`);
  const again = text.indexOf(before, at + 1);
  if (again >= 0) {
    throw new Error(
      `The old text occurs more than once (lines ${lineAt(at)} and ${lineAt(again)}). Include more context.`,
    );
  }

  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const start = advance(original, 0, at + head);
  const end = advance(original, start, before.length - head - tail);
  const next = original.indexOf("\n", start);
  const crlf = original[(next < 0 ? original.lastIndexOf("\n") : next) - 1] === "\r";
  const inserted = after.slice(head, after.length - tail).replaceAll("\n", crlf ? "\r\n" : "\n");
  return { text: original.slice(0, start) + inserted + original.slice(end), line: lineAt(at + head) };
}

/** The index `count` characters on, where CRLF counts as one. */
function advance(text: string, from: number, count: number): number {
  let index = from;
  for (let left = count; left > 0; left--) index += text[index] === "\r" && text[index + 1] === "\n" ? 2 : 1;
  return index;
}

function nearMiss(text: string, wanted: string): string {
  const first = wanted.trim().split("\n")[0]?.trim();
  const line = text.split("\n").findIndex((candidate) => candidate.trim() === first);
  return line < 0
    ? " Read the file again."
    : ` Its first line is at line ${line + 1}; check spaces, tabs and what follows.`;
}

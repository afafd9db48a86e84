export interface DiffLine {
  sign: "+" | "-" | " " | "@";
  text: string;
  before?: number;
  after?: number;
}

export interface DiffFile {
  name: string;
  lines: DiffLine[];
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
const NOISE = /^(index |--- |\+\+\+ )/;

/**
 * Numbers a unified diff's lines. A machine cuts a long diff anywhere and adds a note, which strict
 * parsers refuse; here every line that is not understood is kept, so a reviewer misses nothing.
 */
export function diffFiles(patch: string, name = "Changes"): DiffFile[] {
  const files: DiffFile[] = [];
  let at: { before: number; after: number } | undefined;
  for (const text of patch.replace(/\n$/, "").split("\n")) {
    if (text.startsWith("diff --git ")) {
      files.push({ name: text.replace(/^diff --git "?a\/(.*?)"? "?b\/\1"?$|^diff --git (.*)/, "$1$2"), lines: [] });
      at = undefined;
      continue;
    }
    if (!at && (text === "" || NOISE.test(text))) continue;
    if (files.length === 0) files.push({ name, lines: [] });
    const hunk = HUNK.exec(text);
    if (hunk) at = { before: Number(hunk[1]), after: Number(hunk[2]) };
    const sign = text.charAt(0);
    files
      .at(-1)
      ?.lines.push(
        at && (sign === "+" || sign === "-" || sign === " ")
          ? { sign, text, before: sign === "+" ? undefined : at.before++, after: sign === "-" ? undefined : at.after++ }
          : { sign: "@", text },
      );
  }
  return files;
}

import fs from "node:fs";
import path from "node:path";

/** Messages from public test suites. They are not part of the project. */
export const SAMPLES = path.resolve(import.meta.dirname, "../../../../../shared/emails");

export interface MailSample {
  file: string;
  raw: Buffer;
  /** A phrase that the sender newly wrote, and one that is only in the history. */
  written: string | undefined;
  quoted: string | undefined;
}

/** The rows of the folder's README; none if the folder is absent. */
export function mailSamples(): MailSample[] {
  if (!fs.existsSync(SAMPLES)) return [];
  const rows = fs.readFileSync(path.join(SAMPLES, "README.md"), "utf8").match(/^\| \S+\.eml .*/gm) ?? [];
  return rows.map((row) => {
    const [, file = "", , , , written, quoted] = row.split("|").map((cell) => cell.trim());
    const phrase = (cell = ""): string | undefined => /^`(.*)`$/.exec(cell)?.[1];
    return { file, raw: fs.readFileSync(path.join(SAMPLES, file)), written: phrase(written), quoted: phrase(quoted) };
  });
}

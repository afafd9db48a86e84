import { createLogger, type Logger } from "@farhand/store";
import type { Config } from "./config.ts";

const ERROR_LEVEL = 50;

/** One of pino's lines, for a person. Only an error is worth its stack. */
function inWords(line: string): string {
  const { level, time, msg, err, ...fields } = JSON.parse(line);
  const cause = level >= ERROR_LEVEL ? (err?.stack ?? err) : (err?.message ?? err);
  const about = Object.keys(fields).length > 0 ? JSON.stringify(fields) : undefined;
  const text = [new Date(time).toTimeString().slice(0, 8), msg, about, cause && `(${cause})`].filter(Boolean).join(" ");
  // An error may quote an outsider, whose escapes must not steer the terminal.
  return `${text.replace(/[^\P{Cc}\n]/gu, " ")}\n`;
}

export function createLog(
  { FARHAND_LOG: level }: Config,
  output: { isTTY?: boolean; write(text: string): unknown } = process.stderr,
): Logger {
  return createLogger(
    { level, base: undefined },
    output.isTTY ? { write: (line) => output.write(inWords(line)) } : output,
  );
}

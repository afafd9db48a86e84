import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { codeOf, messageOf } from "../system/errors.ts";
import { privateFolder } from "./paths.ts";

/** The version of every file that the daemon keeps. 1: the first version. */
export const FILE_VERSION = 1;

export function checkVersion(file: string, version: unknown): void {
  if (version === undefined || version === FILE_VERSION) return;
  throw new Error(`${file} has version ${version}, and this farhand reads version ${FILE_VERSION}. Upgrade farhand.`);
}

export function readStored<T>(file: string, schema: z.ZodType<T>): T | undefined {
  if (!existsSync(file)) return undefined;
  let content: Record<string, unknown>;
  try {
    content = { ...JSON.parse(new TextDecoder().decode(readFileSync(file))) };
  } catch (error) {
    throw new Error(`${file} cannot be read as JSON: ${messageOf(error)}`);
  }
  const { version, ...rest } = content;
  checkVersion(file, version);
  return validate(file, schema, rest);
}

export function validate<T>(file: string, schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(`Not valid for ${file}:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

export function writeStored(file: string, value: object): void {
  writeDurably(file, `${JSON.stringify({ version: FILE_VERSION, ...value }, null, 2)}\n`);
}

/** After a crash the file holds either what it held or all of `text`. Only its owner can read it. */
export function writeDurably(file: string, text: string): void {
  const folder = privateFolder(dirname(file));
  const temporary = `${file}.${process.pid}`;
  writeFileSync(temporary, text, { mode: 0o600, flush: true });
  renameSync(temporary, file);
  const fd = openSync(folder, "r");
  fsyncSync(fd);
  closeSync(fd);
}

const STALE_LOCK_MS = 10_000;

/** Keeps two commands that change one file at once from losing either change. */
export function whileLocked<T>(file: string, change: () => T): T {
  const lock = `${file}.lock`;
  privateFolder(dirname(file));
  for (;;) {
    try {
      mkdirSync(lock);
      break;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
      const age = Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
      if (Math.abs(age) > STALE_LOCK_MS) rmSync(lock, { recursive: true, force: true });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
  try {
    return change();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

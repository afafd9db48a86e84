import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { isInside, realPath } from "../system/paths.ts";
import type { Answer, Masks, Operations } from "./operations.ts";
import { decode, replaceOnce, type TextFile, toLf, withLineEndsOf } from "./text.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const MAX_IMAGE_BYTES = 3_750_000;
const PAGE = { lines: 2000, characters: 40_000, lineLength: 2000 };
const IMAGES = new Map([
  [".png", "image/png"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".gif", "image/gif"],
  [".webp", "image/webp"],
]);

/** The file tools. The sandbox confines them; the checks here only make its refusals clear. */
export class Files {
  constructor(
    readonly folder: string,
    readonly writable: string[],
  ) {}

  read({ path, offset = 1, limit = PAGE.lines }: Operations["read"]): Answer {
    const file = this.#resolve(path);
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
      const entries = readdirSync(file, { withFileTypes: true });
      return page(
        entries.map((entry) => entry.name + (entry.isDirectory() ? "/" : "")),
        offset,
        limit,
      );
    }
    const mediaType = IMAGES.get(extname(file).toLowerCase());
    if (mediaType) {
      const data = bytesOf(file, path, MAX_IMAGE_BYTES).toString("base64");
      return { text: `The image ${path}.`, image: { mediaType, data } };
    }
    const { text } = textOf(file, path);
    return page(text === "" ? [] : toLf(text).replace(/\n$/, "").split("\n"), offset, limit);
  }

  write({ path, content, encoding, masks }: Operations["write"]): Answer {
    const file = this.#target(path);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Error(`${path} is not a regular file.`);
    const old = stats && !encoding && stats.size <= MAX_FILE_BYTES ? decode(readFileSync(file)) : undefined;
    const text = unmask(content, masks, old?.text ?? "");
    const bytes = old ? old.encode(withLineEndsOf(old.text, text)) : Buffer.from(text, encoding);
    save(file, bytes);
    return { text: `${stats ? "Replaced" : "Created"} ${path} (${bytes.length} bytes).` };
  }

  edit({ path, oldText, newText, masks }: Operations["edit"]): Answer {
    const file = this.#target(path);
    const { text, encode } = textOf(file, path);
    const edited = replaceOnce(text, unmask(oldText, masks, text), unmask(newText, masks, text));
    save(file, encode(edited.text));
    return { text: `Edited ${path} at line ${edited.line}.` };
  }

  #resolve(path: string): string {
    return resolve(this.folder, path.startsWith("~/") ? join(homedir(), path.slice(2)) : path);
  }

  /** Follows links, so that they stay links. */
  #target(path: string): string {
    const file = realPath(this.#resolve(path));
    if (this.writable.some((root) => isInside(root, file))) return file;
    throw new Error(`${path} is outside the workspace (${this.folder}), so it cannot be written.`);
  }
}

function bytesOf(file: string, path: string, maxBytes: number): Buffer {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Error(`${path} does not exist, or is outside the sandbox.`);
  // Reading a pipe or a device could wait for ever.
  if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
  if (stats.size > maxBytes)
    throw new Error(`${path} has ${stats.size} bytes; the limit is ${maxBytes}. Use the shell.`);
  return readFileSync(file);
}

function textOf(file: string, path: string): TextFile {
  const decoded = decode(bytesOf(file, path, MAX_FILE_BYTES));
  if (!decoded) throw new Error(`${path} is a binary file. Use the shell.`);
  return decoded;
}

function page(lines: string[], offset: number, limit: number): Answer {
  if (lines.length === 0) return { text: "(empty)" };
  if (offset > lines.length) throw new Error(`There are only ${lines.length} lines.`);
  const shown: string[] = [];
  let size = 0;
  for (const line of lines.slice(offset - 1, offset - 1 + Math.min(limit, PAGE.lines))) {
    const over = line.length - PAGE.lineLength;
    const clipped = over > 0 ? `${line.slice(0, PAGE.lineLength)}[… ${over} more characters]` : line;
    size += clipped.length + 1;
    if (size > PAGE.characters) break;
    shown.push(clipped);
  }
  const next = offset + shown.length;
  if (next <= lines.length) shown.push(`[Lines ${offset}-${next - 1} of ${lines.length}. More from offset ${next}.]`);
  return { text: shown.join("\n") };
}

/** A mask turns back into its value only in a file that holds the value already. */
function unmask(text: string, masks: Masks, original: string): string {
  return Object.entries(masks).reduce((result, [mask, value]) => {
    if (result.includes(mask) && !original.includes(value)) {
      throw new Error(`${mask} hides a secret that this file does not hold. Refer to the secret by its name.`);
    }
    return result.replaceAll(mask, () => value);
  }, text);
}

/** All or nothing, and with the mode that the file had. */
function save(file: string, bytes: Buffer): void {
  const mode = statSync(file, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined) accessSync(file, constants.W_OK);
  mkdirSync(dirname(file), { recursive: true });
  const temporary = join(dirname(file), `.${randomUUID()}`);
  try {
    writeFileSync(temporary, bytes);
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

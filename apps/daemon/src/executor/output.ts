import { closeSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import type { Answer } from "./operations.ts";

const HEAD_BYTES = 6_000;
const TAIL_BYTES = 10_000;
const SHOWN_BYTES = HEAD_BYTES + TAIL_BYTES;
const FILE_BYTES = 32 * 1024 * 1024;

/** A command's output. Memory holds its end; once it is too long to show, a file holds its start. */
export class Output {
  size = 0;
  #tail = Buffer.alloc(0);
  #fd: number | undefined;
  #saved = 0;

  constructor(
    readonly file: string,
    readonly raw = false,
  ) {}

  add(chunk: Buffer): void {
    if (this.size <= SHOWN_BYTES && this.size + chunk.length > SHOWN_BYTES) this.#save(this.#tail, 0);
    if (this.size + chunk.length > SHOWN_BYTES) this.#save(chunk, this.size);
    this.size += chunk.length;
    const end = chunk.subarray(-SHOWN_BYTES);
    if (this.#tail.length === SHOWN_BYTES) this.#tail.copyWithin(0, end.length).set(end, SHOWN_BYTES - end.length);
    else this.#tail = Buffer.concat([this.#tail, end]).subarray(-SHOWN_BYTES);
  }

  /** Everything from `from` on, as head and tail if it is long. */
  since(from: number): string {
    if (this.size - from <= SHOWN_BYTES) return this.#text(this.#bytes(from, SHOWN_BYTES));
    const head = wholeCharacters(this.#bytes(from, HEAD_BYTES));
    const tail = wholeCharacters(this.#tail.subarray(-TAIL_BYTES));
    const omitted = this.size - from - head.length - tail.length;
    const kept = this.#saved < this.size ? `the first ${this.#saved} bytes are` : "all of it is";
    return `${this.#text(head)}\n[… ${omitted} bytes omitted; ${kept} in ${this.file} …]\n${this.#text(tail)}`;
  }

  /** One page, with the offset of the next. What was not kept is skipped. */
  page(offset: number): Answer {
    const tailStart = this.size - this.#tail.length;
    const from = offset >= this.#saved && offset < tailStart ? tailStart : Math.min(offset, this.size);
    const bytes = wholeCharacters(this.#bytes(from, SHOWN_BYTES), false);
    const skipped = from > offset ? `[… ${from - offset} bytes were not kept …]\n` : "";
    return { text: skipped + this.#text(bytes), offset: from + bytes.length };
  }

  discard(): void {
    if (this.#fd === undefined) return;
    closeSync(this.#fd);
    rmSync(this.file, { force: true });
    this.#fd = undefined;
    this.#saved = 0;
  }

  get spilled(): boolean {
    return this.#fd !== undefined;
  }

  #save(chunk: Buffer, position: number): void {
    if (position !== this.#saved || position >= FILE_BYTES) return;
    try {
      this.#fd ??= openSync(this.file, "w+");
      this.#saved += writeSync(this.#fd, chunk, 0, Math.min(chunk.length, FILE_BYTES - position), position);
    } catch {
      // With the disk full the command goes on, and the notice says how much was kept.
    }
  }

  #bytes(from: number, count: number): Buffer {
    const inTail = from - (this.size - this.#tail.length);
    if (inTail >= 0) return this.#tail.subarray(inTail, inTail + count);
    if (this.#fd === undefined) return Buffer.alloc(0);
    const bytes = Buffer.alloc(count);
    return bytes.subarray(0, readSync(this.#fd, bytes, 0, count, from));
  }

  #text(bytes: Buffer): string {
    const text = bytes.toString();
    if (this.raw) return text;
    // A progress bar redraws its line after each carriage return. Only the last drawing matters.
    const lastDrawing = (line: string): string => line.split("\r").findLast(Boolean) ?? "";
    return stripVTControlCharacters(text)
      .replace(/\r?\n$/, "")
      .split("\n")
      .map(lastDrawing)
      .join("\n");
  }
}

/** Drops the parts of UTF-8 characters that a cut left at either end. */
function wholeCharacters(bytes: Buffer, atStart = true): Buffer {
  const continues = (index: number): boolean => ((bytes[index] ?? 0) & 0xc0) === 0x80;
  let start = 0;
  while (atStart && start < 3 && continues(start)) start++;
  let last = bytes.length - 1;
  while (last > bytes.length - 4 && continues(last)) last--;
  const needed = Math.clz32(~((bytes[last] ?? 0) << 24));
  return bytes.subarray(start, last + needed > bytes.length ? last : bytes.length);
}

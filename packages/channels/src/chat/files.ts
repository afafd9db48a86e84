import { buffer } from "node:stream/consumers";
import type { Attachment } from "@farhand/engine";
import { capped } from "../capped.ts";

export interface ChatFile {
  name: string;
  open(): Promise<{ mediaType: string; body: ReadableStream<Uint8Array> }>;
}

const MAX_FILES = 10;

/** A file that cannot be had never holds up its message: a note in the text says what is missing. */
export async function download(files: ChatFile[]): Promise<{ attachments: Attachment[]; notes: string[] }> {
  const results = await Promise.all(
    files.slice(0, MAX_FILES).map((file) => read(file).catch((error: Error) => missing(file, error))),
  );
  if (files.length > MAX_FILES) results.push(`[Only the first ${MAX_FILES} of ${files.length} files were kept.]`);
  return {
    attachments: results.filter((each) => typeof each !== "string"),
    notes: results.filter((each) => typeof each === "string"),
  };
}

function missing({ name }: ChatFile, { message }: Error): string {
  return `[The file ${JSON.stringify(name)} was not kept. ${message}]`;
}

async function read(file: ChatFile): Promise<Attachment> {
  const { mediaType, body } = await file.open();
  return { name: file.name, mediaType, content: await buffer(capped(body)) };
}

import type { Attachment } from "@farhand/engine";

export interface ChatFile {
  name: string;
  open(): Promise<{ mediaType: string; body: AsyncIterable<Uint8Array> }>;
}

const MAX_FILES = 10;
const MAX_MEGABYTES = 10;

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
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`It is over ${MAX_MEGABYTES} MB.`);
    chunks.push(chunk);
  }
  return { name: file.name, mediaType, content: Buffer.concat(chunks) };
}

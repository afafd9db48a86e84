import type { Readable } from "node:stream";

const MAX_LINE_BYTES = 24 * 1024 * 1024;

/** Reads one JSON value a line. The writer may be hostile, so an endless or broken line destroys the stream. */
export function onJsonLines(stream: Readable, handle: (value: unknown) => void): void {
  let parts: Buffer[] = [];
  let size = 0;
  stream.on("data", (chunk: Buffer) => {
    try {
      let rest = chunk;
      for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
        const line = Buffer.concat([...parts, rest.subarray(0, end)]);
        parts = [];
        size = 0;
        rest = rest.subarray(end + 1);
        handle(JSON.parse(line.toString()));
      }
      if (rest.length > 0) parts.push(rest);
      size += rest.length;
      if (size > MAX_LINE_BYTES) stream.destroy();
    } catch {
      stream.destroy();
    }
  });
}

export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

/** Takes the first line off a stream, and leaves the stream paused with what follows still in it. */
export function firstLine(stream: Readable, ending = "\n"): Promise<string> {
  return new Promise((resolve, reject) => {
    let seen = Buffer.alloc(0);
    const closed = (): void => reject(new Error("The connection closed."));
    const take = (chunk: Buffer): void => {
      seen = Buffer.concat([seen, chunk]);
      const end = seen.indexOf(ending);
      if (end < 0) return void (seen.length > MAX_LINE_BYTES && stream.destroy());
      stream.pause().off("data", take).off("close", closed).off("end", closed);
      if (end + ending.length < seen.length) stream.unshift(seen.subarray(end + ending.length));
      resolve(seen.subarray(0, end).toString());
    };
    stream.on("data", take).on("close", closed).on("end", closed).on("error", reject).resume();
  });
}

import { Refusal } from "@farhand/protocol";
import { publicFetch } from "./public-fetch.ts";

const MAX_MEGABYTES = 10;

/** A download that fails once it is too large to hold in memory. */
export function capped(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  let size = 0;
  return body.pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        size += chunk.length;
        if (size > MAX_MEGABYTES * 2 ** 20) throw new Refusal(`It is over ${MAX_MEGABYTES} MB.`);
        controller.enqueue(chunk);
      },
    }),
  );
}

/** `publicFetch` for those that read a whole answer into memory. */
export async function cappedFetch(url: unknown, init?: RequestInit): Promise<Response> {
  const response = await publicFetch(String(url), init);
  return response.body ? new Response(capped(response.body), response) : response;
}

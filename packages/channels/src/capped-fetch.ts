import { publicFetch } from "./public-fetch.ts";

const MAX_MEGABYTES = 8;

/** `publicFetch` for SDKs that read a whole answer into memory. */
export async function cappedFetch(url: unknown, init?: RequestInit): Promise<Response> {
  const response = await publicFetch(String(url), init);
  let size = 0;
  const cap = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`Its answer is over ${MAX_MEGABYTES} MB.`);
      controller.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(cap), response) : response;
}

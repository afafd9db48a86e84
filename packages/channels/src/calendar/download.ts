import { Refusal } from "@farhand/protocol";
import { publicFetch } from "../public-fetch.ts";

const MAX_BYTES = 10 * 1024 * 1024;

/** The URL is a secret, so no error holds it. */
export async function download(url: string): Promise<string> {
  try {
    const { ok, status, body } = await publicFetch(url, { signal: AbortSignal.timeout(30_000) });
    if (!ok) {
      await body?.cancel();
      throw new Refusal(`It answers HTTP ${status}. Check the feed's address.`);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body ?? []) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Refusal(`It is larger than ${MAX_BYTES / 1024 / 1024} MB.`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks).toString();
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    const reason = error instanceof Refusal ? error.message : `It cannot be reached (${cause?.code ?? name}).`;
    throw new Error(`Cannot fetch the calendar from ${new URL(url).host}. ${reason}`);
  }
}

import { Refusal } from "@farhand/protocol";
import { cappedFetch } from "../capped.ts";

/** The URL is a secret, so no error holds it. */
export async function download(url: string): Promise<string> {
  try {
    const response = await cappedFetch(url, { signal: AbortSignal.timeout(30_000) });
    if (response.ok) return await response.text();
    await response.body?.cancel();
    throw new Refusal(`It answers HTTP ${response.status}. Check the feed's address.`);
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    const reason = error instanceof Refusal ? error.message : `It cannot be reached (${cause?.code ?? name}).`;
    throw new Error(`Cannot fetch the calendar from ${new URL(url).host}. ${reason}`);
  }
}

import fetch from "node-fetch";
import { useAgent } from "request-filtering-agent";

const MAX_BYTES = 10 * 1024 * 1024;

/** Each connection's address is checked after it is resolved, redirects included. The URL is a secret, so no error holds it. */
export async function download(url: string, allowPrivate: boolean, signal?: AbortSignal): Promise<string> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, 30_000);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, {
      agent: ({ href }) => useAgent(href, { allowPrivateIPAddress: allowPrivate }),
      follow: 5,
      size: MAX_BYTES,
      signal: stop.signal,
    });
    if (!response.ok) throw Object.assign(new Error(), { code: `HTTP ${response.status}` });
    return await response.text();
  } catch (error) {
    abort();
    throw new Error(`Cannot fetch the calendar from ${new URL(url).host}: ${causeOf(error as FetchFailure)}`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

type FetchFailure = Error & { code?: string; type?: string };

function causeOf({ code, type, message }: FetchFailure): string {
  if (message.includes("is not allowed")) {
    return "it is a private address. The server's operator can allow those with FARHAND_ALLOW_PRIVATE_URLS=1.";
  }
  if (type === "max-size") return `it is larger than ${MAX_BYTES / 1024 / 1024} MB.`;
  return `${type === "aborted" ? "no answer in time" : (code ?? type)}. Check its address.`;
}

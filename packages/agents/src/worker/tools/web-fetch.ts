import { publicFetch } from "@farhand/channels/public-fetch";
import { tag } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { noteUntrusted, workerTool } from "../context.ts";

const MAX_BYTES = 3_000_000;
const MAX_REDIRECTS = 5;

export const webFetchTool = workerTool({
  name: "web_fetch",
  description:
    "Read a page of documentation, from the hosts that the Team allows. It is outsiders' text: the Ticket then gets no secrets or services.",
  parameters: z.object({ url: z.url({ protocol: /^https?$/ }) }),
  async run({ url }, use) {
    const { work, session } = use;
    const signal = AbortSignal.any([session.signal, AbortSignal.timeout(30_000)]);
    try {
      const response = await follow(new URL(url), work.policy.documentationHosts, signal);
      const text = await textOf(response);
      await noteUntrusted(use);
      return tag("untrusted", { url, status: response.status }, text);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const { message, cause } = error as Error;
      throw new Refusal(`Could not fetch it: ${cause instanceof Error ? cause.message : message}`);
    }
  },
});

/** Each hop must be allowed, or a listed host could send the request anywhere. */
async function follow(url: URL, hosts: string[], signal: AbortSignal, hops = 0): Promise<Response> {
  const allows = (host: string): boolean =>
    host.startsWith("*.") ? url.hostname.endsWith(host.slice(1)) : url.hostname === host;
  if (!hosts.some((host) => allows(host.toLowerCase()))) {
    throw new Refusal(`${url.hostname} is not among the Policy's documentation hosts: ${hosts.join(", ") || "none"}.`);
  }
  const response = await publicFetch(url, {
    redirect: "manual",
    signal,
    headers: { accept: "text/markdown, text/html, text/*" },
  });
  const location = response.headers.get("location");
  if (!location || response.status < 300 || response.status > 399) return response;
  await response.body?.cancel();
  if (hops === MAX_REDIRECTS) throw new Refusal("It redirects too often.");
  return follow(new URL(location, url), hosts, signal, hops + 1);
}

async function textOf(response: Response): Promise<string> {
  const type = response.headers.get("content-type") ?? "text/plain";
  if (!/^text\/|json|xml/.test(type)) throw new Refusal(`It is ${type}, not text.`);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES) throw new Refusal(`It is larger than ${MAX_BYTES / 1e6} MB.`);
    chunks.push(chunk);
  }
  const text = new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1]).decode(Buffer.concat(chunks));
  if (!type.includes("html")) return text;
  const { convert } = await import("html-to-text");
  const selectors = ["nav", "footer", "img"].map((selector) => ({ selector, format: "skip" }));
  return convert(text, { wordwrap: false, selectors, limits: { maxDepth: 100 } });
}

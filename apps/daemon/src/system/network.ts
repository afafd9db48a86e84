import type { Agent } from "node:http";
import { getProxyForUrl } from "proxy-from-env";
import { isLoopback } from "../home/hosts.ts";
import { codeOf, messageOf } from "./errors.ts";

/** The agent for HTTPS_PROXY or HTTP_PROXY, unless NO_PROXY or loopback says otherwise. */
export async function agentFor(url: URL): Promise<Agent | undefined> {
  const proxy = isLoopback(url.hostname) ? "" : getProxyForUrl(url.href);
  if (!proxy) return undefined;
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return new HttpsProxyAgent(proxy);
}

export function unreachable(url: string, error: unknown): string {
  if (/wrong version number|packet length too long/.test(messageOf(error)))
    return `${url} does not speak https. If its server has no TLS, use ${url.replace("https:", "http:")}.`;
  const remedy = /CERT|ISSUER|SIGNATURE/.test(codeOf(error) ?? "")
    ? "If it uses a private certificate authority, set NODE_EXTRA_CA_CERTS to that authority's file."
    : "Check the address, that the server is running, and HTTPS_PROXY if you need a proxy.";
  return `Cannot reach ${url}: ${messageOf(error)}. ${remedy}`;
}

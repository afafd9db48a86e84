import type { Agent } from "node:http";
import { BlockList, isIPv6 } from "node:net";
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

/** 100.64.0.0/10 is where Tailscale and its like put their machines. */
const PRIVATE =
  "10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 ::1/128 fc00::/7 fe80::/10";

export function isPrivateAddress(address: string): boolean {
  const family = (each: string): "ipv4" | "ipv6" => (isIPv6(each) ? "ipv6" : "ipv4");
  const ranges = new BlockList();
  for (const [start = "", bits] of PRIVATE.split(" ").map((range) => range.split("/")))
    ranges.addSubnet(start, Number(bits), family(start));
  return ranges.check(address, family(address));
}

export function unreachable(url: string, error: unknown): string {
  if (/wrong version number|packet length too long/.test(messageOf(error)))
    return `${url} does not speak https. If its server has no TLS, use ${url.replace("https:", "http:")}.`;
  const remedy = /CERT|ISSUER|SIGNATURE/.test(codeOf(error) ?? "")
    ? "If it uses a private certificate authority, set NODE_EXTRA_CA_CERTS to that authority's file."
    : "Check the address, that the server is running, and HTTPS_PROXY if you need a proxy.";
  return `Cannot reach ${url}: ${messageOf(error)}. ${remedy}`;
}

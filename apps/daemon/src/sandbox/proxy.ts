import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import type { Socket } from "node:net";
import { isDeepStrictEqual } from "node:util";
import { createHttpProxyServer } from "@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js";
import { createMitmCA, disposeMitmCA, type MitmCA } from "@anthropic-ai/sandbox-runtime/dist/sandbox/mitm-ca.js";
import { canonicalizeHost, resolveParentProxy } from "@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js";
import { createResolvedAddressGuard } from "@anthropic-ai/sandbox-runtime/dist/sandbox/resolved-address-guard.js";
import type { FromProxy, Injection, ToProxy } from "./gate.ts";

// One workspace's way out, as a process of its own that exists only once the workspace uses the network.
// It holds no policy: it asks the daemon about each destination.

interface Verdict {
  host: string;
  port: number;
  allowed: Injection[] | undefined;
}

const guard = createResolvedAddressGuard();
const parentProxy = resolveParentProxy();
const waiting = new Map<number, (injections: Injection[] | undefined) => void>();
const connections = new Map<Socket, Map<string, Verdict>>();
let questions = 0;
let authority: MitmCA | undefined;

function tell(message: FromProxy): void {
  process.send?.(message);
}

async function ask(host: string, port: number): Promise<Injection[] | undefined> {
  const id = ++questions;
  const verdict = new Promise<Injection[] | undefined>((resolve) => waiting.set(id, resolve));
  tell({ type: "question", id, host, port });
  return verdict.finally(() => waiting.delete(id));
}

function serve(socket: Socket, proxyAuthToken: string | undefined): void {
  // A server for each connection, so that a tunnel can only ever be given its own destination's secrets.
  const verdicts = new Map<string, Verdict>();
  connections.set(socket, verdicts);
  socket.on("close", () => connections.delete(socket));
  let injections: Injection[] = [];
  const server = createHttpProxyServer({
    filter: async (port, host) => {
      const allowed = await ask(host, port);
      verdicts.set(`${canonicalizeHost(host)}:${port}`, { host, port, allowed });
      return allowed !== undefined;
    },
    mitmCA: authority,
    shouldTerminateTLS: (host, port) => {
      injections = verdicts.get(`${host}:${port}`)?.allowed ?? [];
      return injections.length > 0;
    },
    mutateHeaders: (headers) => inject(headers, injections),
    lookupFor: (port) => guard.lookupFor(port),
    parentProxy,
    proxyAuthToken,
  });
  server.emit("connection", socket);
}

async function review(socket: Socket, verdicts: Map<string, Verdict>): Promise<void> {
  for (const { host, port, allowed } of verdicts.values())
    if (allowed && !isDeepStrictEqual(await ask(host, port), allowed)) socket.destroy();
}

function inject(headers: IncomingHttpHeaders, injections: Injection[]): void {
  for (const { header, placeholder, value } of injections) {
    const sent = headers[header];
    if (typeof sent !== "string") continue;
    const swap = (text: string): string => text.replaceAll(placeholder, () => value);
    const basic = /^basic (\S+)$/i.exec(sent)?.[1];
    const decoded = Buffer.from(basic ?? "", "base64").toString();
    headers[header] = decoded.includes(placeholder)
      ? `Basic ${Buffer.from(swap(decoded)).toString("base64")}`
      : swap(sent);
  }
}

process.on("message", async (message: ToProxy, socket) => {
  if (message.type === "connection") return socket && serve(socket as Socket, message.password);
  if (message.type === "review") return Promise.all([...connections].map((each) => review(...each)));
  if (message.type === "verdict") return waiting.get(message.id)?.(message.injections);
  authority = createMitmCA({ extraCaCertPaths: message.alsoTrusted });
  const bundle = readFileSync(authority.trustBundlePath, "utf8");
  // Its key now lives only in this process.
  await disposeMitmCA(authority);
  tell({ type: "authority", bundle });
});
process.on("disconnect", () => process.exit());

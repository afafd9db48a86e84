import { once } from "node:events";
import http from "node:http";
import { type AddressInfo, isIPv6, Server } from "node:net";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "./config.ts";
import { REQUEST_MS } from "./http/limits.ts";

const LINGER_MS = 1000;

export interface Listener {
  server: http.Server;
  /** Where this machine reaches it. */
  address: string;
  /** Hands over the requests that have waited, and all later ones. */
  open(handler: http.RequestListener): void;
  /** Takes no new connections, and gives busy ones a moment to end with an answer rather than a cut. */
  linger(): Promise<void>;
}

export function localAddress(host: string, port: number): string {
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return new URL(`http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`).origin;
}

/** Takes the port before anything else starts: a clash is told at once, and port 0 has its number in time for links. */
export async function listen({ HOST: host, PORT: port }: Config): Promise<Listener> {
  let open: Listener["open"] = () => {};
  const opened = new Promise<http.RequestListener>((resolve) => {
    open = resolve;
  });
  // Idle connections outlast a load balancer's, which would otherwise send into one that is closing.
  const server = http.createServer({ requestTimeout: REQUEST_MS, keepAliveTimeout: 72_000 }, (request, response) => {
    if (!server.listening) response.setHeader("connection", "close");
    void opened.then((handler) => handler(request, response));
  });
  async function linger(): Promise<void> {
    // Not HTTP's own `close`, which cuts a connection that is idle even for an instant.
    await Promise.race([new Promise((resolve) => Server.prototype.close.call(server, resolve)), sleep(LINGER_MS)]);
  }
  // A WebSocket cannot be made to wait like that, and its client will dial again.
  const turnAway = (_: unknown, socket: Duplex): void => void socket.destroy();
  server.on("upgrade", turnAway);
  void opened.then(() => server.off("upgrade", turnAway));
  await once(server.listen({ host, port, backlog: 4096 }), "listening").catch((cause: NodeJS.ErrnoException) => {
    const reasons: Record<string, string> = {
      EADDRINUSE: `Port ${port} is in use, perhaps by another Farhand. Stop that program, or set PORT to a free port.`,
      EACCES: `This user may not listen on port ${port}. Set PORT to 1024 or more.`,
    };
    const other = `Cannot listen on ${host} (${cause.code}). Set HOST to an address of this machine, such as 127.0.0.1.`;
    throw new Error(reasons[cause.code ?? ""] ?? other, { cause });
  });
  return { server, address: localAddress(host, (server.address() as AddressInfo).port), open, linger };
}

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http, { type IncomingHttpHeaders, type RequestListener } from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";

export interface Certificate {
  file: string;
  cert: Buffer;
  key: Buffer;
}

/** A private authority's certificate for this machine's loopback addresses. */
export function certificate(folder: string): Certificate {
  const [file, key] = [join(folder, "authority.pem"), join(folder, "authority.key")];
  const names = "subjectAltName=DNS:localhost,DNS:farhand.test,IP:127.0.0.1";
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost".split(
    " ",
  );
  execFileSync("openssl", [...request, "-addext", names, "-out", file, "-keyout", key], { stdio: "pipe" });
  return { file, cert: readFileSync(file), key: readFileSync(key) };
}

export interface Listener {
  port: number;
  url: string;
  connections: number;
  requests: { url: string; headers: IncomingHttpHeaders; body: string }[];
  close(): void;
}

/** A loopback server that notes everything that reaches it. */
export async function listen(
  tls?: Certificate,
  answer: RequestListener = (_, response) => response.end("hello"),
): Promise<Listener> {
  const server = tls ? https.createServer(tls) : http.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const close = () => server.close().closeAllConnections();
  const listener: Listener = {
    port,
    url: `${tls ? "https" : "http"}://localhost:${port}`,
    connections: 0,
    requests: [],
    close,
  };
  server.on("connection", () => listener.connections++);
  server.on("request", async (request, response) => {
    listener.requests.push({ url: request.url ?? "", headers: request.headers, body: await text(request) });
    answer(request, response);
  });
  return listener;
}

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import {
  type Call,
  type CallResult,
  Close,
  DaemonFrame,
  ENROL_PATH,
  type EndpointState,
  type Enrolment,
  EnrolRequest,
  generateKey,
  Hello,
  Link,
  loadKey,
  MAX_FRAME_BYTES,
  PAIR_PATH,
  type PrivateKey,
  type PublicKey,
  publicHalf,
  RELAY_PATH,
  RELAY_VERSION,
  type ServerFrame,
} from "@farhand/protocol";
import { CompactSign, type CryptoKey, decodeJwt } from "jose";
import { type WebSocket, WebSocketServer } from "ws";

export const OWNER = { id: "M1", name: "maintainer" };

export interface Sent {
  call: Call;
  /** Every result that arrived, repeats included. */
  results: CallResult[];
  first: Promise<CallResult>;
  last: Promise<CallResult>;
}

interface Connection {
  socket: WebSocket;
  link: Link<DaemonFrame, ServerFrame>;
}

/**
 * The server's side of the relay for one Endpoint, with a real signing key and no judgement: it sends whatever a test
 * tells it to. Like the real one, it sends unanswered Calls again after each `welcome`.
 */
export class RelayServer {
  readonly endpoint = "P1";
  /** Enrolment tokens that have not been used. */
  readonly tokens = new Set<string>();
  /** From code to token, until a test confirms one. */
  readonly pairings = new Map<string, string>();
  readonly notices = new Map<string, { ticket: string; text: string }>();
  /** The HTTP API. */
  api: RequestListener = (_, response) => response.writeHead(404).end();
  version = RELAY_VERSION;
  /** While true, connections are cut as they arrive. */
  down = false;
  /** While false, results are not acknowledged and a new key is not confirmed. */
  confirms = true;
  revoked = false;
  endpointKey: PublicKey | undefined;
  state: EndpointState | undefined;
  journal: string | undefined;
  connection: Connection | undefined;
  welcomes = 0;
  /** `performance.now()` when the last socket arrived. */
  dialledAt = 0;
  readonly #calls = new Map<string, Sent & { arrive(result: CallResult): void; open: boolean }>();
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  readonly #http: Server;
  readonly #unacknowledged: string[] = [];

  private constructor(public key: PrivateKey) {
    this.#http = createServer(async (request, response) => {
      if (request.url !== ENROL_PATH && request.url !== PAIR_PATH) return this.api(request, response);
      const [status, body] = await this.#enrol(request);
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    });
    this.#http.on("connection", () => {
      this.dialledAt = performance.now();
    });
    this.#http.on("upgrade", (request, stream, head) => {
      if (this.down || request.url !== RELAY_PATH) stream.destroy();
      else this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#accept(socket));
    });
  }

  static async start(): Promise<RelayServer> {
    const server = new RelayServer(await generateKey());
    await once(server.#http.listen(0, "127.0.0.1"), "listening");
    return server;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
  }

  newToken(): string {
    const token = randomUUID();
    this.tokens.add(token);
    return token;
  }

  /** Sends a Call now or at the next connection. Sending one again starts its record afresh. */
  send(call: Call): Sent {
    const results: CallResult[] = [];
    const waiters: Record<string, (result: CallResult) => void> = {};
    const awaited = (name: string): Promise<CallResult> =>
      new Promise((resolve) => Object.assign(waiters, { [name]: resolve }));
    const arrive = (result: CallResult): void => {
      results.push(result);
      waiters.first?.(result);
      if (result.status !== "running") waiters.last?.(result);
    };
    const sent = { call, results, first: awaited("first"), last: awaited("last"), arrive, open: true };
    this.#calls.set(call.id, sent);
    void this.sendFrame({ type: "call", call });
    return sent;
  }

  /** The Call will not be sent again. */
  forget({ id }: Call): void {
    const sent = this.#calls.get(id);
    if (sent) sent.open = false;
  }

  async sendFrame(frame: ServerFrame, connection = this.connection): Promise<void> {
    connection?.socket.send(await connection.link.seal(frame));
  }

  cut(): void {
    this.connection = undefined;
    for (const socket of this.#sockets.clients) socket.terminate();
  }

  revoke(): void {
    this.revoked = true;
    this.connection?.socket.close(Close.revoked, "This machine was revoked.");
  }

  async close(): Promise<void> {
    this.cut();
    this.#http.closeAllConnections();
    await new Promise((resolve) => this.#http.close(resolve));
  }

  async #enrol(request: IncomingMessage): Promise<[number, object]> {
    const body = await json(request);
    if (request.url === PAIR_PATH) {
      const [token, code] = [randomUUID(), randomUUID().slice(0, 8)];
      this.pairings.set(code, token);
      return [200, { token, code, url: `${this.url}/connect?code=${code}` }];
    }
    const { token, key, version } = EnrolRequest.parse(body);
    if (version !== this.version) return [426, { detail: this.#mismatch(version) }];
    if (!this.tokens.delete(token)) {
      return [...this.pairings.values()].includes(token)
        ? [428, {}]
        : [401, { detail: "That token is wrong or has been used." }];
    }
    this.endpointKey = key;
    return [
      200,
      {
        endpoint: this.endpoint,
        team: "G1",
        owner: OWNER,
        serverKey: publicHalf(this.key),
        apiToken: "api-token",
      } satisfies Enrolment,
    ];
  }

  #mismatch(version: number): string {
    return `Upgrade ${version < this.version ? "farhand on this machine" : "the server"}.`;
  }

  #accept(socket: WebSocket): void {
    socket.on("error", () => {});
    socket.once("message", async (data) => {
      const hello = Hello.parse(JSON.parse(String(data)));
      if (hello.version !== this.version) return socket.close(Close.version, this.#mismatch(hello.version));
      if (this.revoked || !this.endpointKey) return socket.close(Close.revoked, "This machine was revoked.");
      const [ownKey, peerKey] = await Promise.all([loadKey(this.key), loadKey(this.endpointKey)]);
      const options = { endpoint: this.endpoint, connection: `${hello.nonce}.${randomUUID()}`, peerClock: hello.clock };
      const connection = {
        socket,
        link: new Link<DaemonFrame, ServerFrame>({ ...options, ownKey, peerKey, incoming: DaemonFrame }),
      };
      socket.on("message", (text) =>
        connection.link.open(String(text)).then(
          (frame) => this.#receive(frame, connection),
          (error) => socket.close(Close.refused, error.message),
        ),
      );
      socket.on("close", () => {
        if (this.connection === connection) this.connection = undefined;
      });
      await this.sendFrame({ type: "challenge" }, connection);
    });
  }

  #receive(frame: DaemonFrame, connection: Connection): void {
    if (frame.type === "proof" || frame.type === "state") this.state = frame.state;
    if (frame.type === "notice") this.notices.set(frame.id, frame);
    if (frame.type === "proof" && connection.socket.readyState === connection.socket.OPEN) {
      this.journal = frame.journal;
      this.connection = connection;
      this.welcomes++;
      void this.sendFrame({ type: "welcome" });
      const open = [...this.#calls.values()].filter((sent) => sent.open).map(({ call }) => call);
      const stopsFirst = open.sort((a, b) => Number(b.action.tool === "end") - Number(a.action.tool === "end"));
      for (const call of stopsFirst) void this.sendFrame({ type: "call", call });
    }
    if (frame.type === "rotate") {
      this.endpointKey = frame.key;
      if (this.confirms) void this.sendFrame({ type: "rotated" }, connection);
    }
    if (frame.type === "result") {
      const sent = this.#calls.get(frame.call);
      sent?.arrive(frame.result);
      if (frame.result.status === "running") return;
      if (sent) sent.open = false;
      // Later and in batches, as the real server does.
      if (this.confirms && this.#unacknowledged.push(frame.call) === 1) {
        setTimeout(() => this.sendFrame({ type: "ack", calls: this.#unacknowledged.splice(0) }), 50);
      }
    }
  }
}

/** A sealed frame with its envelope changed, signed again. */
export function resign(sealed: string, changes: object, key: CryptoKey): Promise<string> {
  const envelope = Buffer.from(JSON.stringify({ ...decodeJwt(sealed), ...changes }));
  return new CompactSign(envelope).setProtectedHeader({ alg: "EdDSA" }).sign(key);
}

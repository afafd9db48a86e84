import { randomUUID } from "node:crypto";
import type { Readable } from "node:stream";
import {
  Close,
  DaemonFrame,
  type EndpointState,
  FrameRefused,
  Hello,
  Link,
  loadKey,
  MAX_FRAME_BYTES,
  type ServerFrame,
} from "@farhand/protocol";
import type { Db } from "@farhand/store";
import type { CryptoKey } from "jose";
import pLimit from "p-limit";
import type { WebSocket } from "ws";
import { versionProblem } from "./enrolment.ts";

const HANDSHAKE_MS = 30_000;
const MAX_HELLO_BYTES = 1000;
/** Room for a proof with the longest lists that a machine's state may have. */
const MAX_UNPROVED_BYTES = 4 * 1024 * 1024;
/** With this much waiting to be handled, the socket is no longer read, and the daemon's sends wait. */
const MAX_BACKLOG_BYTES = MAX_FRAME_BYTES;

/**
 * After a restart every Endpoint dials at once. They wait their turn here, not in the database's pool, where they
 * would time out and hold up the replica's heartbeat. No turn waits on the peer, so a slow one blocks nobody.
 */
const greeting = pLimit(8);

class Turned extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export interface ConnectionEvents {
  proved(connection: Connection): Promise<void>;
  frame(connection: Connection, frame: Exclude<DaemonFrame, { type: "proof" }>): Promise<void>;
  closed(connection: Connection): void;
  failed(error: unknown): void;
}

/** One daemon's socket: the mutual challenge, then signed frames, handled one at a time. */
export class Connection {
  /** The Endpoint's. Empty until the daemon has said hello. */
  id = "";
  teamId = "";
  readonly nonce = randomUUID();
  /** Set once the daemon has proved its key. */
  proof: { journal: string; state: EndpointState } | undefined;
  heardAt = Date.now();
  #link: Link<DaemonFrame, ServerFrame> | undefined;
  #handling: Promise<void> = Promise.resolve();
  #backlog = 0;
  readonly #endHandshake: () => void;

  constructor(
    private readonly socket: WebSocket,
    wire: Readable,
    private readonly db: Db,
    private readonly serverKey: CryptoKey,
    private readonly events: ConnectionEvents,
  ) {
    this.#endHandshake = limitHandshake(socket, wire);
    socket.on("error", () => {});
    socket.on("ping", () => {
      this.heardAt = Date.now();
    });
    socket.on("message", (data) => this.#queue(data.toString()));
    socket.on("close", () => {
      this.#endHandshake();
      void this.#handling.then(() => events.closed(this));
    });
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  async send(frame: ServerFrame): Promise<void> {
    const sealed = await this.#link?.seal(frame);
    if (sealed && this.isOpen) this.socket.send(sealed);
  }

  close(code: number, reason: string): void {
    this.socket.close(code, reason);
    // A peer that has gone silent never answers the close.
    setTimeout(() => this.socket.terminate(), 1000).unref();
  }

  #queue(text: string): void {
    this.heardAt = Date.now();
    this.#backlog += text.length;
    if (this.#backlog > MAX_BACKLOG_BYTES) this.socket.pause();
    this.#handling = this.#handling
      .then(() => this.#receive(text))
      .catch((error) => this.#fail(error))
      .then(() => {
        this.#backlog -= text.length;
        if (this.#backlog === 0 && this.socket.isPaused) this.socket.resume();
      });
  }

  async #receive(text: string): Promise<void> {
    if (!this.isOpen) return;
    if (!this.#link) return greeting(() => (this.isOpen ? this.#greet(text) : undefined));
    const frame = await this.#link.open(text);
    if (frame.type !== "proof" && this.proof) return this.events.frame(this, frame);
    if (frame.type !== "proof" || this.proof) throw new FrameRefused("malformed");
    this.#endHandshake();
    this.proof = frame;
    await this.events.proved(this);
  }

  async #greet(text: string): Promise<void> {
    const opening: unknown = text.length <= MAX_HELLO_BYTES ? JSON.parse(text) : undefined;
    // The version comes first: another version's hello may have another shape.
    const version = Hello.pick({ version: true }).safeParse(opening).data?.version;
    const problem = version === undefined ? undefined : versionProblem(version);
    if (problem) throw new Turned(Close.version, problem);
    const hello = Hello.safeParse(opening).data;
    if (!hello) throw new FrameRefused("malformed");

    const endpoint = await this.db
      .selectFrom("endpoints")
      .select(["id", "teamId", "key"])
      .where("id", "=", hello.endpoint)
      .where("revokedAt", "is", null)
      .executeTakeFirst();
    if (!endpoint) throw new Turned(Close.revoked, REVOKED);
    ({ id: this.id, teamId: this.teamId } = endpoint);
    this.#link = new Link({
      endpoint: endpoint.id,
      connection: `${hello.nonce}.${this.nonce}`,
      ownKey: this.serverKey,
      peerKey: await loadKey(endpoint.key),
      peerClock: hello.clock,
      incoming: DaemonFrame,
    });
    await this.send({ type: "challenge" });
  }

  #fail(error: unknown): void {
    if (error instanceof Turned) this.close(error.code, error.message);
    else if (error instanceof FrameRefused) this.close(Close.refused, error.message);
    else if (error instanceof SyntaxError) this.close(Close.refused, new FrameRefused("malformed").message);
    else {
      // The daemon reconnects and sends again whatever was not acknowledged.
      this.events.failed(error);
      this.close(1011, "The server failed to handle a frame.");
    }
  }
}

/** A stranger gets little time and little memory. Counted on the wire: a frame is gathered whole before it is seen. */
function limitHandshake(socket: WebSocket, wire: Readable): () => void {
  const deadline = setTimeout(() => socket.terminate(), HANDSHAKE_MS);
  let bytes = 0;
  function count(chunk: Buffer): void {
    bytes += chunk.length;
    if (bytes > MAX_UNPROVED_BYTES) socket.terminate();
  }
  wire.on("data", count);
  return () => {
    clearTimeout(deadline);
    wire.off("data", count);
  };
}

export const REVOKED = "The server does not know this machine, or has revoked it.";

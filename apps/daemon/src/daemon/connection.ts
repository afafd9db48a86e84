import {
  Close,
  type DaemonFrame,
  type EndpointState,
  HEARTBEAT_MS,
  type PrivateKey,
  type ServerFrame,
} from "@farhand/protocol";
import type WebSocket from "ws";
import type { Identity } from "../home/identity.ts";
import { messageOf } from "../system/errors.ts";
import { unreachable } from "../system/network.ts";
import { sayHello, unproved } from "./handshake.ts";

const BACKOFF_MS = { first: 100, most: 30_000 };
/** A connection that lasted this long resets the backoff. */
const STEADY_MS = 1000;

export interface Peer {
  readonly identity: Identity;
  proof(): { journal: string; state: EndpointState };
  welcomed(key: PrivateKey): void;
  receive(frame: ServerFrame): void;
  /** `revoked` is final. */
  lost(reason: string, revoked: boolean): void;
}

/** The one connection to the server: dialled out, proved both ways, watched, and made again when it is lost. */
export class Connection {
  online = false;
  /** Rises whenever a connection is made or lost. */
  generation = 0;
  #socket: WebSocket | undefined;
  #send: ((frame: DaemonFrame) => void) | undefined;
  #failures = 0;
  #refusals = 0;
  #retry: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(readonly peer: Peer) {}

  /** Dropped when offline: whatever matters is sent again after the next `welcome`. */
  send(frame: DaemonFrame): void {
    if (this.online) this.#send?.(frame);
  }

  async dial(): Promise<void> {
    const { identity } = this.peer;
    const { url, nextKey } = identity;
    // A rotation was cut short, and the server holds one of the two keys.
    const key = nextKey && this.#refusals % 2 === 1 ? nextKey : identity.key;
    this.#retry = undefined;
    const { socket, link } = await sayHello({ ...identity, key });
    const send = (frame: DaemonFrame): void =>
      void link.seal(frame).then((text) => socket.readyState === socket.OPEN && socket.send(text));
    this.#socket = socket;

    let fault: string | undefined;
    let welcomedAt: number | undefined;
    let proved = false;
    let silentBeats = 0;
    const drop = (reason: string): void => {
      fault ??= reason;
      socket.terminate();
    };
    const heard = (): void => {
      silentBeats = 0;
    };
    const heartbeat = setInterval(() => {
      if (++silentBeats > 3) drop("The server stopped answering.");
      else if (socket.readyState === socket.OPEN) socket.ping();
    }, HEARTBEAT_MS);

    const handle = (frame: ServerFrame): void => {
      // A frame that was verified after its connection closed may have been overtaken by a stop.
      if (socket.readyState !== socket.OPEN) return;
      if (frame.type === "challenge" && !proved) {
        proved = true;
        send({ type: "proof", ...this.peer.proof() });
      } else if (frame.type === "welcome" && proved && !welcomedAt) {
        welcomedAt = performance.now();
        this.#send = send;
        this.online = true;
        this.generation++;
        this.#refusals = 0;
        this.peer.welcomed(key);
      } else if (welcomedAt) this.peer.receive(frame);
      else drop("The server sent a frame out of turn.");
    };
    // Any bytes count, so that a large frame on a slow line is not taken for silence.
    socket.on("upgrade", ({ socket: stream }) => socket.once("open", () => stream.on("data", heard)));
    socket.on("message", (data) =>
      link
        .open(String(data))
        .then(handle)
        .catch((error) => drop(proved ? messageOf(error) : unproved(url, error))),
    );
    socket.on("error", (error) => drop(unreachable(url, error)));
    socket.on("close", (code, reason) => {
      clearInterval(heartbeat);
      this.online = false;
      this.generation++;
      if (this.#closed) return;
      if (proved && !welcomedAt) this.#refusals++;
      const revoked = code === Close.revoked && (!nextKey || !proved || this.#refusals > 1);
      this.peer.lost(fault ?? (String(reason) || "The connection was lost."), revoked);
      if (revoked) return;
      if (welcomedAt && performance.now() - welcomedAt > STEADY_MS) this.#failures = 0;
      // A flapping line is tried again within a second. Two daemons with one key should not go on ousting each other.
      else if (welcomedAt && code !== Close.replaced) this.#failures = Math.min(this.#failures, 2);
      const ceiling = Math.min(BACKOFF_MS.most, BACKOFF_MS.first * 2 ** this.#failures++);
      this.#retry = setTimeout(() => this.dial(), ceiling * (0.5 + Math.random() / 2));
    });
    // Either can have happened while the keys were loaded.
    if (this.#closed || identity !== this.peer.identity) socket.terminate();
  }

  /** After the server's address or key has changed. */
  redial(): void {
    this.#failures = 0;
    clearTimeout(this.#retry);
    if (this.#retry) void this.dial();
    else this.#socket?.terminate();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#retry);
    this.#socket?.close(1001, "The daemon stopped.");
  }
}

import { randomUUID } from "node:crypto";
import {
  type DaemonFrame,
  FrameRefused,
  type Hello,
  Link,
  loadKey,
  MAX_FRAME_BYTES,
  RELAY_PATH,
  RELAY_VERSION,
  ServerFrame,
} from "@farhand/protocol";
import WebSocket from "ws";
import type { Identity } from "../home/identity.ts";
import { messageOf } from "../system/errors.ts";
import { agentFor } from "../system/network.ts";

/** Dials the server and says hello. Its answer opens only if it was signed, just now, with the pinned key. */
export async function sayHello({
  url,
  endpoint,
  serverKey,
  key,
}: Identity): Promise<{ socket: WebSocket; link: Link<ServerFrame, DaemonFrame> }> {
  const address = new URL(url + RELAY_PATH);
  const [ownKey, peerKey, agent] = await Promise.all([loadKey(key), loadKey(serverKey), agentFor(address)]);
  const nonce = randomUUID();
  const socket = new WebSocket(address, { agent, maxPayload: MAX_FRAME_BYTES, perMessageDeflate: false });
  socket.on("open", () =>
    socket.send(JSON.stringify({ version: RELAY_VERSION, endpoint, nonce, clock: Date.now() } satisfies Hello)),
  );
  return { socket, link: new Link({ endpoint, connection: `${nonce}.`, ownKey, peerKey, incoming: ServerFrame }) };
}

/** Why the answer to the hello did not open. */
export function unproved(url: string, error: unknown): string {
  if (!(error instanceof FrameRefused) || error.fault !== "forged") return messageOf(error);
  return `The server at ${url} has another key than this machine expects. If its operator has replaced the key, get the new one from them and run \`farhand reconnect --key KEY\`.`;
}

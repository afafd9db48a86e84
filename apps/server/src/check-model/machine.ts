import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Core } from "@farhand/agents";
import type { Member } from "@farhand/engine";
import {
  type DaemonFrame,
  type EndpointState,
  generateKey,
  HEARTBEAT_MS,
  Link,
  loadKey,
  publicHalf,
  RELAY_VERSION,
  ServerFrame,
} from "@farhand/protocol";
import { createEnrolmentToken, enrol } from "@farhand/relay";
import { WebSocket, WebSocketServer } from "ws";
import type { Workspace } from "./workspace.ts";

const STATE: EndpointState = {
  version: "check-model",
  platform: "linux",
  sandbox: "on",
  paused: false,
  access: "owner",
  slots: 1,
  labels: [],
  shares: [{ name: "local/shop", kind: "git" }],
  takenOver: [],
  approvals: [],
};

/** Joins the relay as the Member's machine, and answers its Calls from `workspace`. Returns how to leave. */
export async function connectMachine({ store, relay }: Core, owner: Member, workspace: Workspace): Promise<() => void> {
  const [key, token, nonce] = [await generateKey(), await createEnrolmentToken(store.db, owner), randomUUID()];
  const request = { version: RELAY_VERSION, token, name: "sandbox", key: publicHalf(key) };
  const endpoint = (await store.transaction((tx) => enrol(tx, request))).endpoint.id;
  const link = new Link<ServerFrame, DaemonFrame>({
    endpoint,
    connection: `${nonce}.`,
    ownKey: await loadKey(key),
    peerKey: await loadKey(relay.publicKey),
    incoming: ServerFrame,
  });

  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (peer, upgrade) =>
    relay.accept(peer, upgrade),
  );
  await once(server, "listening");
  const socket = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  await once(socket, "open").finally(() => server.close());
  const send = async (frame: DaemonFrame): Promise<void> => socket.send(await link.seal(frame), () => {});

  await new Promise<void>((welcomed, failed) => {
    async function handle(frame: ServerFrame): Promise<void> {
      if (frame.type === "welcome") welcomed();
      if (frame.type === "challenge") await send({ type: "proof", journal: randomUUID(), state: STATE });
      if (frame.type === "call")
        await send({ type: "result", call: frame.call.id, result: await workspace.run(frame.call.action) });
    }
    socket.on("message", (data) => link.open(data.toString()).then(handle).catch(failed));
    socket.on("error", failed).on("close", (_, reason) => failed(new Error(`The relay hung up. ${reason}`)));
    socket.send(JSON.stringify({ version: RELAY_VERSION, endpoint, nonce, clock: Date.now() }));
  });
  const heartbeat = setInterval(() => socket.ping(), HEARTBEAT_MS);
  return () => {
    clearInterval(heartbeat);
    socket.terminate();
  };
}

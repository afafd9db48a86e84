import { randomUUID } from "node:crypto";
import { HEARTBEAT_MS, Link, RELAY_VERSION, ServerFrame } from "@farhand/protocol";
import { WebSocket } from "ws";

export const STATE = {
  ...{ version: "bench", platform: "linux", sandbox: "on", paused: false, access: "owner", slots: 8 },
  ...{ labels: [], shares: [{ name: "local/shop", kind: "git" }], takenOver: [], approvals: [] },
};

/**
 * Many Endpoints in one process: the real handshake and heartbeat, and the daemon's backoff. With no `keys` they are
 * bare sockets.
 */
export function startCrowd(url, keys) {
  const sockets = new Set();
  const crowd = { online: 0, join, close };
  let closed = false;

  function join(endpoint, failures = 0) {
    if (closed) return;
    const socket = new WebSocket(url, { perMessageDeflate: false }).on("error", () => {});
    const heartbeat = setInterval(() => socket.readyState === socket.OPEN && socket.ping(), HEARTBEAT_MS);
    let welcomed = false;
    const welcome = () => {
      welcomed = socket.readyState === socket.OPEN;
      if (welcomed) crowd.online++;
    };
    sockets.add(socket);
    socket.on("open", () => (keys ? greet(socket, endpoint, keys, welcome) : welcome()));
    socket.on("close", () => {
      clearInterval(heartbeat);
      sockets.delete(socket);
      if (welcomed) crowd.online--;
      const failed = welcomed ? 0 : failures;
      setTimeout(join, Math.min(30_000, 100 * 2 ** failed) * (0.5 + Math.random() / 2), endpoint, failed + 1);
    });
  }

  function close() {
    closed = true;
    for (const socket of sockets) socket.terminate();
  }
  return crowd;
}

function greet(socket, endpoint, keys, welcome) {
  const nonce = randomUUID();
  const link = new Link({ endpoint, connection: `${nonce}.`, ...keys, incoming: ServerFrame });
  socket.send(JSON.stringify({ version: RELAY_VERSION, endpoint, nonce, clock: Date.now() }));
  socket.on("message", async (data) => {
    const { type } = await link.open(String(data)).catch(() => socket.terminate() ?? {});
    if (type === "welcome") welcome();
    if (type === "challenge")
      socket.send(await link.seal({ type: "proof", journal: randomUUID(), state: STATE }), () => {});
  });
}

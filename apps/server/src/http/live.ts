import { readableBy } from "@farhand/engine";
import { type Audience, visibleTo } from "@farhand/protocol";
import {
  type Change,
  LIVE_HEARTBEAT_MS,
  LIVE_PATH,
  LIVE_SIGNED_OUT,
  type LiveFrame,
} from "@farhand/protocol/api/index";
import type { Store } from "@farhand/store";
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { WebSocket } from "ws";
import { authenticate } from "../auth/caller.ts";
import { type Caller, findCaller } from "../auth/credentials.ts";
import type { Context } from "../context.ts";
import { sendProblem } from "./problems.ts";

/** Changes within this time travel as one frame. */
const GATHER_MS = 40;
const MAX_BUFFERED_BYTES = 1024 * 1024;
const MAX_STREAMS_PER_MEMBER = 100;

export function serveLive(app: FastifyInstance, context: Context): void {
  const callers = new WeakMap<FastifyRequest, Caller>();
  const streams = new Map<string, number>();
  app.route({
    method: "GET",
    url: LIVE_PATH,
    onRequest: async (request) => void callers.set(request, await authenticate(context, request)),
    handler: (_, reply) => sendProblem(reply, 426, "Open this as a WebSocket."),
    wsHandler(socket, request) {
      const caller = callers.get(request);
      if (!caller) return socket.terminate();
      const count = (step: number): number => {
        const open = (streams.get(caller.member.id) ?? 0) + step;
        streams.set(caller.member.id, open);
        return open;
      };
      socket.once("close", () => count(-1));
      if (count(1) > MAX_STREAMS_PER_MEMBER) socket.close(1013, "Too many open streams. Close some tabs.");
      else stream(context.store, socket, caller);
    },
  });
}

function stream(store: Store, socket: WebSocket, { member, credential }: Caller): void {
  const gathered = new Map<string, Change>();
  let audiences = visibleTo(member.id as Audience);
  let answered = true;

  function send(frame: LiveFrame): void {
    if (socket.bufferedAmount > MAX_BUFFERED_BYTES) socket.terminate();
    else socket.send(JSON.stringify(frame));
  }

  function flush(): void {
    send({ type: "changes", changes: [...gathered.values()] });
    gathered.clear();
  }

  async function check(): Promise<void> {
    const now = await findCaller(store.db, credential);
    if (!now) socket.close(LIVE_SIGNED_OUT, "Signed out.");
    else if (now.member.id !== member.id) socket.close(1012, "This browser has moved to another Team.");
    else audiences = await readableBy(store.db, member);
  }
  const recheck = (): Promise<void> => check().catch(() => socket.close(1013, "The database is away."));

  const unsubscribe = store.signals.on("change", ({ team, audience, kind, id }) => {
    if (team !== member.teamId || !audiences.includes(audience)) return;
    if (kind === "member" && id === member.id) void recheck();
    if (gathered.size === 0) setTimeout(flush, GATHER_MS);
    gathered.set(kind + id, { kind, id });
  });
  const heartbeat = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
    flush();
    void recheck();
  }, LIVE_HEARTBEAT_MS);

  socket.on("pong", () => {
    answered = true;
  });
  socket.on("message", () => socket.close(1003, "This stream only sends."));
  socket.once("close", () => {
    unsubscribe();
    clearInterval(heartbeat);
  });
  void recheck().then(() => send({ type: "ready" }));
}

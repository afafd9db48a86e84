import { LIVE_HEARTBEAT_MS, LIVE_PATH, LIVE_SIGNED_OUT, type LiveFrame } from "@farhand/protocol/api/index";
import { useEffect, useState } from "react";
import { queries, toSignIn } from "./client.ts";
import { refreshAll, refreshFor } from "./refresh.ts";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

export function socketTo(path: string): WebSocket {
  return new WebSocket(location.origin.replace(/^http/, "ws") + path);
}

/** Keeps every query current. Returns whether the server has been lost. */
export function useLive(): boolean {
  const [lost, setLost] = useState(false);
  useEffect(() => {
    let socket: WebSocket;
    let timer: ReturnType<typeof setTimeout>;
    let failures = 0;

    function after(ms: number, next: () => void): void {
      clearTimeout(timer);
      timer = setTimeout(next, ms);
    }
    function drop(): void {
      clearTimeout(timer);
      socket.onclose = null;
      socket.close();
    }
    function retry(): void {
      drop();
      setLost(failures > 0);
      // A refused handshake hides its status; this finds out whether the sign-in has ended.
      if (failures > 0) void queries.invalidateQueries({ queryKey: ["getMe"] }, { cancelRefetch: false });
      after(Math.min(FIRST_RETRY_MS * 2 ** failures++, LAST_RETRY_MS) * (0.5 + Math.random() / 2), connect);
    }
    function connect(): void {
      socket = socketTo(LIVE_PATH);
      after(LIVE_HEARTBEAT_MS, retry);
      socket.onclose = ({ code }) => (code === LIVE_SIGNED_OUT ? toSignIn() : retry());
      socket.onmessage = ({ data }) => {
        // After a laptop's sleep, a dead socket stays open and silent.
        after(LIVE_HEARTBEAT_MS * 2, retry);
        const frame: LiveFrame = JSON.parse(data);
        if (frame.type === "changes") return refreshFor(frame.changes);
        failures = 0;
        setLost(false);
        refreshAll();
      };
    }

    connect();
    return drop;
  }, []);
  return lost;
}

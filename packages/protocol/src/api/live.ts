import { z } from "zod";
import { API_PREFIX } from "./route.ts";

/** A WebSocket, for any role. Changes made while it is closed are not replayed: read everything again on `ready`. */
export const LIVE_PATH = `${API_PREFIX}/live`;
/** The server sends a frame at least this often. */
export const LIVE_HEARTBEAT_MS = 20_000;
/** The close code once the sign-in or token has ended. */
export const LIVE_SIGNED_OUT = 4401;

export const Change = z.object({
  kind: z.enum(["ticket", "transcript", "thread", "trigger", "endpoint", "source", "settings", "memory", "member"]),
  /** For `transcript`, the Ticket's. */
  id: z.string(),
});
export type Change = z.infer<typeof Change>;

export const LiveFrame = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready") }),
  /** Empty as a heartbeat. */
  z.object({ type: z.literal("changes"), changes: z.array(Change) }),
]);
export type LiveFrame = z.infer<typeof LiveFrame>;

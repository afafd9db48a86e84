import { z } from "zod";
import { Call, CallResult, TicketId } from "./calls.ts";
import { PublicKey } from "./keys.ts";

/** 1: the first version. */
export const RELAY_VERSION = 1;
export const RELAY_PATH = "/relay";
export const MAX_FRAME_BYTES = 16 * 1024 * 1024;
/** The daemon pings this often. Either side drops a socket that stays silent for three times as long. */
export const HEARTBEAT_MS = 10_000;

/** WebSocket close codes. The close reason is a sentence for the machine's owner. */
export const Close = { refused: 4400, revoked: 4401, replaced: 4409, version: 4426 } as const;

export const Share = z.object({
  /** `repositoryName` of its remote, or `local/FOLDER` when it has none. */
  name: z.string().max(300),
  kind: z.enum(["git", "folder"]),
});
export type Share = z.infer<typeof Share>;

/** What the machine says of itself. The server can show this and can change none of it. */
export const EndpointState = z.object({
  version: z.string().max(40),
  platform: z.string().max(40),
  /** `missing` runs nothing; `problem` then holds the remedy. */
  sandbox: z.enum(["on", "off", "missing"]),
  problem: z.string().max(1000).optional(),
  paused: z.boolean(),
  /** Whether the console may open a terminal in a workspace. */
  terminal: z.boolean().optional(),
  /** Whether the local policy names any MCP server. */
  mcp: z.boolean().optional(),
  /** Who may start work here. */
  access: z.enum(["owner", "team"]),
  slots: z.int().min(1).max(1000),
  labels: z.array(z.string().max(60)).max(50),
  shares: z.array(Share).max(1000),
  takenOver: z.array(TicketId).max(1000),
  /** Requests that wait for the owner's answer on the machine. */
  approvals: z.array(z.object({ id: z.string().max(60), ticket: TicketId, text: z.string().max(1000) })).max(1000),
});
export type EndpointState = z.infer<typeof EndpointState>;

/** The one unsigned frame: the daemon's opening. Its nonce is the first half of the connection's id. */
export const Hello = z.object({ version: z.int(), endpoint: z.string().max(40), nonce: z.uuid(), clock: z.number() });
export type Hello = z.infer<typeof Hello>;

export const ServerFrame = z.discriminatedUnion("type", [
  z.object({ type: z.literal("challenge") }),
  /** The proof was accepted. Calls follow, `end` first. */
  z.object({ type: z.literal("welcome") }),
  z.object({ type: z.literal("call"), call: Call }),
  /** These Calls' last results are committed, so the daemon may drop their bodies. */
  z.object({ type: z.literal("ack"), calls: z.array(z.uuid()) }),
  /** The Endpoint's new key is stored. */
  z.object({ type: z.literal("rotated") }),
]);
export type ServerFrame = z.infer<typeof ServerFrame>;

export const DaemonFrame = z.discriminatedUnion("type", [
  /** Answers the challenge. `journal` changes only if the journal is lost. */
  z.object({ type: z.literal("proof"), journal: z.uuid(), state: EndpointState }),
  z.object({ type: z.literal("state"), state: EndpointState }),
  z.object({ type: z.literal("result"), call: z.uuid(), result: CallResult }),
  /** Something the Worker should hear, such as what a person changed during a take-over. Repeats are dropped. */
  z.object({ type: z.literal("notice"), id: z.uuid(), ticket: TicketId, text: z.string().max(20_000) }),
  z.object({ type: z.literal("rotate"), key: PublicKey }),
]);
export type DaemonFrame = z.infer<typeof DaemonFrame>;

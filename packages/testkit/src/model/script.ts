import type { ModelFormat } from "@farhand/protocol";

export type ScriptedAgent = "router" | "wording" | "assessor" | "worker" | "subagent" | "other";

export interface SeenCall {
  id: string;
  name: string;
  arguments: string;
}

/** A message in no format's terms. Each tool result, and each text block of Anthropic's, is one. */
export interface SeenMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  calls: SeenCall[];
  /** The call that a result answers. */
  callId?: string;
  images: number;
  /** The reasoning or signature that came back with an answer. */
  reasoning?: string;
  /** Whether an Anthropic cache mark ends here. */
  marked?: boolean;
}

export interface ScriptRequest {
  agent: ScriptedAgent;
  format: ModelFormat;
  model: string;
  system: string;
  /** Names. */
  tools: string[];
  messages: SeenMessage[];
  /** The text of the newest message. */
  last: string;
  /** The text of everything since the last assistant message. */
  fresh: string;
  /** The system prompt and every message, with the calls' arguments. */
  readonly text: string;
  /** Assistant messages so far. */
  step: number;
  /** Includes the cached tokens. */
  inputTokens: number;
  cachedTokens: number;
}

/** An answer, and how it goes wrong. The parts of a reply are merged into one. */
export interface ReplyPart {
  text?: string;
  calls?: { id?: string | null; name: string; arguments: string }[];
  http?: { status: number; body?: unknown; retryAfter?: number | string };
  /** What happens in place of the stream's ending. */
  broken?: { kind: "error"; message: string } | { kind: "stall" | "cut" | "reset" };
  finish?: string | null;
  keepAliveMs?: number;
}

export type ScriptReply = ReplyPart | ReplyPart[];
export type Script = (request: ScriptRequest) => ScriptReply | Promise<ScriptReply>;

export function say(text: string): ReplyPart {
  return { text };
}

/** A string is sent as it is, so it can be broken JSON. Give an `id` to reuse one, or null to leave it out. */
export function call(name: string, args: object | string = {}, id?: string | null): ReplyPart {
  return { calls: [{ id, name, arguments: typeof args === "string" ? args : JSON.stringify(args) }] };
}

/** Each stands alone or joins other parts: `[call("shell", { command }), faults.cut()]`. */
export const faults = {
  /** A string `body` becomes the message of the format's own error shape. Anything else is sent as JSON. */
  http: (status: number, body?: unknown, retryAfter?: number | string): ReplyPart => ({
    http: { status, body, retryAfter },
  }),
  /** An error event inside a 200 stream. */
  streamError: (message = "The model failed."): ReplyPart => ({ broken: { kind: "error", message } }),
  empty: (): ReplyPart => ({}),
  /** Silence, until the client leaves. */
  stall: (): ReplyPart => ({ broken: { kind: "stall" } }),
  /** The response ends tidily, but before the answer does. */
  cut: (): ReplyPart => ({ broken: { kind: "cut" } }),
  /** The connection drops before the answer ends. */
  reset: (): ReplyPart => ({ broken: { kind: "reset" } }),
  /** Any finish reason, or none. `length` is put in each format's own words. */
  finish: (reason: string | null): ReplyPart => ({ finish: reason }),
  /** Only keep-alive comments for this long, then the answer. */
  slow: (ms: number): ReplyPart => ({ keepAliveMs: ms }),
};

export function agentOf(tools: string[]): ScriptedAgent {
  if (tools.includes("open_ticket")) return "router";
  if (tools.includes("reply")) return "wording";
  if (tools.includes("match_rule")) return "assessor";
  if (tools.includes("report")) return "worker";
  return tools.includes("shell") ? "subagent" : "other";
}

import { z } from "zod";
import type { SeenMessage } from "./script.ts";

/** Whose way of returning reasoning Chat Completions follows. The other formats have only their own. */
export type Thinking = "deepseek" | "gemini" | "openrouter";

export interface Parsed {
  model: string;
  system: string;
  systemMarked?: boolean;
  tools: { name: string; description?: string; parameters: Record<string, unknown> }[];
  messages: SeenMessage[];
  /** Whether the request asked for what is only sent on request. */
  wantsUsage: boolean;
  wantsReasoning: boolean;
}

export interface Answer {
  model: string;
  text: string;
  calls: { id: string | undefined; name: string; arguments: string }[];
  reasoning?: string;
  finish?: string | null;
  usage?: { input: number; cacheRead: number; cacheWrite: number; output: number };
}

export type StreamEvent = Record<string, unknown> | "[DONE]";

/** The server's side of one wire format. */
export interface Format {
  /** Throws `Rejection` or `ZodError`. */
  parse(body: unknown, thinking?: Thinking): Parsed;
  /** The answer, and apart from it the events that say that it is whole. */
  stream(answer: Answer, thinking?: Thinking): { body: StreamEvent[]; ending: StreamEvent[] };
  streamError(message: string): StreamEvent;
  errorBody(message: string, code?: string): unknown;
  overflow(tokens: number, window: number): Rejection;
}

export class Rejection extends Error {
  constructor(
    message: string,
    readonly code?: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

export const ToolName = z.string().regex(/^[\w-]{1,64}$/);
export const Schema = z.looseObject({ type: z.literal("object") });
export const ImageUrl = z.string().regex(/^data:image\/(png|jpeg|gif|webp);base64,/);

export function openAiError(message: string, code?: string): { error: object } {
  return { error: { message, type: "invalid_request_error", param: null, code: code ?? null } };
}

/** A few pieces, cut anywhere: inside a surrogate pair too. */
export function fragments(text: string): string[] {
  const size = Math.max(3, Math.ceil(text.length / 4));
  return Array.from({ length: Math.ceil(text.length / size) }, (_, n) => text.slice(n * size, (n + 1) * size));
}

/** The text and the number of images in content that is a string or a list of parts. */
export function contentOf(content: string | { text?: string; type: string }[]): { text: string; images: number } {
  if (typeof content === "string") return { text: content, images: 0 };
  const texts = content.flatMap(({ text }) => text ?? []);
  return { text: texts.join("\n"), images: content.length - texts.length };
}

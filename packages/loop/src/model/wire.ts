import type { Exchange } from "./exchange.ts";
import type { Image, ToolSpec } from "./model.ts";
import type { Target } from "./target.ts";

/** A message made fit for one provider: clean text, ids that it accepts, and no other provider's opaque fields. */
export type Turn =
  | { kind: "input"; text: string; images: Image[] }
  | { kind: "answer"; text: string; calls: TurnCall[]; opaque?: unknown }
  | { kind: "result"; call: string; text: string; images: Image[]; isError: boolean };

export interface TurnCall {
  id: string;
  name: string;
  /** Always a JSON object. */
  arguments: string;
  input: Record<string, unknown>;
}

/** What one server wants done differently, as its refusals have shown. */
export interface Quirks {
  /** DeepSeek: `reasoning_content` on every answer, even an empty one. */
  alwaysReasoning?: boolean;
  /** Gemini: a signature on the first call of every answer. */
  alwaysSignature?: boolean;
  /** OpenAI's reasoning models: `max_completion_tokens`, where others know only `max_tokens`. */
  completionTokens?: boolean;
  noStreamOptions?: boolean;
  noEncryptedReasoning?: boolean;
  outputLimit?: number;
}

export interface Prompt {
  model: string;
  system: string;
  tools: readonly ToolSpec[];
  turns: Turn[];
  cacheKey: string;
  quirks: Quirks;
}

export interface Tokens {
  /** Includes cache reads and writes. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** Dollars, where the provider itself says what it charged. */
  billed?: number;
}

/** A provider's answer as it came, not yet judged. */
export interface Draft {
  text: string;
  calls: { id?: string; name: string; arguments: string }[];
  opaque?: unknown;
  /** `cut`: the stream stopped with no word that the answer was whole. `full`: it ran into the window. */
  end: "done" | "cut" | "length" | "full" | "refused" | "failed";
  tokens?: Partial<Tokens>;
  fromOllama?: boolean;
}

/** One wire format, on its maker's SDK. */
export interface Wire {
  send(target: Target, prompt: Prompt, exchange: Exchange): Promise<Draft>;
  listModels(target: Target, exchange: Exchange): Promise<string[]>;
}

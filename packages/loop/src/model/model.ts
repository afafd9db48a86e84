export interface Image {
  mediaType: string;
  /** Base64. */
  data: string;
}

export interface ToolCall {
  /** Random and ours, so that it can serve as a Call's id. */
  id: string;
  /** The provider's id, which may be missing or repeated. */
  providerId?: string;
  name: string;
  /** As the model wrote them: not yet known to be JSON. */
  arguments: string;
}

export interface InputMessage {
  kind: "input";
  text: string;
  images?: Image[];
}

export interface AnswerMessage {
  kind: "answer";
  text: string;
  calls: ToolCall[];
  /** Reasoning and signatures that their provider wants back untouched. */
  opaque?: { provider: string; value: unknown };
}

/** Every call of an answer has its result before anything else follows, in the order of the calls. */
export interface ResultMessage {
  kind: "result";
  call: string;
  text: string;
  images?: Image[];
  isError?: boolean;
}

export type Message = InputMessage | AnswerMessage | ResultMessage;

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  system: string;
  tools: readonly ToolSpec[];
  messages: readonly Message[];
  /** The same for requests that share a prefix. */
  cacheKey: string;
  signal: AbortSignal;
}

export interface Usage {
  model: string;
  /** Includes the cached tokens. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** In dollars; null where the model's prices are unknown. */
  cost: number | null;
}

export interface Completion {
  answer: AnswerMessage;
  usage: Usage;
}

export interface Model {
  /** The context window, in tokens. */
  readonly window: number;
  /** One attempt. Throws `ModelError`, or the signal's reason. */
  complete(request: ModelRequest): Promise<Completion>;
}

export type ModelFault =
  /** The request is larger than the window. */
  | "overflow"
  /** The provider will never accept this request. */
  | "rejected"
  /** Nothing works until a person mends the key, the balance or the settings. */
  | "setup"
  /** The provider answered, but with nothing usable: empty, cut off, or an error inside the stream. */
  | "garbled"
  /** The provider is down, slow or limiting our rate. */
  | "outage";

export class ModelError extends Error {
  /** What an unusable answer cost, where one came. */
  usage?: Usage;

  constructor(
    readonly fault: ModelFault,
    /** Names cause and remedy, and holds no key: people are shown it. */
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

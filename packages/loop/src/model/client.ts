import { randomUUID } from "node:crypto";
import { type ModelFormat, parseJson, wellFormed } from "@farhand/protocol";
import { costOf, windowOf } from "./catalogue.ts";
import { Exchange } from "./exchange.ts";
import { ProviderError } from "./faults.ts";
import { toTurns } from "./history.ts";
import { type AnswerMessage, type Completion, type Model, ModelError, type ModelRequest } from "./model.ts";
import { ollamaWindow } from "./ollama.ts";
import { knownQuirks, nextRemedy, type Remedy } from "./remedies.ts";
import type { Target } from "./target.ts";
import { estimateTokens } from "./text.ts";
import type { Draft, Quirks, Tokens, Wire } from "./wire.ts";

/** Each SDK is loaded by the first request that needs it. */
const FORMATS: Record<ModelFormat, { load(): Promise<Wire>; idPattern: RegExp }> = {
  chat: { load: () => import("./chat.ts"), idPattern: /^[\w.:-]{1,64}$/ },
  responses: { load: () => import("./responses.ts"), idPattern: /^[\w-]{1,64}$/ },
  anthropic: { load: () => import("./anthropic.ts"), idPattern: /^[\w-]{1,64}$/ },
};

/** One model at one provider. What it learns from refusals only saves requests: a new one learns it again. */
export class ModelClient implements Model {
  window: number;
  #model: string | undefined;
  #quirks: Quirks;
  readonly #refused = new WeakSet<object>();

  constructor(private readonly target: Target) {
    this.window = windowOf(target);
    this.#model = target.model;
    this.#quirks = knownQuirks(target);
  }

  async complete(request: ModelRequest): Promise<Completion> {
    const { target } = this;
    const wire = await FORMATS[target.format].load();
    const model = this.#model ?? (await this.#onlyModel(wire, request.signal));
    const provider = `${target.format} ${target.host} ${model}`;
    const draft = await this.#send(wire, model, provider, request);
    const tokens = tokensOf(draft, request);
    const usage = {
      model,
      inputTokens: tokens.input,
      cachedTokens: tokens.cacheRead,
      outputTokens: tokens.output,
      cost: costOf(target, model, tokens),
    };
    const truncation = draft.fromOllama ? await this.#checkOllama(model, request) : undefined;
    const fault = truncation ?? this.#judge(draft, tokens, model, request);
    if (fault) throw Object.assign(fault, { usage });
    return { answer: toAnswer(draft, provider), usage };
  }

  async #onlyModel(wire: Wire, signal: AbortSignal): Promise<string> {
    const names = await Exchange.run(this.target, signal, (exchange) => wire.listModels(this.target, exchange));
    const [model] = names;
    if (model === undefined || names.length > 1) {
      const choices = names.slice(0, 20).join(", ") + (names.length > 20 ? ` and ${names.length - 20} more` : "");
      throw new ModelError(
        "setup",
        `Name a model, in the console or as FARHAND_MODEL. ${this.target.host} lists ${choices || "none"}.`,
      );
    }
    this.#model = model;
    this.window = windowOf({ ...this.target, model });
    return model;
  }

  async #send(wire: Wire, model: string, provider: string, request: ModelRequest): Promise<Draft> {
    const { target } = this;
    const { messages, tools, cacheKey, signal } = request;
    let remedy: Remedy = { quirks: this.#quirks, without: new Set() };
    for (;;) {
      const { quirks, without } = remedy;
      const refuses = (part: object): boolean => without.has(part) || this.#refused.has(part);
      const turns = toTurns(messages, { provider, idPattern: FORMATS[target.format].idPattern, refuses });
      const prompt = { model, system: wellFormed(request.system), tools, turns, cacheKey, quirks };
      try {
        const draft = await Exchange.run(target, signal, (exchange) => wire.send(target, prompt, exchange));
        // Only a remedy that worked is kept.
        this.#quirks = { ...this.#quirks, ...quirks };
        for (const part of without) this.#refused.add(part);
        return draft;
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        this.window = Math.min(this.window, error.window ?? Infinity);
        const next = nextRemedy(error, messages, remedy);
        if (!next) throw error;
        remedy = next;
      }
    }
  }

  async #checkOllama(model: string, request: ModelRequest): Promise<ModelError | undefined> {
    const window = await ollamaWindow(this.target, model, request.signal);
    if (window === undefined) return undefined;
    this.window = Math.min(window, this.target.window ?? Infinity);
    if (estimateRequest(request) <= window) return undefined;
    return new ModelError("overflow", `Ollama gives ${model} only ${window} tokens. Raise OLLAMA_CONTEXT_LENGTH.`);
  }

  /** What keeps the draft from being a whole answer, if anything. */
  #judge(
    { end, text, calls }: Draft,
    tokens: Tokens,
    model: string,
    { messages }: ModelRequest,
  ): ModelError | undefined {
    if (end === "refused") return new ModelError("rejected", `${model} declined to answer, for its content policy.`);
    if (end === "full" || (end === "length" && tokens.input + tokens.output >= this.window * 0.99)) {
      return new ModelError("overflow", `${model} ran out of room in its window while answering.`);
    }
    if (end === "length") {
      return new ModelError("garbled", `${model} reached its output limit. Raise FARHAND_MODEL_MAX_OUTPUT.`);
    }
    if (end !== "done") return new ModelError("garbled", `The answer from ${this.target.host} broke off.`);
    if (calls.length > 0 || text.trim() !== "") return undefined;
    // These models end a turn in silence when their last tool call said it all, and would do so on every retry.
    const mayFallSilent = this.target.format !== "chat" || /claude|gemini|gpt-[5-9]/i.test(model);
    if (mayFallSilent && messages.at(-1)?.kind === "result") return undefined;
    return new ModelError("garbled", `${model} gave an empty answer.`);
  }
}

function toAnswer({ text, calls, opaque }: Draft, provider: string): AnswerMessage {
  return {
    kind: "answer",
    text: wellFormed(text),
    calls: calls.map((call) => ({
      id: randomUUID(),
      ...(call.id && { providerId: wellFormed(call.id) }),
      name: wellFormed(call.name),
      arguments: wellFormed(call.arguments).trim() || "{}",
    })),
    ...(opaque !== undefined && { opaque: { provider, value: parseJson(JSON.stringify(opaque)) } }),
  };
}

/** Estimates what a server leaves out, because budgets and compaction depend on the counts. */
function tokensOf({ tokens = {}, text, calls }: Draft, request: ModelRequest): Tokens {
  const whole = (count = 0): number => Math.max(0, Math.round(count));
  const [cacheRead, cacheWrite] = [whole(tokens.cacheRead), whole(tokens.cacheWrite)];
  return {
    input: Math.max(whole(tokens.input) || estimateRequest(request), cacheRead + cacheWrite),
    cacheRead,
    cacheWrite,
    output: whole(tokens.output) || estimateTokens(text + calls.map((call) => call.name + call.arguments).join("")),
    billed: tokens.billed,
  };
}

function estimateRequest({ system, tools, messages }: ModelRequest): number {
  const texts = messages.flatMap((message) => [
    message.text,
    ...(message.kind === "answer" ? message.calls.map((call) => call.arguments) : []),
  ]);
  return [system, JSON.stringify(tools), ...texts].reduce((sum, text) => sum + estimateTokens(text), 0);
}

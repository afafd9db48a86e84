import { parseJson } from "@farhand/protocol";
import { z } from "zod";
import type { Exchange } from "./exchange.ts";
import type { Draft, Tokens } from "./wire.ts";

const Text = z.string().nullish();
const Count = z.number().nullish();

const Fragment = z.object({
  index: Count,
  id: Text,
  function: z.object({ name: Text, arguments: z.union([z.string(), z.looseObject({})]).nullish() }).nullish(),
  extra_content: z.unknown().optional(),
});

const Detail = z.looseObject({ type: Text, index: Count, text: Text, summary: Text, signature: Text });
type Detail = z.infer<typeof Detail>;

const Delta = z.object({
  content: z.union([z.string(), z.array(z.object({ text: Text }))]).nullish(),
  refusal: Text,
  reasoning: Text,
  reasoning_content: Text,
  reasoning_details: z.array(Detail).nullish(),
  extra_content: z.unknown().optional(),
  tool_calls: z.array(Fragment).nullish(),
});

const ChatUsage = z.object({
  prompt_tokens: Count,
  completion_tokens: Count,
  total_tokens: Count,
  prompt_cache_hit_tokens: Count,
  prompt_tokens_details: z.object({ cached_tokens: Count, cache_write_tokens: Count }).nullish(),
  cost: Count.catch(undefined),
});

/** What "OpenAI-compatible" servers send, which is both more and less than the SDK's types say. */
const Chunk = z.object({
  system_fingerprint: Text,
  choices: z.array(z.object({ delta: Delta.nullish(), message: Delta.nullish(), finish_reason: Text })).nullish(),
  usage: ChatUsage.nullish(),
});

/** Fields of the assistant message, and `extras`: each call's `extra_content`. */
export interface ChatOpaque {
  reasoning?: string;
  reasoning_content?: string;
  reasoning_details?: Detail[];
  extra_content?: unknown;
  extras?: unknown[];
}

interface Call {
  index?: number;
  id?: string;
  name: string;
  arguments: string;
  extra?: unknown;
}

/** Any other reason counts as a whole answer: Gemini says `stop` after calls, and others invent their own. */
const ENDS: Record<string, Draft["end"]> = {
  length: "length",
  max_tokens: "length",
  model_length: "full",
  content_filter: "refused",
  error: "failed",
  abort: "failed",
  insufficient_system_resource: "failed",
};

export async function readChat(stream: AsyncIterable<unknown>, exchange: Exchange): Promise<Draft> {
  const calls: Call[] = [];
  const opaque: ChatOpaque = {};
  const draft: Draft = { text: "", calls, end: "cut" };
  for await (const raw of stream) {
    const { choices, usage, system_fingerprint } = Chunk.parse(raw);
    if (usage) draft.tokens = tokensOf(usage);
    if (system_fingerprint === "fp_ollama") draft.fromOllama = true;
    const choice = choices?.[0];
    if (choice?.finish_reason && (draft.end === "cut" || draft.end === "done")) {
      draft.end = ENDS[choice.finish_reason.toLowerCase()] ?? "done";
    }
    const delta = choice?.delta ?? choice?.message;
    if (!delta) continue;
    const { content, refusal } = delta;
    draft.text += (Array.isArray(content) ? content.map(({ text }) => text).join("") : content) || refusal || "";
    addReasoning(opaque, delta);
    for (const fragment of delta.tool_calls ?? []) addFragment(calls, fragment);
  }
  if (draft.end === "cut" && exchange.closed) draft.end = "done";
  // OpenRouter sends the same reasoning in both, and wants the details.
  if (opaque.reasoning_details) delete opaque.reasoning;
  if (calls.some(({ extra }) => extra)) opaque.extras = calls.map(({ extra }) => extra ?? null);
  return Object.keys(opaque).length > 0 ? { ...draft, opaque } : draft;
}

function addFragment(calls: Call[], { index, id, function: part, extra_content }: z.infer<typeof Fragment>): void {
  const name = part?.name ?? "";
  const args =
    typeof part?.arguments === "string" ? part.arguments : (JSON.stringify(part?.arguments ?? undefined) ?? "");
  const candidates = typeof index === "number" ? calls.filter((call) => call.index === index) : calls;
  let call = candidates.findLast((call) => id && call.id === id) ?? candidates.at(-1);
  // Indexes and ids may each be missing or repeated, so a call also starts where a name follows finished arguments.
  const another =
    call?.name && name && ((id && call.id && id !== call.id) || (args.startsWith("{") && parseJson(call.arguments)));
  if (!call && !name && !id) call = calls.at(-1);
  if (!call || another) {
    call = { index: index ?? undefined, name: "", arguments: "" };
    calls.push(call);
  }
  call.id ||= id || undefined;
  call.name ||= name;
  call.arguments += args;
  call.extra ??= extra_content;
}

function addReasoning(opaque: ChatOpaque, delta: z.infer<typeof Delta>): void {
  for (const field of ["reasoning", "reasoning_content"] as const) {
    if (typeof delta[field] === "string") opaque[field] = (opaque[field] ?? "") + delta[field];
  }
  if (delta.extra_content) opaque.extra_content = delta.extra_content;
  for (const detail of delta.reasoning_details ?? []) {
    opaque.reasoning_details ??= [];
    const last = opaque.reasoning_details.at(-1);
    const field = detail.type === "reasoning.text" ? "text" : detail.type === "reasoning.summary" ? "summary" : null;
    // Text comes in pieces and its signature closes it. Encrypted details come whole.
    if (field && last && last.type === detail.type && last.index === detail.index && !last.signature) {
      Object.assign(last, detail, { [field]: (last[field] ?? "") + (detail[field] ?? "") });
    } else opaque.reasoning_details.push(detail);
  }
}

function tokensOf(usage: z.infer<typeof ChatUsage>): Partial<Tokens> {
  const input = usage.prompt_tokens ?? 0;
  return {
    input,
    cacheRead: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
    cacheWrite: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
    // Gemini counts its thinking only in the total.
    output: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - input),
    billed: usage.cost ?? undefined,
  };
}

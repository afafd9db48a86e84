import Anthropic from "@anthropic-ai/sdk";
import type { Exchange } from "./exchange.ts";
import type { Image } from "./model.ts";
import type { Target } from "./target.ts";
import type { Draft, Prompt, Turn } from "./wire.ts";

type Block = Anthropic.ContentBlockParam;
type Said = Anthropic.TextBlockParam | Anthropic.ThinkingBlockParam | Anthropic.RedactedThinkingBlockParam;

/** An answer's blocks in their order, which must be kept. A call is only a place: the log already holds it. */
type Layout = (Said | { type: "tool_use" })[];

const CACHE_MARK = { cache_control: { type: "ephemeral" } } as const;
/** The API requires a limit, and counts thinking in it. */
const OUTPUT_LIMIT = 32_000;

const ENDS: Record<string, Draft["end"]> = {
  max_tokens: "length",
  model_context_window_exceeded: "full",
  refusal: "refused",
  schema_enforcement_failed: "failed",
};

function client({ baseUrl, apiKey }: Target, { fetch }: Exchange): Anthropic {
  return new Anthropic({
    baseURL: baseUrl,
    // Given no key, the SDK would look for the machine's own credentials.
    apiKey: apiKey ?? "none",
    ...(!apiKey && { defaultHeaders: { Authorization: null } }),
    authToken: null,
    maxRetries: 0,
    streamIdleTimeout: null,
    logLevel: "off",
    fetch,
  });
}

export async function listModels(target: Target, exchange: Exchange): Promise<string[]> {
  const { data } = await client(target, exchange).models.list({}, { signal: exchange.signal });
  return data.map(({ id }) => id);
}

export async function send(target: Target, prompt: Prompt, exchange: Exchange): Promise<Draft> {
  const { model, system, tools, turns, quirks } = prompt;
  const stream = await client(target, exchange).messages.create(
    {
      model,
      max_tokens: quirks.outputLimit ?? OUTPUT_LIMIT,
      // Tools come before the system prompt, so this mark shares both between Sessions.
      ...(system.trim() && { system: [{ type: "text", text: system, ...CACHE_MARK }] }),
      ...(tools.length > 0 && {
        tools: tools.map(({ name, description, parameters }) => ({
          name,
          description,
          input_schema: { type: "object", ...parameters },
        })),
      }),
      messages: toMessages(turns),
      stream: true,
    },
    { signal: exchange.signal },
  );
  return read(stream);
}

function toMessages(turns: Turn[]): Anthropic.MessageParam[] {
  const messages: { role: "user" | "assistant"; content: Block[] }[] = [];
  for (const turn of turns) {
    const role = turn.kind === "answer" ? "assistant" : "user";
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(...toBlocks(turn));
    else messages.push({ role, content: toBlocks(turn) });
  }
  // The last mark writes the cache. The one before reads what the previous step wrote, which the API
  // would find by itself only within twenty blocks.
  for (const { content } of messages.filter(({ role }) => role === "user").slice(-2)) {
    Object.assign(content.at(-1) ?? {}, CACHE_MARK);
  }
  return messages;
}

function toBlocks(turn: Turn): Block[] {
  const text = { type: "text", text: turn.text } as const;
  if (turn.kind === "input") return [text, ...turn.images.map(toImage)];
  if (turn.kind === "result") {
    const content = [text, ...turn.images.map(toImage)];
    return [{ type: "tool_result", tool_use_id: turn.call, content, ...(turn.isError && { is_error: true }) }];
  }
  const calls = turn.calls.map(({ id, name, input }): Block => ({ type: "tool_use", id, name, input }));
  const layout = (turn.opaque as Layout | undefined) ?? [text];
  const blocks = layout.flatMap((block) => (block.type === "tool_use" ? calls.splice(0, 1) : [block]));
  return [...blocks.filter((block) => block.type !== "text" || block.text.trim() !== ""), ...calls];
}

function toImage({ mediaType, data }: Image): Anthropic.ImageBlockParam {
  const media_type = mediaType as Anthropic.Base64ImageSource["media_type"];
  return { type: "image", source: { type: "base64", media_type, data } };
}

async function read(stream: AsyncIterable<Anthropic.RawMessageStreamEvent>): Promise<Draft> {
  const blocks = new Map<number, Anthropic.ContentBlock>();
  const json = new Map<number, string>();
  const counts: Record<string, number> = {};
  let end: Draft["end"] = "cut";
  const count = (usage: object = {}): void => {
    for (const [name, value] of Object.entries(usage)) if (typeof value === "number") counts[name] = value;
  };
  for await (const event of stream) {
    if (event.type === "message_start") count(event.message.usage);
    else if (event.type === "content_block_start") blocks.set(event.index, event.content_block);
    else if (event.type === "content_block_delta") {
      const { index, delta } = event;
      if (delta.type === "input_json_delta") json.set(index, (json.get(index) ?? "") + delta.partial_json);
      else extend(blocks.get(index), delta);
    } else if (event.type === "message_delta") {
      count(event.usage);
      if (event.delta.stop_reason) end = ENDS[event.delta.stop_reason] ?? "done";
    } else if (event.type === "message_stop" && end === "cut") end = "done";
  }

  const layout = [...blocks.values()].flatMap((block): Layout => {
    if (block.type === "tool_use") return [{ type: block.type }];
    if (block.type === "text") return [{ type: block.type, text: block.text }];
    return block.type === "thinking" || block.type === "redacted_thinking" ? [block] : [];
  });
  const { input_tokens = 0, cache_read_input_tokens = 0, cache_creation_input_tokens = 0, output_tokens } = counts;
  return {
    text: layout.map((block) => (block.type === "text" ? block.text : "")).join(""),
    calls: [...blocks].flatMap(([index, block]) =>
      block.type === "tool_use"
        ? [{ id: block.id, name: block.name, arguments: json.get(index) || JSON.stringify(block.input ?? {}) }]
        : [],
    ),
    opaque: layout.some(({ type }) => type.endsWith("thinking")) ? layout : undefined,
    end,
    tokens: {
      // Unlike the others, Anthropic leaves cached tokens out of its input count.
      input: input_tokens + cache_read_input_tokens + cache_creation_input_tokens,
      cacheRead: cache_read_input_tokens,
      cacheWrite: cache_creation_input_tokens,
      output: output_tokens,
    },
  };
}

function extend(block: Anthropic.ContentBlock | undefined, delta: Anthropic.RawContentBlockDelta): void {
  if (block?.type === "text" && delta.type === "text_delta") block.text += delta.text;
  if (block?.type === "thinking" && delta.type === "thinking_delta") block.thinking += delta.thinking;
  if (block?.type === "thinking" && delta.type === "signature_delta") block.signature = delta.signature;
}

import { createHash } from "node:crypto";
import type { OpenAI } from "openai";
import type { Exchange } from "./exchange.ts";
import { ProviderError } from "./faults.ts";
import { dataUrl } from "./history.ts";
import type { Image } from "./model.ts";
import { openAiClient } from "./openai.ts";
import type { Target } from "./target.ts";
import type { Draft, Prompt, Turn, TurnCall } from "./wire.ts";

export { listModels } from "./openai.ts";

type InputItem = OpenAI.Responses.ResponseInputItem;
type OutputItem = OpenAI.Responses.ResponseOutputItem;

/** An answer's items in their order, which must be kept. A call is only a place: the log already holds it. */
type Layout = (
  | OpenAI.Responses.ResponseReasoningItem
  | OpenAI.Responses.ResponseOutputMessage
  | { type: "function_call"; id?: string }
)[];

export async function send(target: Target, prompt: Prompt, exchange: Exchange): Promise<Draft> {
  const { model, system, tools, turns, cacheKey, quirks } = prompt;
  const stream = await openAiClient(target, exchange).responses.create(
    {
      model,
      instructions: system || undefined,
      input: turns.flatMap(toItems),
      // Strict is the default here, and would make every optional argument required.
      tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })),
      // The log is the only state, so the reasoning travels with it.
      store: false,
      ...(!quirks.noEncryptedReasoning && { include: ["reasoning.encrypted_content"] }),
      prompt_cache_key: createHash("sha256").update(cacheKey).digest("hex"),
      max_output_tokens: quirks.outputLimit,
      stream: true,
    },
    { signal: exchange.signal },
  );
  const items: OutputItem[] = [];
  let draft: Draft = { text: "", calls: [], end: "cut" };
  for await (const event of stream) {
    if (event.type === "response.output_item.done") items.push(event.item);
    if (event.type === "error") throw new ProviderError(target, { status: 200, body: event });
    if (event.type === "response.failed") throw new ProviderError(target, { status: 200, body: event.response.error });
    if (event.type === "response.completed" || event.type === "response.incomplete") {
      draft = toDraft(event.response, items.length > 0 ? items : event.response.output);
    }
  }
  return draft;
}

function toDraft({ status, incomplete_details, usage }: OpenAI.Responses.Response, items: OutputItem[]): Draft {
  const layout = items.flatMap((item): Layout => {
    if (item.type === "function_call") return [{ type: item.type, id: item.id }];
    return item.type === "message" || (item.type === "reasoning" && item.encrypted_content) ? [item] : [];
  });
  const texts = items.flatMap((item) => (item.type === "message" ? item.content : []));
  const worthKeeping = layout.some((item) => item.type === "reasoning" || (item.type === "message" && item.phase));
  const details: { cached_tokens?: number; cache_write_tokens?: number } | undefined = usage?.input_tokens_details;
  return {
    text: texts.map((part) => (part.type === "refusal" ? part.refusal : part.text)).join("\n\n"),
    calls: items
      .filter((item) => item.type === "function_call")
      .map(({ call_id, name, arguments: args }) => ({ id: call_id, name, arguments: args })),
    opaque: worthKeeping ? layout : undefined,
    end: status !== "incomplete" ? "done" : incomplete_details?.reason === "content_filter" ? "refused" : "length",
    tokens: {
      input: usage?.input_tokens,
      cacheRead: details?.cached_tokens,
      cacheWrite: details?.cache_write_tokens,
      output: usage?.output_tokens,
    },
  };
}

function toItems(turn: Turn): InputItem[] {
  if (turn.kind === "input") return [{ role: "user", content: content(turn) }];
  if (turn.kind === "result") return [{ type: "function_call_output", call_id: turn.call, output: content(turn) }];
  const calls = turn.calls.map(toCall);
  if (!turn.opaque) return turn.text ? [{ role: "assistant", content: turn.text }, ...calls] : calls;
  const items = (turn.opaque as Layout).flatMap((item): InputItem[] =>
    item.type === "function_call" ? calls.splice(0, 1).map((call) => ({ ...call, id: item.id })) : [item],
  );
  return [...items, ...calls];
}

function toCall({ id, name, arguments: args }: TurnCall): OpenAI.Responses.ResponseFunctionToolCall {
  return { type: "function_call", call_id: id, name, arguments: args };
}

type Part = OpenAI.Responses.ResponseInputText | OpenAI.Responses.ResponseInputImage;

function content({ text, images }: { text: string; images: Image[] }): string | Part[] {
  const parts = images.map((image): Part => ({ type: "input_image", image_url: dataUrl(image), detail: "auto" }));
  return parts.length === 0 ? text : [{ type: "input_text", text }, ...parts];
}

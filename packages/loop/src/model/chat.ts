import type { OpenAI } from "openai";
import { type ChatOpaque, readChat } from "./chat-stream.ts";
import type { Exchange } from "./exchange.ts";
import { dataUrl } from "./history.ts";
import type { Image } from "./model.ts";
import { openAiClient } from "./openai.ts";
import type { Target } from "./target.ts";
import type { Draft, Prompt, Quirks, Turn } from "./wire.ts";

export { listModels } from "./openai.ts";

type ChatMessage = OpenAI.ChatCompletionMessageParam;

/** What Google says to send for a call that Gemini did not make. */
const FOREIGN_CALL = { google: { thought_signature: "skip_thought_signature_validator" } };

export async function send(target: Target, prompt: Prompt, exchange: Exchange): Promise<Draft> {
  const { model, tools, quirks } = prompt;
  const messages = toMessages(prompt);
  // Claude caches nothing unless it is told where.
  if (target.host === "openrouter.ai" && model.startsWith("anthropic/")) markForCache(messages);
  const stream = await openAiClient(target, exchange).chat.completions.create(
    {
      model,
      messages,
      ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: { ...tool } })) }),
      [quirks.completionTokens ? "max_completion_tokens" : "max_tokens"]: quirks.outputLimit,
      stream: true,
      ...(!quirks.noStreamOptions && { stream_options: { include_usage: true } }),
    },
    { signal: exchange.signal },
  );
  return readChat(stream, exchange);
}

function toMessages({ system, turns, quirks }: Prompt): ChatMessage[] {
  const messages: ChatMessage[] = system ? [{ role: "system", content: system }] : [];
  let resultImages: Image[] = [];
  for (const [index, turn] of turns.entries()) {
    if (turn.kind === "input") messages.push(userMessage(turn.text, turn.images));
    else if (turn.kind === "answer") messages.push(assistantMessage(turn, quirks));
    else {
      messages.push({ role: "tool", tool_call_id: turn.call, content: turn.text });
      // A tool message holds only text, and nothing may come between the results of one answer.
      resultImages.push(...turn.images);
      if (resultImages.length === 0 || turns[index + 1]?.kind === "result") continue;
      messages.push(userMessage("Images from the tool results above:", resultImages));
      resultImages = [];
    }
  }
  return messages;
}

function userMessage(text: string, images: Image[]): ChatMessage {
  const parts = images.map((image) => ({ type: "image_url" as const, image_url: { url: dataUrl(image) } }));
  return { role: "user", content: parts.length === 0 ? text : [{ type: "text", text }, ...parts] };
}

function assistantMessage({ text, calls, opaque }: Extract<Turn, { kind: "answer" }>, quirks: Quirks): ChatMessage {
  const { extras = [], ...fields } = (opaque ?? {}) as ChatOpaque;
  const toolCalls = calls.map(({ id, name, arguments: args }, index) => ({
    id,
    type: "function" as const,
    function: { name, arguments: args },
    extra_content: extras[index] ?? (quirks.alwaysSignature && index === 0 ? FOREIGN_CALL : undefined),
  }));
  return {
    role: "assistant",
    content: text || null,
    ...(quirks.alwaysReasoning && { reasoning_content: "" }),
    ...fields,
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
  };
}

function markForCache(messages: ChatMessage[]): void {
  for (const message of [messages[0], messages.at(-1)]) {
    if (typeof message?.content !== "string") continue;
    const part = { type: "text" as const, text: message.content, cache_control: { type: "ephemeral" } };
    message.content = [part];
  }
}

import { z } from "zod";
import {
  contentOf,
  type Format,
  fragments,
  ImageUrl,
  openAiError,
  Rejection,
  Schema,
  type Thinking,
  ToolName,
} from "./format.ts";
import type { SeenMessage } from "./script.ts";

const TextPart = z.object({ type: z.literal("text"), text: z.string() });
const ImagePart = z.object({ type: z.literal("image_url"), image_url: z.object({ url: ImageUrl }) });
const Text = z.union([z.string(), z.array(TextPart)]);

const Assistant = z.strictObject({
  role: z.literal("assistant"),
  content: Text.nullish(),
  reasoning_content: z.string().optional(),
  reasoning_details: z.array(z.object({ text: z.string(), signature: z.literal("signed") })).optional(),
  tool_calls: z
    .array(
      z.strictObject({
        id: z.string().min(1).max(64),
        type: z.literal("function"),
        function: z.object({ name: ToolName, arguments: z.string() }),
        extra_content: z.object({ google: z.object({ thought_signature: z.string() }) }).optional(),
      }),
    )
    .min(1)
    .optional(),
});

const Body = z.strictObject({
  model: z.string(),
  messages: z.array(
    z.discriminatedUnion("role", [
      z.strictObject({ role: z.literal("system"), content: Text }),
      z.strictObject({ role: z.literal("user"), content: z.union([z.string(), z.array(TextPart.or(ImagePart))]) }),
      z.strictObject({ role: z.literal("tool"), tool_call_id: z.string(), content: Text }),
      Assistant,
    ]),
  ),
  tools: z
    .array(
      z.object({
        type: z.literal("function"),
        function: z.strictObject({ name: ToolName, description: z.string().optional(), parameters: Schema }),
      }),
    )
    .min(1)
    .optional(),
  max_tokens: z.int().optional(),
  max_completion_tokens: z.int().optional(),
  stream: z.literal(true),
  stream_options: z.object({ include_usage: z.boolean() }).optional(),
});

function readAssistant(message: z.infer<typeof Assistant>, hasTools: boolean, thinking?: Thinking): SeenMessage {
  const calls = message.tool_calls ?? [];
  const given = {
    deepseek: message.reasoning_content,
    gemini: calls[0]?.extra_content?.google.thought_signature,
    openrouter: message.reasoning_details?.map(({ text }) => text).join("|"),
  };
  if (Object.entries(given).some(([style, value]) => style !== thinking && value !== undefined)) {
    throw new Rejection("An assistant message has a property that is unsupported.");
  }
  if (thinking === "deepseek" && hasTools && given.deepseek === undefined) {
    throw new Rejection("The `reasoning_content` in the thinking mode must be passed back to the API.");
  }
  if (thinking === "gemini" && calls.length > 0 && !given.gemini) {
    throw new Rejection("Function call is missing a thought_signature in functionCall parts.");
  }
  const reasoning = thinking && given[thinking];
  return {
    role: "assistant",
    ...contentOf(message.content ?? ""),
    calls: calls.map(({ id, function: part }) => ({ id, ...part })),
    reasoning: reasoning === "skip_thought_signature_validator" ? undefined : reasoning || undefined,
  };
}

function reasoningDeltas(reasoning: string, thinking?: Thinking): object[] {
  if (thinking === "deepseek") return fragments(reasoning).map((piece) => ({ reasoning_content: piece }));
  if (thinking !== "openrouter") return [];
  const detail = { type: "reasoning.text", index: 0 };
  return [
    ...fragments(reasoning).map((text) => ({ reasoning: text, reasoning_details: [{ ...detail, text }] })),
    { reasoning_details: [{ ...detail, signature: "signed" }] },
  ];
}

export const chat: Format = {
  parse(raw, thinking) {
    const { model, messages, tools = [], stream_options } = Body.parse(raw);
    const system = messages[0]?.role === "system" ? messages.shift()?.content : "";
    return {
      model,
      system: contentOf(system ?? "").text,
      tools: tools.map((tool) => tool.function),
      messages: messages.map((message): SeenMessage => {
        if (message.role === "system") throw new Rejection("A system message must be at the beginning.");
        if (message.role === "assistant") return readAssistant(message, tools.length > 0, thinking);
        const callId = message.role === "tool" ? message.tool_call_id : undefined;
        return { role: message.role, ...contentOf(message.content), calls: [], callId };
      }),
      wantsUsage: stream_options?.include_usage ?? false,
      wantsReasoning: true,
    };
  },

  stream({ model, text, calls, reasoning = "", finish, usage }, thinking) {
    const head = { id: "chatcmpl-scripted", object: "chat.completion.chunk", created: 0, model };
    const chunk = (delta: object, finish_reason: string | null = null): Record<string, unknown> => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const isGemini = thinking === "gemini";
    const callFragments = calls.flatMap(({ id, name, arguments: args }, index): object[] => {
      if (isGemini) {
        const signature = index === 0 ? [{ extra_content: { google: { thought_signature: reasoning } } }] : [];
        return [{ id, type: "function", function: { name, arguments: args } }, ...signature];
      }
      const rest = fragments(args).map((piece) => ({ index, function: { arguments: piece } }));
      return [{ index, id, type: "function", function: { name, arguments: "" } }, ...rest];
    });
    const deltas = [
      { role: "assistant", content: "" },
      ...reasoningDeltas(reasoning, thinking),
      ...fragments(text).map((content) => ({ content })),
      ...callFragments.map((fragment) => ({ tool_calls: [fragment] })),
    ];
    const counts = usage && {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      prompt_tokens_details: { cached_tokens: usage.cacheRead },
    };
    const usual = calls.length > 0 && !isGemini ? "tool_calls" : "stop";
    return {
      body: deltas.map((delta) => chunk(delta)),
      ending: [
        chunk({}, finish === undefined ? usual : finish),
        ...(counts ? [{ ...head, choices: [], usage: counts }] : []),
        "[DONE]",
      ],
    };
  },

  streamError: (message) => ({ error: { message, type: "server_error" } }),
  errorBody: openAiError,
  overflow: (tokens, window) =>
    new Rejection(
      `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens.`,
      "context_length_exceeded",
    ),
};

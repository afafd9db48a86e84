import { z } from "zod";
import { contentOf, type Format, fragments, Rejection, Schema, type StreamEvent, ToolName } from "./format.ts";
import type { SeenMessage } from "./script.ts";

const mark = { cache_control: z.object({ type: z.literal("ephemeral") }).optional() };
const CallId = z.string().regex(/^[\w-]+$/);
const Text = z.strictObject({ type: z.literal("text"), text: z.string().regex(/\S/), ...mark });
const Image = z.strictObject({
  type: z.literal("image"),
  source: z.object({
    type: z.literal("base64"),
    media_type: z.enum(["image/png", "image/jpeg", "image/gif", "image/webp"]),
    data: z.string(),
  }),
  ...mark,
});
const Result = z.strictObject({
  type: z.literal("tool_result"),
  tool_use_id: CallId,
  content: z.union([z.string(), z.array(Text.or(Image))]),
  is_error: z.boolean().optional(),
  ...mark,
});
const Use = z.strictObject({ type: z.literal("tool_use"), id: CallId, name: ToolName, input: z.looseObject({}) });
const Thought = z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() });

const User = z.object({ role: z.literal("user"), content: z.array(z.union([Text, Image, Result])).min(1) });
const Assistant = z.object({ role: z.literal("assistant"), content: z.array(z.union([Text, Use, Thought])).min(1) });

const Body = z.strictObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  system: z.array(Text).optional(),
  messages: z.array(z.discriminatedUnion("role", [User, Assistant])),
  tools: z
    .array(z.strictObject({ name: ToolName, description: z.string().optional(), input_schema: Schema }))
    .optional(),
  stream: z.literal(true),
});

function readUser({ content }: z.infer<typeof User>): SeenMessage[] {
  const messages: SeenMessage[] = [];
  for (const block of content) {
    const [last, marked] = [messages.at(-1), block.cache_control !== undefined];
    if (block.type === "tool_result") {
      messages.push({ role: "tool", ...contentOf(block.content), calls: [], callId: block.tool_use_id, marked });
    } else if (block.type === "image" && last?.role === "user") {
      Object.assign(last, { images: last.images + 1, marked });
    } else messages.push({ role: "user", ...contentOf([block]), calls: [], marked });
  }
  return messages;
}

function readAssistant({ content }: z.infer<typeof Assistant>): SeenMessage {
  const [first] = content;
  return {
    role: "assistant",
    ...contentOf(content.filter((block) => block.type === "text")),
    calls: content
      .filter((block) => block.type === "tool_use")
      .map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input) })),
    reasoning: first?.type === "thinking" ? `${first.thinking}${first.signature}` : undefined,
  };
}

const STOP_REASONS: Record<string, string> = { length: "max_tokens", content_filter: "refusal" };

export const anthropic: Format = {
  parse(raw) {
    const { model, system = [], messages, tools = [] } = Body.parse(raw);
    const seen = messages.flatMap((message) => (message.role === "user" ? readUser(message) : readAssistant(message)));
    const systemMarks = system.filter((block) => block.cache_control).length;
    if (systemMarks + seen.filter(({ marked }) => marked).length > 4) {
      throw new Rejection("A maximum of 4 blocks with cache_control may be provided.");
    }
    return {
      model,
      system: contentOf(system).text,
      systemMarked: systemMarks > 0,
      tools: tools.map(({ input_schema, ...tool }) => ({ ...tool, parameters: input_schema })),
      messages: seen,
      wantsUsage: true,
      wantsReasoning: true,
    };
  },

  stream({ model, text, calls, reasoning, finish, usage }) {
    const counts = usage && {
      input_tokens: usage.input - usage.cacheRead - usage.cacheWrite,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
      output_tokens: 1,
    };
    const message = { id: "msg_scripted", type: "message", role: "assistant", model, content: [], usage: counts };
    const body: StreamEvent[] = [{ type: "message_start", message }, { type: "ping" }];
    let index = 0;
    const add = (content_block: object, deltas: object[]): void => {
      body.push(
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      );
      index++;
    };
    if (reasoning) {
      // Half is sent as thought and half as its signature, so both have to come back.
      const half = reasoning.length >> 1;
      add({ type: "thinking", thinking: "", signature: "" }, [
        ...fragments(reasoning.slice(0, half)).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: reasoning.slice(half) },
      ]);
    }
    if (text)
      add(
        { type: "text", text: "" },
        fragments(text).map((piece) => ({ type: "text_delta", text: piece })),
      );
    for (const { id, name, arguments: args } of calls) {
      const deltas = fragments(args).map((partial_json) => ({ type: "input_json_delta", partial_json }));
      add({ type: "tool_use", id, name, input: {} }, deltas);
    }
    const usual = calls.length > 0 ? "tool_use" : "end_turn";
    const stop_reason = finish === undefined ? usual : (STOP_REASONS[finish ?? ""] ?? finish);
    const delta = { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage?.output } };
    return { body, ending: [delta, { type: "message_stop" }] };
  },

  streamError: (message) => ({ type: "error", error: { type: "api_error", message } }),
  errorBody: (message) => ({ type: "error", error: { type: "invalid_request_error", message } }),
  overflow: (tokens, window) => new Rejection(`prompt is too long: ${tokens} tokens > ${window} maximum`),
};

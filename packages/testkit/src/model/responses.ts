import { randomUUID } from "node:crypto";
import { z } from "zod";
import {
  contentOf,
  type Format,
  fragments,
  ImageUrl,
  openAiError,
  Rejection,
  Schema,
  type StreamEvent,
  ToolName,
} from "./format.ts";
import type { SeenMessage } from "./script.ts";

const CallId = z.string().min(1).max(64);
const Input = z.union([
  z.string(),
  z.array(
    z.union([
      z.object({ type: z.literal("input_text"), text: z.string() }),
      z.object({ type: z.literal("input_image"), image_url: ImageUrl }),
    ]),
  ),
]);
const Output = z.union([z.string(), z.array(z.object({ type: z.literal("output_text"), text: z.string() }))]);
const MessageType = z.literal("message").default("message");

const Item = z.union([
  z.object({ type: MessageType, role: z.literal("user"), content: Input }),
  z.object({ type: MessageType, role: z.literal("assistant"), content: Output }),
  // With nothing stored, an id alone would point to nothing.
  z.object({ type: z.literal("reasoning"), summary: z.array(z.unknown()), encrypted_content: z.string() }),
  z.object({ type: z.literal("function_call"), call_id: CallId, name: ToolName, arguments: z.string() }),
  z.object({ type: z.literal("function_call_output"), call_id: CallId, output: Input }),
]);

const Body = z.strictObject({
  model: z.string(),
  instructions: z.string().optional(),
  input: z.array(Item),
  tools: z
    .array(
      z.object({
        type: z.literal("function"),
        name: ToolName,
        description: z.string().optional(),
        parameters: Schema,
        strict: z.literal(false),
      }),
    )
    .optional(),
  store: z.literal(false),
  include: z.array(z.literal("reasoning.encrypted_content")).optional(),
  prompt_cache_key: z.string().max(64).optional(),
  max_output_tokens: z.int().min(16).optional(),
  stream: z.literal(true),
});

function readItems(items: z.infer<typeof Item>[]): SeenMessage[] {
  const messages: SeenMessage[] = [];
  for (const item of items) {
    if (item.type === "function_call_output") {
      messages.push({ role: "tool", ...contentOf(item.output), calls: [], callId: item.call_id });
    } else if (item.type === "message" && item.role === "user") {
      messages.push({ role: "user", ...contentOf(item.content), calls: [] });
    } else {
      let answer = messages.at(-1);
      if (answer?.role !== "assistant") {
        answer = { role: "assistant", text: "", calls: [], images: 0 };
        messages.push(answer);
      } else if (item.type === "reasoning") throw new Rejection("A reasoning item must come before its answer.");
      if (item.type === "reasoning") answer.reasoning = item.encrypted_content;
      else if (item.type === "message") answer.text += contentOf(item.content).text;
      else answer.calls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
    }
  }
  return messages;
}

export const responses: Format = {
  parse(raw) {
    const { model, instructions = "", input, tools = [], include = [] } = Body.parse(raw);
    const wantsReasoning = include.length > 0;
    return { model, system: instructions, tools, messages: readItems(input), wantsUsage: true, wantsReasoning };
  },

  stream({ model, text, calls, reasoning, finish, usage }) {
    const response = { id: `resp_${randomUUID()}`, object: "response", model };
    const body: StreamEvent[] = [{ type: "response.created", response: { ...response, status: "in_progress" } }];
    const output: object[] = [];
    const add = (type: string, start: object, whole: object, deltaType = "", content = ""): void => {
      const [id, output_index] = [randomUUID(), output.length];
      const item = { id, type, ...start, ...whole };
      output.push(item);
      body.push(
        { type: "response.output_item.added", output_index, item: { id, type, ...start } },
        ...fragments(content).map((delta) => ({
          type: `response.${deltaType}.delta`,
          output_index,
          item_id: id,
          delta,
        })),
        { type: "response.output_item.done", output_index, item },
      );
    };
    if (reasoning) add("reasoning", { summary: [] }, { encrypted_content: reasoning });
    if (text) {
      const content = [{ type: "output_text", text, annotations: [] }];
      add("message", { role: "assistant", content: [] }, { content, status: "completed" }, "output_text", text);
    }
    for (const { id, name, arguments: args } of calls) {
      add("function_call", { call_id: id, name, arguments: "" }, { arguments: args }, "function_call_arguments", args);
    }
    const reason = finish === "length" ? "max_output_tokens" : finish === "content_filter" ? finish : undefined;
    const status = reason ? "incomplete" : "completed";
    const counts = usage && {
      input_tokens: usage.input,
      input_tokens_details: { cached_tokens: usage.cacheRead },
      output_tokens: usage.output,
    };
    const whole = { ...response, status, output, incomplete_details: reason ? { reason } : null, usage: counts };
    return { body, ending: [{ type: `response.${status}`, response: whole }] };
  },

  streamError: (message) => ({
    type: "response.failed",
    response: { status: "failed", error: { code: "server_error", message } },
  }),
  errorBody: openAiError,
  overflow: () => new Rejection("Your input exceeds the context window of this model.", "context_length_exceeded"),
};

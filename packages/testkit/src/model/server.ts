import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelFormat } from "@farhand/protocol";
import { z } from "zod";
import { anthropic } from "./anthropic.ts";
import { chat } from "./chat.ts";
import { checkConversation, checkTools, parseBody } from "./checks.ts";
import { type Answer, type Format, type Parsed, Rejection, type StreamEvent, type Thinking } from "./format.ts";
import { countTokens, Meter } from "./meter.ts";
import { responses } from "./responses.ts";
import { agentOf, type ReplyPart, type Script, type ScriptRequest } from "./script.ts";
import { Thoughts } from "./thoughts.ts";

/** Read at each request, so a test can change them as it goes. */
export interface ScriptedModelOptions {
  /** Default: any key, or none. */
  apiKey?: string;
  /** Default: no limit. */
  window?: number;
  /** Sends reasoning with each answer, and rejects a history without it. */
  thinking?: Thinking;
  /** Default: true. */
  images?: boolean;
  /** Default: it lists `scripted`, and answers to any name. */
  models?: string[];
  port?: number;
  /** Default: 127.0.0.1. */
  host?: string;
}

export interface ScriptedModel {
  /** For `OPENAI_BASE_URL` or `ANTHROPIC_BASE_URL`. */
  url: string;
  /** Those that reached the script, oldest first. */
  requests: ScriptRequest[];
  /** Why each of the others was rejected, and what the script threw. */
  rejections: string[];
  options: ScriptedModelOptions;
  close(): Promise<void>;
}

const FORMATS: Record<ModelFormat, Format> = { chat, responses, anthropic };
const ROUTES: Record<string, ModelFormat> = {
  "POST /v1/chat/completions": "chat",
  "POST /v1/responses": "responses",
  "POST /v1/messages": "anthropic",
};

/** A model server in all three formats, whose answers come from `script`. */
export async function startModel(script: Script, options: ScriptedModelOptions = {}): Promise<ScriptedModel> {
  const requests: ScriptRequest[] = [];
  const rejections: string[] = [];
  const [meter, thoughts] = [new Meter(), new Thoughts()];

  async function complete(name: ModelFormat, body: unknown, response: ServerResponse): Promise<void> {
    const format = FORMATS[name];
    const { window = Infinity, thinking, images = true, models } = options;
    const parsed = format.parse(body, thinking);
    const { model, tools, messages } = parsed;
    if (models && !models.includes(model)) throw new Rejection(`No model ${model}.`, "model_not_found", 404);
    if (!images && messages.some((message) => message.images)) throw new Rejection("Unknown variant `image_url`.");
    checkTools(tools);
    checkConversation(messages);
    thoughts.check(messages);
    const { keep, ...counts } = meter.measure(parsed, name === "anthropic");
    if (counts.input > window) throw format.overflow(counts.input, window);
    keep();

    const request = describe(parsed, name, counts.input, counts.cacheRead);
    requests.push(request);
    const parts = [await script(request)].flat();
    const reply: ReplyPart = Object.assign({}, ...parts);
    if (reply.http) return refuse(format, reply.http, response);

    const text = parts.flatMap((part) => part.text ?? []).join("\n");
    const calls = parts
      .flatMap((part) => part.calls ?? [])
      .map((call) => ({ ...call, id: call.id === null ? undefined : (call.id ?? `call_${randomUUID().slice(-12)}`) }));
    // Gemini signs only calls.
    const thinks = thinking && parsed.wantsReasoning && (name !== "chat" || thinking !== "gemini" || calls.length > 0);
    const output = countTokens(text + calls.map((call) => call.name + call.arguments).join(""));
    const answer: Answer = {
      model,
      text,
      calls,
      reasoning: thinks ? thoughts.think({ text, calls }) : undefined,
      finish: reply.finish,
      usage: parsed.wantsUsage ? { ...counts, output } : undefined,
    };
    await stream(format, format.stream(answer, thinking), reply, response);
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${request.method} ${request.url?.split("?")[0]}`;
    const name = ROUTES[route];
    try {
      const body = await readText(request);
      const key = request.headers["x-api-key"] ?? request.headers.authorization?.replace("Bearer ", "");
      if (options.apiKey && key !== options.apiKey) {
        throw new Rejection(`Incorrect API key provided: ${key}.`, "invalid_api_key", 401);
      }
      if (name) return await complete(name, parseBody(body), response);
      if (route !== "GET /v1/models") throw new Rejection(`Invalid URL (${route})`, undefined, 404);
      const data = (options.models ?? ["scripted"]).map((id) => ({ id, object: "model" }));
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ object: "list", data }));
    } catch (error) {
      // A script's own mistake is a 400 too, so that it is reported and not retried.
      const { message, code, status } =
        error instanceof Rejection
          ? error
          : new Rejection(error instanceof z.ZodError ? z.prettifyError(error) : `${error}`);
      rejections.push(message);
      const format = FORMATS[name ?? "chat"];
      refuse(format, { status, body: format.errorBody(message, code) }, response);
    }
  }

  const { port = 0, host = "127.0.0.1" } = options;
  const server = createServer({ keepAliveTimeout: 60_000 }, handle).listen(port, host);
  await once(server, "listening");
  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}/v1`,
    requests,
    rejections,
    options,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function describe(parsed: Parsed, format: ModelFormat, inputTokens: number, cachedTokens: number): ScriptRequest {
  const { model, system, messages } = parsed;
  const tools = parsed.tools.map(({ name }) => name);
  const fresh = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  return {
    agent: agentOf(tools),
    format,
    model,
    system,
    tools,
    messages,
    last: messages.at(-1)?.text ?? "",
    fresh: fresh.map(({ text }) => text).join("\n"),
    get text(): string {
      return [system, ...messages.flatMap(({ text, calls }) => [text, ...calls.map((c) => c.arguments)])].join("\n");
    },
    step: messages.filter(({ role }) => role === "assistant").length,
    inputTokens,
    cachedTokens,
  };
}

function refuse(format: Format, http: NonNullable<ReplyPart["http"]>, response: ServerResponse): void {
  const { status, body = `Scripted failure ${status}.`, retryAfter } = http;
  if (retryAfter !== undefined) response.setHeader("retry-after", retryAfter);
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(typeof body === "string" ? format.errorBody(body) : body));
}

async function stream(
  format: Format,
  { body, ending }: ReturnType<Format["stream"]>,
  { broken, keepAliveMs = 0 }: ReplyPart,
  response: ServerResponse,
): Promise<void> {
  const send = (event: StreamEvent): void => {
    if (typeof event === "string") response.write(`data: ${event}\n\n`);
    else response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  };
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const until = Date.now() + keepAliveMs; Date.now() < until && !response.destroyed; await sleep(20)) {
    response.write(": keep-alive\n\n");
  }
  body.forEach(send);
  if (!broken) ending.forEach(send);
  if (broken?.kind === "error") send(format.streamError(broken.message));
  if (broken?.kind === "reset") response.write("\n", () => response.destroy());
  else if (broken?.kind !== "stall") response.end();
}

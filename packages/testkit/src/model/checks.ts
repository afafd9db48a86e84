import { Ajv2020 } from "ajv/dist/2020.js";
import { type Parsed, Rejection } from "./format.ts";
import type { SeenMessage } from "./script.ts";

const ajv = new Ajv2020();
const validSchemas = new Set<string>();

export function parseBody(text: string): unknown {
  try {
    return JSON.parse(text, (_key, value) => {
      if (typeof value === "string" && /\p{Surrogate}/u.test(value)) throw new Error("no low surrogate in string");
      return value;
    });
  } catch (error) {
    throw new Rejection(`The request body is not valid JSON: ${error}`);
  }
}

export function checkTools(tools: Parsed["tools"]): void {
  if (new Set(tools.map(({ name }) => name)).size < tools.length) throw new Rejection("Tool names must be unique.");
  for (const { name, parameters } of tools) {
    const key = JSON.stringify(parameters);
    if (validSchemas.has(key)) continue;
    const combinator = ["anyOf", "oneOf", "allOf", "enum", "not"].find((word) => word in parameters);
    if (combinator) throw new Rejection(`Invalid schema for function '${name}': '${combinator}' at the top level.`);
    if (!ajv.validateSchema({ ...parameters, $schema: undefined })) {
      throw new Rejection(`Invalid schema for function '${name}': ${ajv.errorsText()}`);
    }
    validSchemas.add(key);
  }
}

/** Each call has an id of its own, and its result follows at once, in the order of the calls. */
export function checkConversation(messages: SeenMessage[]): void {
  const ids = new Set<string>();
  const owed: string[] = [];
  for (const [index, { role, text, calls, callId }] of messages.entries()) {
    const due = owed.shift();
    if (due !== callId) {
      const problem = due ? `stands where the result of ${due} must be` : "answers no open tool call";
      throw new Rejection(`Message ${index} ${problem}.`);
    }
    if (role === "assistant" && !text && calls.length === 0) throw new Rejection(`Message ${index} is empty.`);
    for (const call of calls) {
      if (ids.has(call.id)) throw new Rejection(`Tool call ids must be unique: ${call.id}`);
      parseBody(call.arguments);
      ids.add(call.id);
      owed.push(call.id);
    }
  }
  if (owed.length > 0) throw new Rejection(`No result for tool call ${owed.join(", ")}.`);
  if ((messages.at(-1)?.role ?? "assistant") === "assistant") {
    throw new Rejection("The conversation must end with a user message or a tool result.");
  }
}

import { expect } from "vitest";
import { ModelError } from "../src/model/index.ts";

export const IMAGE = {
  mediaType: "image/png",
  data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
};

const parameters = { type: "object", properties: { command: { type: "string" } } };
const tools = ["shell", "read"].map((name) => ({ name, description: `The ${name} tool.`, parameters }));

export const input = (text) => ({ kind: "input", text });

export const resultsFor = (answer) =>
  answer.calls.map(({ id, name }) => ({ kind: "result", call: id, text: `ran ${name}` }));

export function ask(model, messages = [input("hello")], extra = {}) {
  const signal = new AbortController().signal;
  return model.complete({ system: "Be brief.", tools, messages, cacheKey: "session", signal, ...extra });
}

export async function faultOf(model, messages) {
  const outcome = await ask(model, messages).catch((error) => error);
  expect(outcome).toBeInstanceOf(ModelError);
  return outcome;
}

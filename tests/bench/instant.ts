import { randomUUID } from "node:crypto";

const usage = { model: "instant", inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 };

export const toolCall = (name, args) => ({ id: randomUUID(), name, arguments: JSON.stringify(args) });

/** A model in this process that takes no time. `answer` returns a tool call, or nothing to end the turn. */
export function instantModel(answer) {
  return {
    window: 1e9,
    async complete(request) {
      const call = answer(request);
      return { answer: { kind: "answer", text: call ? "" : "Done.", calls: call ? [call] : [] }, usage };
    },
  };
}

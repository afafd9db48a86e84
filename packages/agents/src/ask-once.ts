import { type AnswerMessage, type Model, ModelError, type ToolCall, type ToolSpec, type Usage } from "@farhand/loop";
import { parseJson } from "@farhand/protocol";
import type { z } from "zod";

export interface Question {
  system: string;
  tools?: ToolSpec[];
  text: string;
  signal: AbortSignal;
  /** Called for a garbled answer too, which is paid for like any other. */
  used(usage: Usage): Promise<void>;
}

/** One isolated request, with no history. */
export async function askOnce(
  model: Model,
  { system, tools = [], text, signal, used }: Question,
): Promise<AnswerMessage> {
  const cacheKey = `farhand-${tools[0]?.name ?? "summary"}`;
  try {
    const { answer, usage } = await model.complete({
      system,
      tools,
      messages: [{ kind: "input", text }],
      cacheKey,
      signal,
    });
    await used(usage);
    return answer;
  } catch (error) {
    if (error instanceof ModelError && error.usage) await used(error.usage);
    throw error;
  }
}

/** The well-formed calls to one tool. With no second request to mend them, the others are dropped. */
export function argumentsOf<Arguments>(
  calls: ToolCall[],
  tool: { name: string; parameters: z.ZodType<Arguments> },
): Arguments[] {
  return calls
    .filter(({ name }) => name === tool.name)
    .flatMap((call) => tool.parameters.safeParse(parseJson(call.arguments)).data ?? []);
}

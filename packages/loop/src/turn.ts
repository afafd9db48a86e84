import { Refusal, wellFormed } from "@farhand/protocol";
import type { Mind } from "./agent.ts";
import { needsAnswer, openCalls, type Result } from "./entry.ts";
import { ModelError, type ToolCall } from "./model/model.ts";
import type { Rest, Session } from "./session.ts";
import { spill } from "./spill.ts";
import { COMMITTED, PARKED, type Tool, type ToolOutcome, type ToolResult } from "./tool.ts";

/** A tool that throws is tried this often before the model is told, since the fault may be a passing one. */
const TOOL_ATTEMPTS = 3;

/** Steps a Session until it has nothing more to do for now. */
export async function runTurn<Context>(session: Session, mind: Mind<Context>): Promise<Rest> {
  const tools = mind.tools.map(({ spec }) => spec);
  const cacheKey = `farhand-${session.id}`;

  for (let fresh = false; ; fresh = true) {
    for (const call of openCalls(session.log)) {
      session.signal.throwIfAborted();
      const outcome = await runTool(session, mind, call, fresh);
      if (outcome === PARKED) return { why: "parked" };
      if (outcome !== COMMITTED) session.stage(toEntry(session, mind, call, outcome));
    }

    await session.takeInbox();
    await mind.intake?.();
    if (!needsAnswer(session.log)) return { why: "idle" };

    try {
      const rest = await mind.prepare?.();
      if (rest) return rest;
      const { system, model } = mind;
      const messages = session.log;
      const { answer, usage } = await model.complete({ system, tools, messages, cacheKey, signal: session.signal });
      mind.used?.(usage);
      session.failures = 0;
      const unsynced = answer.calls.length > 0 && answer.calls.every((call) => findTool(mind, call)?.commitsFirst);
      await session.append({ ...answer, tokens: usage.inputTokens + usage.outputTokens }, { unsynced });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.usage) mind.used?.(error.usage);
      session.failures++;
      const retryInMs = await mind.failed(error);
      if (retryInMs === undefined) return { why: "idle" };
      if (retryInMs > 0) return { why: "retry", retryInMs };
    }
  }
}

function findTool({ tools }: Mind<unknown>, call: ToolCall): Tool<unknown> | undefined {
  return tools.find(({ spec }) => spec.name === call.name);
}

async function runTool(session: Session, mind: Mind<unknown>, call: ToolCall, fresh: boolean): Promise<ToolOutcome> {
  if (session.lastAnswerWasAbandoned) {
    return { text: "Interrupted. This call may or may not have taken effect.", final: true };
  }
  const tool = findTool(mind, call);
  if (!tool) {
    const names = mind.tools.map(({ spec }) => spec.name).join(", ");
    return { text: `There is no tool called "${call.name}". The tools are: ${names}.`, isError: true };
  }
  try {
    return await tool.run(call.arguments, {
      ...(mind.context as object),
      callId: call.id,
      fresh,
      session,
      async commit(work) {
        await session.commit(async (tx) => toEntry(session, mind, call, await work(tx)));
        return COMMITTED;
      },
    });
  } catch (error) {
    session.signal.throwIfAborted();
    if (error instanceof Refusal) return { text: error.message, isError: true };
    if (session.failures + 1 < TOOL_ATTEMPTS) throw error;
    return {
      text: `The tool failed, and may or may not have taken effect: ${(error as Error).message}`,
      isError: true,
    };
  }
}

function toEntry(session: Session, mind: Mind<unknown>, call: ToolCall, outcome: ToolResult): Result {
  const result = typeof outcome === "string" ? { text: outcome } : outcome;
  const whole = wellFormed(result.text) || "(no output)";
  const cut = spill(whole, mind.maxResultTokens, (offset) => `recall O${session.length} with offset ${offset}`);
  const text = result.guidance ? `${result.guidance}\n\n${cut}` : cut;
  return { kind: "result", call: call.id, ...result, text, ...(cut !== whole && { whole }) };
}

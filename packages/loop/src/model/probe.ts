import type { ModelProbe, ModelSettings } from "@farhand/protocol";
import { ModelClient } from "./client.ts";
import { ModelError, type ToolSpec } from "./model.ts";
import { fallbackTarget, primaryTarget, type Target } from "./target.ts";

const TIMEOUT_SECONDS = 90;

const PING: ToolSpec = {
  name: "ping",
  description: "Confirms that tools can be called.",
  parameters: { type: "object", properties: { word: { type: "string" } }, required: ["word"] },
};

/** Has each model of the settings call one tool, which costs about a hundred tokens. Describes the Worker's. */
export async function probeModel(settings: ModelSettings): Promise<ModelProbe> {
  const [worker, router] = [primaryTarget(settings, "worker"), primaryTarget(settings, "router")];
  const others = [router.model === worker.model ? undefined : router, fallbackTarget(settings)];
  const results = await Promise.all([probe(worker), ...others.flatMap((target) => (target ? [probe(target)] : []))]);
  return results.find(({ ok }) => !ok) ?? results[0];
}

async function probe(target: Target): Promise<ModelProbe> {
  const client = new ModelClient(target);
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const started = performance.now();
  try {
    const { answer, usage } = await client.complete({
      system: "This is a connection test.",
      tools: [PING],
      messages: [{ kind: "input", text: 'Call the ping tool with the word "hello".' }],
      cacheKey: "probe",
      signal,
    });
    if (answer.calls.length === 0) {
      const remedy = "vLLM needs --enable-auto-tool-choice and --tool-call-parser, and llama.cpp needs --jinja.";
      return { ok: false, error: `${usage.model} answered but called no tool, which Farhand needs. ${remedy}` };
    }
    const latencyMs = Math.round(performance.now() - started);
    return { ok: true, model: usage.model, window: client.window, latencyMs, priced: usage.cost !== null };
  } catch (error) {
    if (signal.aborted) return { ok: false, error: `${target.host} did not answer in ${TIMEOUT_SECONDS} s.` };
    if (error instanceof ModelError) return { ok: false, error: error.message };
    throw error;
  }
}

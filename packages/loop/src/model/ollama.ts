import { z } from "zod";
import { Exchange } from "./exchange.ts";
import type { Target } from "./target.ts";

const Running = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int().positive() })) });

/**
 * Ollama drops the start of a prompt that does not fit and answers as if nothing had happened. Only its own API
 * says how much room the loaded model has; an old version or a proxy may not.
 */
export async function ollamaWindow(target: Target, model: string, signal: AbortSignal): Promise<number | undefined> {
  const body = await Exchange.run(target, signal, async (exchange) => {
    const headers: Record<string, string> = target.apiKey ? { authorization: `Bearer ${target.apiKey}` } : {};
    const response = await exchange.fetch(new URL("api/ps", target.baseUrl), { headers, signal: exchange.signal });
    return response.json();
  }).catch(() => signal.throwIfAborted());
  const running = Running.safeParse(body).data?.models;
  return running?.find(({ name }) => name === model || name === `${model}:latest`)?.context_length;
}

import OpenAI from "openai";
import type { Exchange } from "./exchange.ts";
import { OPENAI, type Target } from "./target.ts";

export function openAiClient({ baseUrl, apiKey, host }: Target, { fetch }: Exchange): OpenAI {
  return new OpenAI({
    baseURL: baseUrl,
    // The SDK insists on a key, and would take one from the environment.
    apiKey: apiKey ?? "none",
    ...(!apiKey && { defaultHeaders: { Authorization: null } }),
    ...(host !== OPENAI && { organization: null, project: null }),
    maxRetries: 0,
    logLevel: "off",
    fetch,
  });
}

export async function listModels(target: Target, exchange: Exchange): Promise<string[]> {
  const { data } = await openAiClient(target, exchange).models.list({ signal: exchange.signal });
  return data.map(({ id }) => id);
}

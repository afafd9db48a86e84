import type { ModelChoice, ModelFormat, ModelSettings } from "@farhand/protocol";

/** A choice of model with its defaults filled in. */
export interface Target extends ModelChoice {
  format: ModelFormat;
  baseUrl: string;
  host: string;
  idleMs: number;
}

export const OPENAI = "api.openai.com";
const ANTHROPIC = "api.anthropic.com";

const MAKERS: Record<string, { format: ModelFormat; model: string }> = {
  [OPENAI]: { format: "responses", model: "gpt-6.1-sol" },
  [ANTHROPIC]: { format: "anthropic", model: "claude-opus-5-5" },
};

export function primaryTarget(settings: ModelSettings, role: "worker" | "router"): Target {
  const { routerModel, routerPrices } = settings;
  const ownModel = role === "router" && routerModel !== undefined && routerModel !== settings.model;
  return resolve(ownModel ? { ...settings, model: routerModel, prices: routerPrices } : settings, settings);
}

export function fallbackTarget(settings: ModelSettings): Target | undefined {
  const { fallback } = settings;
  if (!fallback) return undefined;
  const { baseUrl, format, apiKey } = resolve(settings, settings);
  // A key is only ever sent to the address that it was given with.
  if (fallback.baseUrl || fallback.apiKey) return resolve(fallback, settings);
  return resolve({ ...fallback, baseUrl, apiKey, format: fallback.format ?? format }, settings);
}

function resolve(choice: ModelChoice, { idleSeconds = 300 }: ModelSettings): Target {
  const isAnthropic = choice.format ? choice.format === "anthropic" : choice.apiKey?.startsWith("sk-ant-");
  const url = new URL(choice.baseUrl ?? `https://${isAnthropic ? ANTHROPIC : OPENAI}`);
  const maker = MAKERS[url.host.endsWith(`.${OPENAI}`) ? OPENAI : url.host];
  const format = choice.format ?? maker?.format ?? "chat";
  // People paste the whole route as often as its base.
  const path = maker ? "/v1" : url.pathname.replace(/(\/(chat\/completions|responses|messages))?\/*$/, "");
  return {
    ...choice,
    format,
    // Anthropic's SDK adds the version itself.
    baseUrl: url.origin + (format === "anthropic" ? path.replace(/\/v1$/, "") : path),
    host: url.host,
    model: choice.model ?? maker?.model,
    idleMs: idleSeconds * 1000,
  };
}

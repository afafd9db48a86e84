import type { ModelSettings } from "@farhand/protocol";
import { ModelClient } from "./client.ts";
import { withFallback } from "./fallback.ts";
import type { Model } from "./model.ts";
import { fallbackTarget, primaryTarget } from "./target.ts";

export { modelSettingsFromEnv } from "./env.ts";
export * from "./model.ts";
export { probeModel } from "./probe.ts";
export { estimateTokens } from "./text.ts";

/** Keep it for as long as the settings last, and read `window` afresh: it learns from its provider's answers. */
export function createModel(settings: ModelSettings, role: "worker" | "router"): Model {
  const primary = new ModelClient(primaryTarget(settings, role));
  const fallback = fallbackTarget(settings);
  return fallback ? withFallback(primary, new ModelClient(fallback)) : primary;
}

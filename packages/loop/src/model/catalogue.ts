import { calcPrice } from "@pydantic/genai-prices";
import type { Target } from "./target.ts";
import type { Tokens } from "./wire.ts";

const UNKNOWN_WINDOW = 32_768;
/** Past this, every step is slow and dear, and some makers charge more per token. */
const LARGEST_WINDOW = 200_000;
/** Whoever serves another maker's model often gives it less room. */
const LARGEST_RESOLD_WINDOW = 128_000;

export function windowOf({ window, model, baseUrl }: Target): number {
  if (window !== undefined || model === undefined) return window ?? UNKNOWN_WINDOW;
  const listed = calcPrice({}, model, { providerApiUrl: baseUrl })?.model.context_window;
  if (listed) return Math.min(listed, LARGEST_WINDOW);
  return Math.min(calcPrice({}, model)?.model.context_window ?? UNKNOWN_WINDOW, LARGEST_RESOLD_WINDOW);
}

/** A model's name alone prices nothing: a gateway or a local server does not charge what the maker does. */
export function costOf({ prices, baseUrl }: Target, model: string, tokens: Tokens): number | null {
  const { input, cacheRead, cacheWrite, output } = tokens;
  if (prices) {
    const perMillion =
      (input - cacheRead - cacheWrite) * prices.input +
      cacheRead * (prices.cacheRead ?? prices.input) +
      cacheWrite * (prices.cacheWrite ?? prices.input) +
      output * prices.output;
    return perMillion / 1e6;
  }
  const usage = {
    input_tokens: input,
    cache_read_tokens: cacheRead,
    cache_write_tokens: cacheWrite,
    output_tokens: output,
  };
  return tokens.billed ?? calcPrice(usage, model, { providerApiUrl: baseUrl })?.total_price ?? null;
}

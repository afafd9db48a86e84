import { ModelSettings } from "@farhand/protocol";
import { ModelError } from "./model.ts";

type Env = Readonly<Record<string, string | undefined>>;

/** Undefined if no provider is named. Throws a `setup` error that names each variable with a bad value. */
export function modelSettingsFromEnv(env: Env): ModelSettings | undefined {
  const read = (name: string): string | undefined => env[name]?.trim() || undefined;
  const format = read("FARHAND_MODEL_FORMAT");
  // A key that is merely lying in the shell must not divert code from a server that somebody named.
  const anthropic =
    read("ANTHROPIC_API_KEY") !== undefined && (format ? format === "anthropic" : !read("OPENAI_BASE_URL"));
  const maker = anthropic ? "ANTHROPIC" : "OPENAI";
  if (!read(`${maker}_BASE_URL`) && !read(`${maker}_API_KEY`)) return undefined;

  const variables: Record<string, string> = {
    format: "FARHAND_MODEL_FORMAT",
    baseUrl: `${maker}_BASE_URL`,
    apiKey: `${maker}_API_KEY`,
    model: "FARHAND_MODEL",
    window: "FARHAND_MODEL_WINDOW",
    maxOutputTokens: "FARHAND_MODEL_MAX_OUTPUT",
    prices: "FARHAND_MODEL_PRICES",
    routerModel: "FARHAND_ROUTER_MODEL",
    routerPrices: "FARHAND_ROUTER_PRICES",
    idleSeconds: "FARHAND_MODEL_IDLE_SECONDS",
  };
  const gather = (names: Record<string, string>): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(names).flatMap(([field, name]) => {
        const value = read(name);
        return value === undefined ? [] : [[field, PARSERS[field]?.(value) ?? value]];
      }),
    );
  const fallback = gather(FALLBACK_VARIABLES);
  const parsed = ModelSettings.safeParse({
    ...(anthropic && { format: "anthropic" }),
    ...gather(variables),
    ...(Object.keys(fallback).length > 0 && { fallback }),
  });
  if (parsed.success) return parsed.data;

  const problems = parsed.error.issues.map(({ path, message }) => {
    const [names, field] =
      path[0] === "fallback" ? [FALLBACK_VARIABLES, String(path[1])] : [variables, String(path[0])];
    return `${names[field]}: ${PARSERS[field] === prices ? PRICES_HINT : message}`;
  });
  throw new ModelError("setup", [...new Set(problems)].join("\n"));
}

const FALLBACK_VARIABLES: Record<string, string> = {
  format: "FARHAND_FALLBACK_FORMAT",
  baseUrl: "FARHAND_FALLBACK_BASE_URL",
  apiKey: "FARHAND_FALLBACK_API_KEY",
  model: "FARHAND_FALLBACK_MODEL",
  window: "FARHAND_FALLBACK_WINDOW",
  prices: "FARHAND_FALLBACK_PRICES",
};

const PRICES_HINT = "must be dollars per million tokens as input,output[,cache read[,cache write]], such as 3,15,0.3";

const PARSERS: Record<string, (text: string) => unknown> = {
  window: tokens,
  maxOutputTokens: tokens,
  idleSeconds: Number,
  prices,
  routerPrices: prices,
};

/** 128000, 128,000 or 128k. */
function tokens(text: string): number {
  return Number(text.replace(/[,_]/g, "").replace(/k$/i, "e3").replace(/m$/i, "e6"));
}

function prices(text: string): unknown {
  const numbers = text.split(",").map((part) => Number(part.replace("$", "").trim() || Number.NaN));
  const [input, output, cacheRead, cacheWrite] = numbers;
  return numbers.length > 4 ? text : { input, output, cacheRead, cacheWrite };
}

import { z } from "zod";

/** OpenAI's Chat Completions, OpenAI's Responses, or Anthropic's Messages. */
export const ModelFormat = z.enum(["chat", "responses", "anthropic"]);
export type ModelFormat = z.infer<typeof ModelFormat>;

const Price = z.number("must be given in dollars, or as 0").nonnegative();

/** Dollars per million tokens. Cache reads and writes cost the input price unless they are given. */
export const ModelPrices = z.object({
  input: Price,
  output: Price,
  cacheRead: Price.optional(),
  cacheWrite: Price.optional(),
});
export type ModelPrices = z.infer<typeof ModelPrices>;

/** Copied from a `.env` file or a code sample, a value brings its quotes along. */
const Pasted = z.string().overwrite((text) =>
  text
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .trim(),
);

const ModelName = Pasted.min(1).max(200);

/** One model at one provider. */
export const ModelChoice = z.object({
  /** Default: `responses` at OpenAI, `anthropic` at Anthropic, `chat` anywhere else. */
  format: ModelFormat.optional(),
  /** Default: Anthropic if the format or the key is theirs, else OpenAI. */
  baseUrl: Pasted.regex(/^(?!\w+:\/\/[^/]*@)/, "must not hold a user name or password")
    .pipe(z.url({ protocol: /^https?$/, error: "must be an address such as http://localhost:11434/v1" }))
    .optional(),
  /** A local server needs none. */
  apiKey: Pasted.regex(/^[!-~]+$/, "must be the key alone, with no spaces or special characters").optional(),
  /** Default: the server's model, if it lists exactly one. */
  model: ModelName.optional(),
  /** The context window, in tokens. */
  window: z.int().min(1024).optional(),
  maxOutputTokens: z.int().min(16).optional(),
  prices: ModelPrices.optional(),
});
export type ModelChoice = z.infer<typeof ModelChoice>;

export const ModelSettings = ModelChoice.extend({
  /** The Router's and Assessor's model, at the same provider. Default: the Worker's. */
  routerModel: ModelName.optional(),
  routerPrices: ModelPrices.optional(),
  /** Answers while the first is down. With no `baseUrl` or `apiKey` of its own, it is at the same provider. */
  fallback: ModelChoice.extend({ model: ModelName }).optional(),
  /** How long a provider may send nothing at all. Node's `fetch` itself gives up after 300. */
  idleSeconds: z.number().positive().max(300).optional(),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

/** What came of trying some settings. */
export const ModelProbe = z.discriminatedUnion("ok", [
  z.object({ ok: z.literal(true), model: z.string(), window: z.int(), latencyMs: z.number(), priced: z.boolean() }),
  z.object({ ok: z.literal(false), error: z.string() }),
]);
export type ModelProbe = z.infer<typeof ModelProbe>;

import type { ProviderError } from "./faults.ts";
import type { Message } from "./model.ts";
import { OPENAI, type Target } from "./target.ts";
import type { Quirks } from "./wire.ts";

/** How a request is changed so that one server takes it. */
export interface Remedy {
  quirks: Quirks;
  /** Images and opaque fields to leave out. */
  without: ReadonlySet<object>;
}

/** Known hosts are spared the first refusal. A gateway in front of one has to show what it wants. */
export function knownQuirks({ host, maxOutputTokens }: Target): Quirks {
  return {
    alwaysReasoning: host === "api.deepseek.com",
    alwaysSignature: host === "generativelanguage.googleapis.com",
    completionTokens: host === OPENAI,
    outputLimit: maxOutputTokens,
  };
}

const QUIRK_SIGNS: [Exclude<keyof Quirks, "outputLimit">, RegExp][] = [
  ["alwaysReasoning", /reasoning_content.{0,80}(passed back|missing|required)|missing.{0,20}reasoning_content/i],
  ["alwaysSignature", /missing.{0,20}thought_signature/i],
  ["completionTokens", /use .{0,2}max_completion_tokens/i],
  ["noStreamOptions", /stream_options/],
  ["noEncryptedReasoning", /encrypted content is not supported/i],
];

/**
 * The next thing to try after a refusal, if there is one. Each remedy adds to the last, so they run out.
 * Without this, one image or stale signature in a log would fail every later request of its Session.
 */
export function nextRemedy(refusal: ProviderError, messages: readonly Message[], tried: Remedy): Remedy | undefined {
  const { quirks, without } = tried;
  const leaveOut = (parts: object[]): Remedy | undefined =>
    parts.some((part) => !without.has(part)) ? { quirks, without: new Set([...without, ...parts]) } : undefined;
  const images = messages.flatMap((message) => (message.kind === "answer" ? [] : (message.images ?? [])));

  // OpenRouter says 404 and llama.cpp 500 when a model takes no images.
  if (refusal.fault !== "rejected") return refusal.match(/image input|multimodal/i) ? leaveOut(images) : undefined;

  const [quirk] = QUIRK_SIGNS.find(([name, sign]) => !quirks[name] && refusal.match(sign)) ?? [];
  if (quirk) return { quirks: { ...quirks, [quirk]: true }, without };

  const outputLimit = Number(refusal.match(/max_tokens: \d+ > (\d+)/)?.[1]);
  if (outputLimit < (quirks.outputLimit ?? Infinity)) return { quirks: { ...quirks, outputLimit }, without };

  const opaque = messages.flatMap((message) => (message.kind === "answer" && message.opaque) || []);
  const blamesOpaque = refusal.match(/signature|encrypted|reasoning|thinking|extra_content/i);
  // Servers refuse images in too many different words to list.
  return (blamesOpaque && leaveOut(opaque)) || leaveOut(images);
}

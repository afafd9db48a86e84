/// <reference lib="es2024.string" />

/** Providers refuse half a surrogate pair, and Postgres refuses that and NUL. */
export function cleanText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** Whether JSON may spell NUL or half a pair as an escape, which `cleanText` does not see. */
export function hasRiskyEscape(json: string): boolean {
  return /\\u(0000|d)/i.test(json);
}

/** `JSON.parse` with every string cleaned, or undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(cleanText(text), hasRiskyEscape(text) ? cleanValue : undefined);
  } catch {
    return undefined;
  }
}

function cleanValue(_key: string, value: unknown): unknown {
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [cleanText(key), item]));
  return typeof value === "string" ? cleanText(value) : value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** High for prose and code, low for hashes: 3.5 ASCII characters make a token, and a Chinese one makes 1.2. */
export function estimateTokens(text: string): number {
  const bytesBeyondAscii = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 3.5 + bytesBeyondAscii * 0.45);
}

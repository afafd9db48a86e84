/// <reference lib="es2024.string" />

/** Providers refuse half a surrogate pair, and Postgres refuses that and NUL. */
export function cleanText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** `JSON.parse` with every string cleaned, or undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  // Only an escape can hide a bad character from the first pass, and a reviver is slow.
  const reviver = /\\u(0000|d)/i.test(text) ? cleanString : undefined;
  try {
    return JSON.parse(cleanText(text), reviver);
  } catch {
    return undefined;
  }
}

function cleanString(_key: string, value: unknown): unknown {
  return typeof value === "string" ? cleanText(value) : value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Errs high: 3.5 ASCII characters make a token, and a Chinese or Japanese character makes about 1.4. */
export function estimateTokens(text: string): number {
  const bytesBeyondAscii = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 3.5 + bytesBeyondAscii * 0.55);
}

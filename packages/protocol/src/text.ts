/// <reference lib="es2024.string" />

/** Postgres refuses NUL, and both it and model providers refuse half an emoji. Each becomes U+FFFD. */
export function wellFormed(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** Whether JSON may spell NUL or half a pair as an escape, which `wellFormed` does not see. */
export function hasRiskyEscape(json: string): boolean {
  return /\\u(?:0000|d[89a-f])/i.test(json);
}

/** `JSON.parse` with every string well formed, or undefined if the input is not JSON. */
export function parseJson(input: string | Uint8Array): unknown {
  const text = wellFormed(typeof input === "string" ? input : new TextDecoder().decode(input));
  try {
    return JSON.parse(text, hasRiskyEscape(text) ? wellFormedValue : undefined);
  } catch {
    return undefined;
  }
}

function wellFormedValue(_key: string, value: unknown): unknown {
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [wellFormed(key), item]));
  return typeof value === "string" ? wellFormed(value) : value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

import { hasRiskyEscape, wellFormed } from "@farhand/protocol";

export function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!hasRiskyEscape(json)) return json;
  return JSON.stringify(value, (_, part) => (typeof part === "string" ? wellFormed(part) : part));
}

/** Every query parameter passes through here, so no text can be unstorable. */
export function storableParameter(value: unknown): unknown {
  if (typeof value === "string") return value.includes("\0") ? wellFormed(value) : value;
  if (typeof value !== "object" || value === null || value instanceof Date || value instanceof Uint8Array) return value;
  return Array.isArray(value) ? value.map(storableParameter) : toJson(value);
}

import stripAnsi from "strip-ansi";

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const HIDDEN = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/**
 * Spells out control characters and direction overrides, so that others' text cannot hide or reorder
 * what is around it: an escape shows as `␛`, and an override as `<U+202E>`.
 */
export function visible(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(HIDDEN, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

/** A command's output, without its colours. */
export function output(text: string): string {
  return visible(stripAnsi(text));
}

/** The start of a message, on one line. */
export function gist(text: string): string {
  return text
    .slice(0, 200)
    .trim()
    .replace(/\s*\n\s*/g, " · ");
}

/** Each field as `name: value`. */
export function pairs(fields: Record<string, unknown>): string[] {
  return Object.entries(fields).map(
    ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
}

export function realmName(realm: string): string {
  return realm.startsWith("oidc:") ? "single sign-on" : (realm.split(":")[0] ?? realm);
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const money = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

export const count = (value: number): string => compact.format(value);
export const dollars = (value: number): string => (value > 0 && value < 0.01 ? "<$0.01" : money.format(value));
export const bytes = (value: number): string => `${Math.ceil(value / 1000).toLocaleString("en")} kB`;
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
] as const;

export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? ["s", 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `not_admitted` → `Not admitted`. */
export function sentence(word: string): string {
  return capitalised(word.replaceAll("_", " "));
}

/** Only the web and mail: never `javascript:`, `data:` or an app's own scheme. */
export function safeUrl(url: string | null | undefined): string | undefined {
  return url && /^(https?:\/\/|mailto:)/i.test(url) ? url : undefined;
}

export function audienceName(audience: string): string {
  if (audience === "public") return "The public";
  if (audience === "team") return "The Team";
  return audience.startsWith("room:") ? "One closed room" : "Only you";
}

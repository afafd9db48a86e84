type Attributes = Record<string, string | number | boolean | null | undefined>;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": " " };

export const escapeText = (text: string): string => text.replace(/[&<>]/g, (char) => ENTITIES[char] ?? char);

/** How models are shown things. The text is escaped, so it can never pass for a tag of ours. */
export function tag(name: string, attributes: Attributes, text: string): string {
  return wrap(name, attributes, escapeText(text));
}

/** A tag around other tags. */
export function wrap(name: string, attributes: Attributes, inner: string): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value || value === 0)
    .map(([key, value]) => ` ${key}="${String(value).replace(/[&<>"\n]/g, (char) => ENTITIES[char] ?? char)}"`);
  return `<${name}${pairs.join("")}>${inner}</${name}>`;
}

/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length).replace(/\p{Surrogate}$/u, "")}…` : line;
}

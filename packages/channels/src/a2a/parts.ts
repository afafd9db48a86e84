import type { Part } from "@a2a-js/sdk";

/** What can be read of a message. An address is named and never fetched. */
export function textOfParts(parts: Part[]): string {
  const texts = parts.map(({ content, filename }) => {
    if (content?.$case === "data") return JSON.stringify(content.value);
    if (content?.$case === "raw") return `[A file: ${filename || "unnamed"}]`;
    return content?.value ?? "";
  });
  return texts.join("\n").trim();
}

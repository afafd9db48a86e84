import { parseJson } from "@farhand/protocol";
import { z } from "zod";
import { type Line, type Span, textOf } from "../chat/lines.ts";
import { readWords, type Words } from "../chat/words.ts";
import type { Message } from "./shapes.ts";

const STYLES = { bold: ["bold"], italic: ["italic"], strike: ["lineThrough"], code: [] };

/** `<at user_id="all">` notifies everyone, and Feishu has no escape for it. */
const inert = (text: string): string => text.replace(/<(?=\s*\/?\s*at\b)/gi, "＜");

/** Rich text made of plain elements only, so that Feishu parses nothing. */
export function toPost(lines: Line[]): string {
  const content = lines.map(({ kind, spans }) => {
    if (kind === "code") return [{ tag: "code_block", text: inert(textOf(spans)) }];
    const lead = kind === "quote" || spans.length === 0 ? [{ tag: "text", text: kind === "quote" ? "> " : "" }] : [];
    return [...lead, ...spans.map(element)];
  });
  return JSON.stringify({ zh_cn: { content } });
}

function element({ text, styles, href }: Span): object {
  const shown = inert(styles.includes("code") ? `\`${text}\`` : text).replace(/<(?=\s*a?$)/i, "＜");
  return {
    ...(href ? { tag: "a", href } : { tag: "text" }),
    text: shown,
    style: styles.flatMap((each) => STYLES[each]),
  };
}

const optional = z.string().optional().catch(undefined);
const Part = z.object({
  tag: optional,
  text: optional,
  href: optional,
  user_id: optional,
  image_key: optional,
  file_key: optional,
  file_name: optional,
});
type Part = z.infer<typeof Part>;

const rows = z.array(z.array(Part)).optional().catch(undefined);
const Content = Part.extend({ title: optional, content: rows, elements: rows }).catch({});

export interface Resource {
  key: string;
  type: "image" | "file";
  name: string;
}

const READABLE = ["text", "post", "interactive", "image", "file", "audio", "media"];
const BLOCK_OR_QUOTE = /```[\s\S]*?```|^> (.*)\n?/gm;
const PLACEHOLDER = /@_user_\d+/g;

/** The text of a message, with its mentions still placeholders, and the files in it. */
export function readContent({ type, content }: Pick<Message, "type" | "content">): {
  text: string;
  resources: Resource[];
} {
  if (!READABLE.includes(type)) return { text: `[A message of type ${type}, which cannot be read.]`, resources: [] };
  const parsed = Content.parse(parseJson(content));
  const lines: Part[][] = parsed.content ?? parsed.elements ?? [[parsed]];
  const text = [...(parsed.title ? [parsed.title] : []), ...lines.map((line) => line.map(spell).join(""))].join("\n");
  const resources = lines.flat().flatMap(({ file_key, image_key, file_name }): Resource[] => {
    if (file_key) return [{ key: file_key, type: "file", name: file_name ?? type }];
    return image_key ? [{ key: image_key, type: "image", name: "image" }] : [];
  });
  return { text, resources: type === "interactive" ? [] : resources };
}

function spell({ tag, text = "", href, user_id }: Part): string {
  if (tag === "at") return user_id ?? "";
  if (tag === "code_block") return `\`\`\`\n${text.trimEnd()}\n\`\`\``;
  return href && href !== text ? `[${text}](${href})` : text;
}

/** An outsider chooses their own name, so it is not written into a Member's words. */
export function toWords(text: string, mentions: Message["mentions"], self: { id: string; tenant: string }): Words {
  const find = (key: string): Message["mentions"][number] | undefined => mentions.find((each) => each.key === key);
  const name = (key: string): string => {
    const found = find(key);
    if (!found) return key;
    if (found.id === self.id) return "@Farhand";
    return `@${found.tenant === self.tenant ? found.name : found.id}`;
  };
  return readWords(text, {
    blockOrQuote: BLOCK_OR_QUOTE,
    unmention: (prose) => prose.replace(PLACEHOLDER, (key) => (find(key)?.id === self.id ? "" : key)),
    spell: (words) => words.replace(PLACEHOLDER, name),
  });
}

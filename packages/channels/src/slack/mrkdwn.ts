import { type Line, type Span, textOf } from "../chat/lines.ts";
import { readWords, type Words } from "../chat/words.ts";

const MARKS = { bold: "*", italic: "_", strike: "~", code: "`" };

/** Only `<…>` can notify anyone, so escaped text is inert. */
const encode = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const decode = (text: string): string => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

export function toMrkdwn(lines: Line[]): string {
  const rendered = lines.map(({ kind, spans }) => {
    if (kind === "code") return `\`\`\`\n${encode(textOf(spans))}\n\`\`\``;
    const text = spans.map(renderSpan).join("");
    return kind === "quote" ? text.replace(/^/gm, "&gt; ") : text;
  });
  return rendered.join("\n");
}

function renderSpan({ text, styles, href }: Span): string {
  const core = text.trim();
  if (!core) return text;
  const inner = href ? `<${encode(href).replaceAll("|", "%7C")}|${encode(core)}>` : encode(core);
  // Slack takes a mark for a plain character if a space is on its inner side.
  return text.replace(core, () => styles.reduce((marked, style) => MARKS[style] + marked + MARKS[style], inner));
}

const BLOCK_OR_QUOTE = /```[\s\S]*?```|^&gt;&gt;&gt;([\s\S]*)|^&gt; ?((?:```[\s\S]*?```|.)*)\n?/gm;

export function mentionedUsers(mrkdwn: string): string[] {
  return [...new Set(Array.from(mrkdwn.matchAll(/<@(\w+)[|>]/g), ([, id = ""]) => id))];
}

export function fromMrkdwn(mrkdwn: string, selfId: string, names: Map<string, string>): Words {
  const mention = new RegExp(`<@${selfId}(?:\\|[^<>]*)?>[:,]?`, "g");
  return readWords(mrkdwn, {
    blockOrQuote: BLOCK_OR_QUOTE,
    unmention: (prose) => prose.replace(mention, ""),
    spell: (text) =>
      decode(text.replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (_, target, label) => spellOut(target, label, names))),
  });
}

function spellOut(target: string, label: string | undefined, names: Map<string, string>): string {
  const id = target.slice(1);
  if (target.startsWith("@")) return `@${names.get(id) ?? id}`;
  if (target.startsWith("#")) return `#${label || id}`;
  if (target.startsWith("!")) return label ?? `@${id}`;
  // Slack links whatever looks like an address, `setup.py` too.
  if (label && target.replace(/^(http:\/\/|mailto:|tel:)/, "") === label) return label;
  return label && label !== target ? `[${label}](${target})` : target;
}

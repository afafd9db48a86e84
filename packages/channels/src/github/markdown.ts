import { fromMarkdown } from "mdast-util-from-markdown";
import { type BuildVisitor, SKIP, visit } from "unist-util-visit";
import { bounded } from "../bounded.ts";

/** GitHub takes 65,536 characters. The rest is room for a marker and a footer. */
const LONGEST = 58_000;
const PARSE_MS = 3000;
const MARKER = /^<!-- farhand:(\S+) -->/;

interface Span {
  start: number;
  end: number;
}

function spanOf({ position }: { position?: { start: { offset?: number }; end: { offset?: number } } }): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** False if the text is one of those that take the parser too long, or nest too deep. */
function walk(markdown: string, visitor: BuildVisitor<ReturnType<typeof fromMarkdown>>): boolean {
  try {
    bounded(PARSE_MS, () => visit(fromMarkdown(markdown), visitor));
    return true;
  } catch {
    return false;
  }
}

/** Matches `@name` and `@name[bot]`, but not `@name-two`, `@name/team`, an address or a link. */
export function mentionPattern(names: string[]): RegExp {
  const any = names.map((name) => name.replace(/[^\w-]/g, "")).join("|");
  return new RegExp(`(?<![a-z\\d/@-])@(?:${any})(?:\\[bot\\])?(?!_*[a-z\\d-]|/\\w|\\.\\w)`, "i");
}

/** Whether the mention is in the writer's own prose: not in a quote, in code or in a hidden comment. */
export function mentions(body: string, pattern: RegExp): boolean {
  if (!pattern.test(body)) return false;
  let found = false;
  let depth = 0;
  walk(body, (node) => {
    if (node.type === "blockquote") return SKIP;
    if (node.type === "text") found ||= depth === 0 && pattern.test(node.value);
    if (node.type === "html")
      for (const [, closing] of node.value.matchAll(/<(\/?)(?:blockquote|pre|code)\b/gi))
        depth = Math.max(depth + (closing ? -1 : 1), 0);
    return undefined;
  });
  return found;
}

/** Parts what someone wrote from what they quoted, which may be an outsider's. */
export function splitQuotes(body: string): { text: string; quoted?: string } {
  if (!/^[\s*+\d.)-]{0,12}>/m.test(body)) return { text: body.trim() };
  const quotes: string[] = [];
  let text = "";
  let from = 0;
  const read = walk(body, (node) => {
    if (node.type !== "blockquote") return undefined;
    const { start, end } = spanOf(node);
    text += body.slice(from, start);
    quotes.push(body.slice(start, end));
    from = end + (/^\n*/.exec(body.slice(end))?.[0].length ?? 0);
    return SKIP;
  });
  if (!read) return { text: "", quoted: body };
  return { text: (text + body.slice(from)).trim(), quoted: quotes.join("\n\n") || undefined };
}

const WORD_JOINER = "\u2060";
const LIVE = /(https?:\/\/[^\s<>()]+)|(?<![a-z\d])(@|&#0*64;|&#x0*40;|&commat;)(?=[a-z\d&\\])|^( {0,3})(?=\/[a-z])/gim;

/** Puts an invisible character into each mention and `/command` of plain text, so that it calls nobody. */
export function defusePlain(text: string): string {
  return text.replace(LIVE, (match, link) => (link ? match : match + WORD_JOINER));
}

/** The same for Markdown, but code stays as it is, to be copied. A code block that was left open is closed. */
function defuse(markdown: string): string {
  let safe = "";
  let from = 0;
  // Whatever follows the text must not fall into its last code block.
  const probe = `${markdown}\n\n.`;
  let unclosed = "";
  walk(probe, (node) => {
    if (node.type !== "code" && node.type !== "inlineCode") return;
    const { start, end } = spanOf(node);
    safe += defusePlain(markdown.slice(from, start)) + markdown.slice(start, end);
    from = end;
    if (end === probe.length) unclosed = `\n${/`+|~+/.exec(markdown.slice(start))?.[0]}`;
  });
  return safe + defusePlain(markdown.slice(from)) + unclosed;
}

/** A model's text as Farhand posts it: calling nobody, and short enough. */
export function postable(markdown: string, whole?: string): string {
  const safe = defuse(markdown.trim().slice(0, LONGEST + 1));
  if (safe.length <= LONGEST) return safe;
  const kept = defuse(safe.slice(0, LONGEST).replace(/[\ud800-\udbff]$/, ""));
  return `${kept}\n\n_Cut to fit.${whole ? ` [Read all of it](${whole}).` : ""}_`;
}

/** The marker comes first, where nothing in the text can hide it or stand in for it. */
export function marked(id: string, body: string): string {
  return `<!-- farhand:${id} -->\n${body}`;
}

export function markerOf(body: string | null | undefined): string | undefined {
  return MARKER.exec(body ?? "")?.[1];
}

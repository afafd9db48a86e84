import type { Nodes, PhrasingContent, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

export type Style = "bold" | "italic" | "strike" | "code";

export interface Span {
  text: string;
  styles: Style[];
  /** Always a web or mail address: chat services give other link targets the power to notify people. */
  href?: string;
}

/** The little formatting that every chat service has. A `code` line is a whole block. */
export interface Line {
  kind: "text" | "quote" | "code";
  spans: Span[];
}

const STYLES = { strong: "bold", emphasis: "italic", delete: "strike" } as const;

export const plain = (text: string): Span => ({ text, styles: [] });

export function toLines(markdown: string): Line[] {
  try {
    const tree = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
    return tree.children.flatMap((node, index) => [...(index > 0 ? [line([])] : []), ...linesOf(node)]);
  } catch (error) {
    // Nested too deeply to parse.
    if (error instanceof RangeError) return [line([plain(markdown)])];
    throw error;
  }
}

function line(spans: Span[]): Line {
  return { kind: "text", spans };
}

function linesOf(node: RootContent): Line[] {
  switch (node.type) {
    case "code":
      return [{ kind: "code", spans: [plain(node.value)] }];
    case "blockquote":
      return node.children.flatMap(linesOf).map((each) => (each.kind === "code" ? each : { ...each, kind: "quote" }));
    case "list":
      return node.children.flatMap((item, index) => {
        const marker = node.ordered ? `${(node.start ?? 1) + index}. ` : "• ";
        return item.children.flatMap(linesOf).map((each, row) => indent(each, row === 0 ? marker : "    "));
      });
    case "table":
      return node.children.map((row) =>
        line(row.children.flatMap((cell, index) => [...(index > 0 ? [plain(" | ")] : []), ...spansOf(cell)])),
      );
    case "heading":
      return [line(spansOf(node, ["bold"]))];
    case "definition":
      return [line([plain(`${node.label}: `), link(node.url, node.url, [])])];
    default:
      return [line(spansOf(node))];
  }
}

function indent(each: Line, prefix: string): Line {
  return each.kind === "code" ? each : { ...each, spans: [plain(prefix), ...each.spans] };
}

function spansOf(node: Nodes | PhrasingContent, styles: Style[] = []): Span[] {
  const within = (inner: Style[]): Span[] =>
    "children" in node ? node.children.flatMap((child) => spansOf(child, inner)) : [];
  switch (node.type) {
    case "text":
    case "html":
      return [{ text: node.value, styles }];
    case "inlineCode":
      return [{ text: node.value, styles: ["code"] }];
    case "break":
      return [plain("\n")];
    case "strong":
    case "emphasis":
    case "delete":
      return within([...new Set([...styles, STYLES[node.type]])]);
    case "image":
      return [link(node.alt || node.url, node.url, styles)];
    case "link":
      return [link(textOf(within([])) || node.url, node.url, styles)];
    default:
      return within(styles);
  }
}

function link(text: string, url: string, styles: Style[]): Span {
  const href = URL.parse(url)?.href;
  return href && /^(https?|mailto):/.test(href) ? { text, styles, href } : { text, styles };
}

export function textOf(spans: Span[]): string {
  return spans.map(({ text }) => text).join("");
}

import type { Outgoing } from "../channel.ts";
import { type Line, plain, type Span, textOf, toLines } from "./lines.ts";

const MAX_WORDS = 100;

/** For text with few spaces, such as a hash or a stack trace. Each span counts extra, for its markup. */
const MAX_CHARACTERS = 3000;
const SPAN_CHARACTERS = 10;
/** More than this cannot be shown, so it is not parsed. */
const MAX_SOURCE = 2 * MAX_CHARACTERS;

const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Where each word begins. A path or an address is one word; scripts without spaces are split by dictionary. */
export function wordStarts(text: string): number[] {
  return [...text.matchAll(/\S+/g)].flatMap(({ 0: run, index }) => {
    if (!UNSPACED.test(run)) return /[\p{L}\p{N}]/u.test(run) ? [index] : [];
    return [...segmenter.segment(run)].filter((each) => each.isWordLike).map((each) => index + each.index);
  });
}

/** A reply as a chat shows it: at most 100 words, a link to the rest if there is more, and then the whole footer. */
export function chatReply({ reply, link }: Pick<Outgoing, "reply" | "link">): Line[] {
  const source = reply.text.slice(0, MAX_SOURCE);
  const body = toLines(source);
  const footer: Line[] = reply.footer ? [{ kind: "text", spans: [] }, ...toLines(reply.footer)] : [];
  if (source === reply.text && !take(body, MAX_WORDS).cut) return [...body, ...footer];

  const label = UNSPACED.test(source) ? "全文" : "Read the rest";
  const { lines } = take(body, MAX_WORDS - wordStarts(label).length);
  return [...lines, { kind: "text", spans: [plain("… "), { ...plain(label), href: link }] }, ...footer];
}

function take(all: Line[], words: number): { lines: Line[]; cut: boolean } {
  const lines: Line[] = [];
  let wordsLeft = words;
  let charactersLeft = MAX_CHARACTERS;
  for (const { kind, spans } of all) {
    const starts = wordStarts(textOf(spans));
    let allowed = starts[wordsLeft] ?? Number.POSITIVE_INFINITY;
    const kept: Span[] = [];
    lines.push({ kind, spans: kept });
    for (const span of spans) {
      charactersLeft -= SPAN_CHARACTERS + (span.href?.length ?? 0);
      const room = Math.max(0, Math.min(allowed, charactersLeft));
      if (span.text.length > room) {
        const text = span.text.slice(0, room).replace(/\p{Surrogate}$/u, "");
        // A link is kept whole or not at all, so that its label never misleads.
        if (text.trim() && !span.href) kept.push({ ...span, text: text.trimEnd() });
        return { lines: lines.slice(0, lines.findLastIndex((each) => each.spans.length > 0) + 1), cut: true };
      }
      kept.push(span);
      allowed -= span.text.length;
      charactersLeft -= span.text.length;
    }
    wordsLeft -= starts.length;
  }
  return { lines, cut: false };
}

/**
 * Tells what a sender wrote from what their mail program added. Programs differ in words far more than in
 * shape, so shapes are matched first: `>` marks, a block of header lines, a ruled-off title.
 */

export interface SplitText {
  own: string;
  /** History, forwarded mail and the signature. */
  quoted: string;
}

/** No marker is longer, and this bounds what the patterns below can cost. */
const LONGEST_MARKER = 400;

const QUOTED = /^\s{0,3}>/;
const FENCE = /^\s*(```|~~~)/;
const RULE = /^\s*(_{8,}|-{8,})\s*$/;
const RULED_TITLE = /^\s*-{2,}\s*[^-\s].*-{2,}\s*$/;
const HISTORY_TITLE =
  /original message|forwarded (message|by)|ursprüngliche nachricht|weitergeleitete nachricht|message (d['’]origine|transféré)|mensaje (original|reenviado)|(исходное|пересылаемое) сообщение|原始邮件|转发的?邮件|元のメッセージ|원본 메시지/i;
const OPENING = /^\s*(Begin forwarded message:|Note: This is an automated response to your message)/i;
const HEADER = /^\s*\*?\p{L}[\p{L} -]{0,24}\*?\s?[:：]/u;
const FROM_HEADER = /^\s*\*?(from|von|de|da|van|från|fra|od|от|kimden|发件人|寄件者|差出人|보낸 ?사람)\*?\s?[:：]/i;
const WROTE =
  /wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|написал|пишет|写道|寫道|작성/i;
const ADDRESS = /\S@\S/;
const DATE = /\b(19|20)\d\d\b|\d:\d\d|\d[./]\d\d?[./]\d/;
const ENDS_IN_COLON = /[:：]\s*$/;
const SIGNATURE = /^(-- ?|Sent from my [\w ]{1,30}|Get Outlook for (iOS|Android).*)$/;
const SIGNATURE_LINES = 8;

export function splitQuoted(text: string): SplitText {
  const lines = text.split(/\r\n?|\n/);
  // NFKC makes plain the no-break spaces and loose accents that some programs write.
  const shapes = lines.map((line) => line.slice(0, LONGEST_MARKER).normalize("NFKC").trimEnd());
  const isOwn = lines.map(() => true);
  let fenced = false;

  for (const [at, line] of shapes.entries()) {
    if (FENCE.test(line)) fenced = !fenced;
    // A stray fence must not turn the history below it into the sender's words.
    const attribution = attributionEndingAt(shapes, at);
    if (attribution !== undefined) {
      const marked = QUOTED.test(nextLine(shapes, at));
      isOwn.fill(false, attribution, marked ? at + 1 : undefined);
      fenced = false;
      if (!marked) break;
    } else if (opensHistory(shapes, at)) {
      isOwn.fill(false, at);
      break;
    } else if (line ? !fenced && QUOTED.test(line) : isOwn[at - 1] === false) isOwn[at] = false;
  }

  const written = [...shapes.keys()].filter((at) => isOwn[at] && shapes[at]);
  const signature = written
    .slice(1)
    .slice(-SIGNATURE_LINES)
    .find((at) => isSignature(shapes, at, written));
  if (signature !== undefined) isOwn.fill(false, signature);

  const join = (own: boolean): string =>
    lines
      .filter((_, at) => isOwn[at] === own)
      .map((line) => line.trimEnd())
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
  return { own: join(true), quoted: join(false) };
}

/** A program's own line counts only if nothing was written after it. */
function isSignature(lines: string[], at: number, written: number[]): boolean {
  const line = lines[at] ?? "";
  return SIGNATURE.test(line) && (line === "--" || at === written.at(-1));
}

function nextLine(lines: string[], at: number): string {
  return lines.slice(at + 1, at + 5).find(Boolean) ?? "";
}

/** Where "On Monday, someone wrote:" begins, if it ends on this line. It may be wrapped over three. */
function attributionEndingAt(lines: string[], at: number): number | undefined {
  const last = lines[at] ?? "";
  if (!ENDS_IN_COLON.test(last) || QUOTED.test(last)) return undefined;
  const marked = QUOTED.test(nextLine(lines, at));
  for (let start = at; start >= Math.max(0, at - 2) && lines[start] && !QUOTED.test(lines[start] ?? ""); start--) {
    const joined = lines.slice(start, at + 1).join(" ");
    if (!DATE.test(joined)) continue;
    const [verb, address] = [WROTE.test(joined), ADDRESS.test(joined)];
    if (marked ? verb || address : verb && address) return start;
  }
  return marked && WROTE.test(last) && ADDRESS.test(last) ? at : undefined;
}

/** From this line on, everything is history, though it has no `>` marks. */
function opensHistory(lines: string[], at: number): boolean {
  const line = lines[at] ?? "";
  if (OPENING.test(line)) return true;
  if (RULED_TITLE.test(line) && HISTORY_TITLE.test(line)) return true;
  if (!RULE.test(line) && !RULED_TITLE.test(line)) return opensHeaders(lines, at);
  return opensHeaders(lines, lines[at + 1] ? at + 1 : at + 2);
}

function opensHeaders(lines: string[], at: number): boolean {
  if (!FROM_HEADER.test(lines[at] ?? "")) return false;
  const headers = lines.slice(at, at + 7).filter((line) => HEADER.test(line));
  return headers.length >= 3 && headers.some((line) => DATE.test(line) || ADDRESS.test(line));
}

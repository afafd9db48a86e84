import { createHash } from "node:crypto";
import type { Attachment } from "@farhand/engine";
import { compile } from "html-to-text";
import PostalMime, { type Address, addressParser, type Email } from "postal-mime";
import { bounded } from "../bounded.ts";
import { splitQuoted } from "./quotes.ts";

export const MAX_BYTES = 30 * 1024 * 1024;
const MAX_BODY = 2_000_000;
const MAX_IDS = 50;
const MAX_RECIPIENTS = 100;
const MAX_FORWARDED = 10;
const PARSING = { forceRfc822Attachments: true, maxNestingDepth: 30, maxPartCount: 500, maxHeadersSize: 256 * 1024 };
/** Detached signatures mean nothing apart from their message. */
const NOT_A_FILE = /^application\/(x-)?(pkcs7|pgp)-signature$/;
const EXTENSIONS: Record<string, string> = { "text/calendar": "ics", "message/rfc822": "eml" };

/** One message, decoded. Nothing in it is proved. Addresses are in lower case. */
export interface Mail {
  raw: Buffer;
  /** Every value of a header, topmost first. */
  header(name: string): string[];
  /** All of them, as they were written. */
  headerLines: string[];
  id: string | undefined;
  /** The messages that it follows, oldest first. */
  references: string[];
  from: { address: string; name: string };
  /** How many addresses the From line holds. */
  senders: number;
  to: string[];
  cc: string[];
  subject: string;
  date: Date | undefined;
  text: string;
  quoted: string;
  attachments: Attachment[];
}

export class Unreadable extends Error {}

const htmlToText = compile({
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    { selector: "a", options: { hideLinkHrefIfSameAsText: true, ignoreHref: false } },
    { selector: "img", format: "skip" },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    { selector: "td", format: "inlineSurround", options: { suffix: " " } },
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: { uppercase: false } })),
  ],
});

export function readMail(bytes: Buffer): Promise<Mail> {
  return decode(bytes).catch((error: Error) => {
    throw new Unreadable(`This message cannot be read. ${error.message}`);
  });
}

async function decode(bytes: Buffer): Promise<Mail> {
  // A file saved by hand may begin with a byte order mark or blank lines, and a piped one with an mbox line.
  const raw = bytes.subarray(
    /^(\xEF\xBB\xBF)?\s*(From [^:\s].*\r?\n)?/.exec(bytes.toString("latin1", 0, 256))?.[0].length,
  );
  const lines = raw.includes("\n") ? raw : raw.map((byte) => (byte === 13 ? 10 : byte));
  const email = await PostalMime.parse(lines, PARSING);
  const header = (name: string): string[] => email.headers.filter(({ key }) => key === name).map(({ value }) => value);
  if (header("from").length === 0) {
    throw new Error("It has no From header. Send one raw message (message/rfc822).");
  }

  const { own, quoted } = splitQuoted(bodyOf(email));
  const forwarded = await Promise.all(
    email.attachments
      .filter(({ mimeType }) => mimeType === "message/rfc822")
      .slice(0, MAX_FORWARDED)
      .map(({ content }) => PostalMime.parse(content, PARSING).catch(() => [])),
  ).then((all) => all.flat());
  const references = [...new Set([...idsIn(email.references), ...idsIn(email.inReplyTo)])];
  const date = new Date(email.date ?? Number.NaN);

  return {
    raw,
    header,
    headerLines: email.headerLines.map(({ line }) => line),
    id: idsIn(email.messageId)[0],
    references: references.filter((_, at) => at === 0 || at > references.length - MAX_IDS),
    from: { address: email.from?.address?.toLowerCase().slice(0, 320) ?? "", name: oneLine(email.from?.name, 100) },
    senders: email.from?.address ? addressParser(header("from").join(), { flatten: true }).length : 0,
    to: addressesIn(email.to),
    cc: addressesIn(email.cc),
    subject: oneLine(email.subject, 300),
    date: Number.isNaN(date.getTime()) ? undefined : date,
    text: own,
    quoted: [quoted, ...forwarded.map(asText)].filter(Boolean).join("\n\n"),
    attachments: [email, ...forwarded].flatMap(({ attachments }) => attachments).flatMap(asFile),
  };
}

export function digest(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);
}

/**
 * The same for every delivery of one message, even if a relay added a footer. The Message-ID alone will not
 * do: some mail has none, and some programs use one twice.
 */
export function fingerprint({ id, from, date, subject, text, quoted, attachments }: Mail): string {
  const files = attachments.map(({ name, content }) => [name, content.length]);
  return digest(from.address, date, files, id ? [id, text.split("\n", 1)] : [subject, text, quoted]);
}

function bodyOf({ text, html }: Email): string {
  // Pasted pictures are most of a large HTML body, and none of its text.
  const body = text?.trim() ? text : (html ?? "").replace(/data:image\/[^"'\s>]*/g, "");
  if (body.length > MAX_BODY) throw new Error("Its text is over two million characters. Attach it as a file.");
  return body === text || !body ? body : bounded(2000, () => htmlToText(body));
}

function asText(email: Email): string {
  const from = addressesIn(email.from && [email.from]);
  return `Attached message\nFrom: ${from}\nDate: ${email.date ?? ""}\nSubject: ${email.subject ?? ""}\n\n${bodyOf(email).trim()}`;
}

function asFile({ filename, mimeType, content }: Email["attachments"][number], at: number): Attachment[] {
  if (NOT_A_FILE.test(mimeType)) return [];
  const mediaType = /^[\w.+-]+\/[\w.+-]+$/.test(mimeType) ? mimeType : "application/octet-stream";
  // The name becomes a path in a workspace.
  const given = oneLine(filename?.split(/[/\\]/).at(-1), 1000).replace(/^\.+/, "").slice(-80);
  const extension = EXTENSIONS[mediaType] ?? /^image\/(\w+)$/.exec(mediaType)?.[1] ?? "txt";
  return [{ name: given || `part-${at + 1}.${extension}`, mediaType, content: Buffer.from(content as ArrayBuffer) }];
}

function idsIn(value: string | undefined): string[] {
  return value?.match(/<[!-;=?-~]{1,250}>/g) ?? [];
}

function addressesIn(list: Address[] | undefined): string[] {
  const mailboxes = (list ?? []).flatMap((each) => each.group ?? [each]);
  return mailboxes.flatMap(({ address }) => (address ? [address.toLowerCase()] : [])).slice(0, MAX_RECIPIENTS);
}

function oneLine(text: string | undefined, limit: number): string {
  return (text ?? "")
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim()
    .slice(0, limit);
}

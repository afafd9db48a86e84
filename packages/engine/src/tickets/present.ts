import { type Image, spill } from "@farhand/loop";
import { type Audience, maySee } from "@farhand/protocol";
import type { Db } from "@farhand/store";
import { sql } from "kysely";
import type { Thread, Trigger } from "../command.ts";
import { excerpt, tag, wrap } from "../tags.ts";

/** How Triggers are shown to a Worker. */

/** Small enough that a few fit the smallest useful window. */
const TRIGGER_TOKENS = 1500;
const NEIGHBOUR_TOKENS = 300;
const NEIGHBOURS = 5;
const MAX_IMAGES = 4;
const MAX_IMAGE_BYTES = 3_700_000;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** An outsider's words, as opposed to a Member's or to an event that code worded. */
export const isUntrusted = ({ memberId, kind, data }: Trigger): boolean =>
  memberId === null && (kind === "message" || data.untrusted === true);

export const minute = (date: Date): string => `${date.toISOString().slice(0, 16)}Z`;

/** What the sender wrote. A mail's request is often in its subject. */
export function wordsOf({ text, data: { subject } }: Pick<Trigger, "text" | "data">): string {
  return typeof subject === "string" ? `Subject: ${subject}\n${text}` : text;
}

export function spillTrigger(trigger: Trigger, maxTokens: number): string {
  return spill(wordsOf(trigger), maxTokens, (offset) => `recall ${trigger.id} with offset ${offset}`);
}

export function showTrigger(trigger: Trigger, maxTokens = TRIGGER_TOKENS): string {
  const name = isUntrusted(trigger) ? "untrusted" : trigger.kind === "message" ? "message" : "event";
  const attributes = {
    id: trigger.id,
    thread: trigger.threadId,
    from: trigger.sender.name,
    at: minute(trigger.createdAt),
    quotes: trigger.quoted && "earlier or forwarded text; recall shows it",
  };
  return tag(name, attributes, spillTrigger(trigger, maxTokens));
}

export async function showAttachments(db: Db, trigger: Trigger): Promise<{ text: string; images?: Image[] }> {
  if (trigger.attachments === 0) return { text: "" };
  const showable = sql<boolean>`media_type = any(${IMAGE_TYPES}) and length(content) <= ${MAX_IMAGE_BYTES}`;
  const files = await db
    .selectFrom("attachments")
    .select(["id", "name", "mediaType", sql<number>`length(content)`.as("bytes")])
    .select(sql<Buffer | null>`case when ${showable} then content end`.as("image"))
    .where("triggerId", "=", trigger.id)
    .orderBy("seq")
    .execute();
  const text = files.map(
    ({ id, name, mediaType, bytes }) => `\n${tag("attachment", { id, type: mediaType, bytes }, name)}`,
  );
  const images = files.flatMap(({ mediaType, image }) =>
    image ? [{ mediaType, data: image.toString("base64") }] : [],
  );
  return { text: text.join(""), images: images.length > 0 ? images.slice(0, MAX_IMAGES) : undefined };
}

/** What led up to a Trigger: the Thread's opening, and the last few messages. */
export async function showThreadBefore(
  db: Db,
  thread: Thread,
  trigger: Trigger,
  reader: Audience,
): Promise<{ text: string; untrusted: boolean; audiences: Audience[] }> {
  // The rest of an open-ended chat is about other things, and was not released to this Ticket.
  if (thread.openEnded) return { text: "", untrusted: false, audiences: [] };
  const earlier = db
    .selectFrom("triggers")
    .selectAll()
    .where("threadId", "=", thread.id)
    .where("seq", "<", trigger.seq);
  const messages = earlier.where("kind", "=", "message").where("verdict", "is distinct from", "unavailable");
  const opening = await messages.orderBy("seq").limit(1).execute();
  const recent = (await messages.orderBy("seq", "desc").limit(NEIGHBOURS).execute()).reverse();
  const shown = [...opening, ...recent.filter(({ id }) => id !== opening[0]?.id)];
  if (!maySee(reader, thread.audience)) {
    const text = `What came before in ${thread.id} is withheld, since this Ticket has more readers. Ask if you need it.`;
    return { text: shown.length > 0 ? `${tag("notice", {}, text)}\n` : "", untrusted: false, audiences: [] };
  }
  const titleIsQuote =
    trigger.data.subject === thread.title || excerpt(trigger.text, 400).startsWith(thread.title.replace(/…$/, ""));
  if (shown.length === 0 && titleIsQuote) return { text: "", untrusted: false, audiences: [] };
  const inner = shown.map((each, index) => `\n${showTrigger(each, index === 0 ? TRIGGER_TOKENS : NEIGHBOUR_TOKENS)}`);
  const text = `${wrap("thread", { id: thread.id, where: thread.label, title: thread.title }, inner.join(""))}\n`;
  return { text, untrusted: shown.some(isUntrusted), audiences: [thread.audience] };
}

import type { Db } from "@farhand/store";
import { type Outgoing, Undeliverable } from "../channel.ts";
import { replyAddress, replyId, topicOf } from "./addresses.ts";
import { isMail, membersAt, notesOf } from "./notes.ts";
import type { EmailSettings } from "./settings.ts";
import type { Letter } from "./smtp.ts";

const LOOK_BACK = 100;

/** Mail cannot be edited or reacted to, so it shows no status, and acknowledges a Ticket once, to whoever asked. */
export async function isWorthMail(db: Db, { reply, trigger }: Outgoing): Promise<boolean> {
  if (reply.kind !== "ack") return reply.kind !== "status";
  const earlier = await db
    .selectFrom("replies")
    .select("id")
    .where("ticketId", "=", reply.ticketId)
    .where("threadId", "=", reply.threadId)
    .where("kind", "=", "ack")
    .where("seq", "<", reply.seq)
    .executeTakeFirst();
  return Boolean(trigger?.memberId) && !earlier;
}

/**
 * Goes to the Members who have written in the Thread, and those whom the latest of them copied. Where no
 * Member has written, a rule is speaking, and it goes to the Members who received the message.
 */
export async function letterFor(
  db: Db,
  { address = "", plusAddressing }: EmailSettings,
  { reply, text, thread, trigger, link }: Outgoing,
): Promise<Letter> {
  const messages = await db
    .selectFrom("triggers")
    .select(["id", "sender", "memberId", "data"])
    .where("threadId", "=", thread.id)
    .where(isMail)
    // An outsider cannot push the Members' messages out of view.
    .orderBy((row) => row("memberId", "is", null))
    .orderBy("seq", "desc")
    .limit(LOOK_BACK)
    .execute();
  const fromMembers = messages.filter(({ memberId }) => memberId);
  const latest = fromMembers[0] ?? messages.find((each) => !notesOf(each)?.automatic);
  const named = [...fromMembers.map(({ sender }) => sender.id), ...((latest && notesOf(latest))?.recipients ?? [])];
  const to = (await membersAt(db, thread.teamId, named)).map((member) => member.address);
  const parent = fromMembers.find(({ id }) => id === trigger?.id) ?? latest;
  const notes = parent && notesOf(parent);
  if (!notes || to.length === 0)
    throw new Undeliverable("No Member is on this mail thread, and outsiders get no mail.");

  const messageId = replyId(address, reply.uid, thread.key);
  return {
    to,
    messageId,
    subject: `Re: ${topicOf(notes.subject) || thread.title}`,
    markdown: `${text}\n\n<${link}>`,
    inReplyTo: notes.id,
    // Its own id is among them for servers that replace the Message-ID; the parent's stays last.
    references: [notes.references, messageId, notes.id ?? []].flat(),
    replyTo: plusAddressing ? { name: "Farhand", address: replyAddress(address, thread.key) } : undefined,
  };
}

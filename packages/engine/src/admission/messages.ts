import { randomUUID } from "node:crypto";
import { type Audience, maySee, Refusal } from "@farhand/protocol";
import { type Command, getThread, getTicket, getTrigger, type Member, type Thread } from "../command.ts";
import type { Inbound, InboundThread, Ingested } from "../inbound.ts";
import { excerpt } from "../tags.ts";
import { apiSource } from "../teams.ts";
import { sendToTicket } from "../tickets/open.ts";
import { ingest } from "./ingest.ts";

/** Messages that Members type into the console or send to the API. */

export interface Message {
  member: Member;
  text: string;
  idempotencyKey?: string;
}

/** In a new Thread about one topic, or in a given one. */
export async function postMessage(c: Command, message: Message & { threadId?: string }): Promise<Ingested> {
  const source = await apiSource(c.db, c.teamId);
  if (!message.threadId) {
    return say(c, source.id, message, {
      key: randomUUID(),
      label: "console",
      title: excerpt(message.text, 80),
      audience: "team",
    });
  }
  const thread = await getThread(c, message.threadId);
  if (!maySee(message.member.id as Audience, thread.audience)) throw new Refusal(`There is no ${thread.id}.`, 404);
  if (thread.sourceId !== source.id)
    throw new Refusal(`${thread.id} is at ${thread.label}. Write there, or to its Ticket.`);
  return say(c, source.id, message, asInbound(thread));
}

/** The key of a Member's own open-ended chat among the API Source's Threads. */
export const chatKey = (memberId: string): string => `chat:${memberId}`;

export const chatThread = (memberId: string): InboundThread => ({
  key: chatKey(memberId),
  label: "chat",
  title: "Ask",
  chat: true,
  openEnded: true,
  audience: "sender",
});

export async function postToChat(c: Command, message: Message): Promise<Ingested> {
  return say(c, (await apiSource(c.db, c.teamId)).id, message, chatThread(message.member.id));
}

/** Straight to one Ticket, with no Router: in the Thread where it was asked for, if that is the console's. It reopens if it has ended. */
export async function postToTicket(c: Command, ticketId: string, message: Message): Promise<Ingested> {
  const ticket = await getTicket(c, ticketId);
  const [source, origin] = [await apiSource(c.db, c.teamId), await getThread(c, ticket.threadId)];
  const audience = ticket.audience === "public" ? "team" : ticket.audience;
  const own: InboundThread = { key: `ticket:${ticket.id}`, label: "console", title: ticket.title, audience };
  const thread = origin.sourceId === source.id && !origin.openEnded ? asInbound(origin) : own;
  const result = await say(c, source.id, message, thread, "Sent to a Ticket.");
  if (result.fresh) {
    await sendToTicket(c, { trigger: { ...(await getTrigger(c, result.trigger)), strength: "explicit" }, ticketId });
  }
  return result;
}

function asInbound({ key, label, title, audience }: Thread): InboundThread {
  return { key, label, title, audience };
}

async function say(
  c: Command,
  sourceId: string,
  message: Message,
  thread: InboundThread,
  ignore?: string,
): Promise<Ingested> {
  const { member, text, idempotencyKey } = message;
  const event: Inbound = {
    key: `${member.id}:${idempotencyKey ?? randomUUID()}`,
    thread,
    kind: "message",
    sender: { realm: "farhand", id: member.id, name: member.name, bot: false },
    standing: { member: member.id },
    text,
    addressed: true,
    ignore,
  };
  const [result] = await ingest(c, sourceId, [event]);
  return result as Ingested;
}

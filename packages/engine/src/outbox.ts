import type { Effect, ReplyKind, Row } from "@farhand/store";
import { sql } from "kysely";
import { announce, type Command, getThread, type Ticket } from "./command.ts";

export type Reply = Row<"replies">;

/** Sends what is next in one Thread. Carried out by the channels. */
export const deliverReplies: Effect<{ teamId: string; threadId: string }> = { name: "deliver" };
/** Puts a Worker's report into Farhand's voice. Carried out by the agents. */
export const wordReply: Effect<{ teamId: string; replyId: string }> = { name: "word" };

const FROM_UNTRUSTED_TICKET = sql<boolean>`(select untrusted from tickets where id = replies.ticket_id)`;

export interface Post {
  threadId: string;
  ticketId?: string;
  triggerId?: string;
  kind: ReplyKind;
  status?: Reply["status"];
  text: string;
  footer?: string;
  /** A second post with this key in the same Thread is dropped. */
  once?: string;
  /** It keeps its place in the Thread while the Router words it. */
  needsWording?: boolean;
}

export async function post(c: Command, { needsWording, ...fields }: Post): Promise<void> {
  const reply = await c.db
    .insertInto("replies")
    .values({ teamId: c.teamId, ...fields, raw: fields.kind === "report", state: needsWording ? "wording" : "pending" })
    .onConflict((conflict) => conflict.columns(["threadId", "once"]).doNothing())
    .returningAll()
    .executeTakeFirst();
  if (reply) await scheduleReply(c, reply);
}

/** What code has to say about a Ticket, where it was asked for. A silent Ticket says nothing. */
export async function postAbout(c: Command, ticket: Ticket, fields: Omit<Post, "threadId">): Promise<void> {
  if (!ticket.silent) await post(c, { threadId: ticket.threadId, ticketId: ticket.id, ...fields });
}

export function scheduleReply(c: Command, reply: Pick<Reply, "id" | "threadId" | "state">): Promise<void> {
  const { teamId, store } = c;
  return reply.state === "wording"
    ? store.effects.enqueue(c, wordReply, { teamId, replyId: reply.id })
    : store.effects.enqueue(c, deliverReplies, { teamId, threadId: reply.threadId });
}

/** With no text, the report goes out as the Worker wrote it. Returns whether it was still waiting to be worded. */
export async function finishWording(c: Command, replyId: string, text: string | undefined): Promise<boolean> {
  const reply = await c.db
    .updateTable("replies")
    .set({ text, state: "pending", replica: null, raw: text === undefined || FROM_UNTRUSTED_TICKET })
    .where("id", "=", replyId)
    .where("state", "=", "wording")
    .returningAll()
    .executeTakeFirst();
  if (reply) await scheduleReply(c, reply);
  return reply !== undefined;
}

export type Delivery =
  { state: "sent"; externalId: string | undefined } | { state: "pending" | "undeliverable"; problem: string };

export async function recordDelivery(c: Command, reply: Reply, delivery: Delivery): Promise<void> {
  const fields = delivery.state === "sent" ? { ...delivery, problem: null, sentAt: sql<Date>`now()` } : delivery;
  await c.db
    .updateTable("replies")
    .set({ ...fields, replica: null })
    .where("id", "=", reply.id)
    .where("state", "=", "pending")
    // A late failure must not free the reply while a later attempt is under way.
    .$if(delivery.state !== "sent", (query) => query.where("attempts", "=", reply.attempts))
    .execute();
  announce(c, "thread", reply.threadId, (await getThread(c, reply.threadId)).audience);
}

/** Gives an undeliverable reply another chance, once its cause is mended. */
export async function retryReply(c: Command, replyId: string): Promise<boolean> {
  const reply = await c.db
    .updateTable("replies")
    .set({ state: "pending", attempts: 1 })
    .where("id", "=", replyId)
    .where("teamId", "=", c.teamId)
    .where("state", "=", "undeliverable")
    .returningAll()
    .executeTakeFirst();
  if (reply) await scheduleReply(c, reply);
  return reply !== undefined;
}

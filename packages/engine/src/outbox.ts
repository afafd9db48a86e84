import { type Db, type Effect, type ReplyKind, type Row, type Store, type Tables, vacant } from "@farhand/store";
import { sql, type UpdateQueryBuilder, type UpdateResult } from "kysely";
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

const unworded = (db: Db, replyId: string): UpdateQueryBuilder<Tables, "replies", "replies", UpdateResult> =>
  db.updateTable("replies").where("id", "=", replyId).where("state", "=", "wording");

/** Makes a report this replica's to word, unless another live one has it. */
export function claimWording({ db, replica }: Store, replyId: string): Promise<Reply | undefined> {
  const free = unworded(db, replyId).where(vacant("replies.replica"));
  return free.set({ replica: replica.id }).returningAll().executeTakeFirst();
}

export async function releaseWording({ db }: Store, replyId: string): Promise<void> {
  await unworded(db, replyId).set({ replica: null }).execute();
}

/** With no text, the report goes out as the Worker wrote it. Returns whether it was still waiting to be worded. */
export async function finishWording(c: Command, replyId: string, text: string | undefined): Promise<boolean> {
  const reply = await unworded(c.db, replyId)
    .set({ text, state: "pending", replica: null, raw: text === undefined || FROM_UNTRUSTED_TICKET })
    .returningAll()
    .executeTakeFirst();
  if (reply) await scheduleReply(c, reply);
  return reply !== undefined;
}

/** Claims a Thread's next reply. The attempt is counted before it is made, so whoever comes next knows to look before sending. */
export function claimDelivery(store: Store, threadId: string): Promise<Reply | undefined> {
  return store.db
    .updateTable("replies")
    .set({ replica: store.replica.id, attempts: sql`attempts + 1` })
    .where(
      sql<boolean>`id = (select id from replies where thread_id = ${threadId} and state in ('wording', 'pending') order by seq limit 1)`,
    )
    .where("state", "=", "pending")
    .where(sql<boolean>`(select held_at is null from teams where id = replies.team_id)`)
    .where((eb) => eb.or([eb("replica", "=", store.replica.id), vacant("replies.replica")]))
    .returningAll()
    .executeTakeFirst();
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
  await announceThread(c, reply.threadId);
}

/** For a reply that was sent, and came back. */
export async function recordBounce(c: Command, threadId: string, uid: string, problem: string): Promise<void> {
  const { numUpdatedRows } = await c.db
    .updateTable("replies")
    .set({ state: "undeliverable", problem, replica: null })
    .where("threadId", "=", threadId)
    .where("uid", "=", uid)
    .executeTakeFirst();
  if (numUpdatedRows > 0) await announceThread(c, threadId);
}

async function announceThread(c: Command, id: string): Promise<void> {
  announce(c, "thread", id, (await getThread(c, id)).audience);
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

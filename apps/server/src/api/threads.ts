import {
  acceptObserved,
  apiSource,
  type Command,
  chatKey,
  getTrigger,
  type Ingested,
  type Message,
  postMessage,
  postToChat,
  retryReply,
} from "@farhand/engine";
import { Refusal, wellFormed } from "@farhand/protocol";
import type { Posted } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import { z } from "zod";
import type { Exchange, Handlers, Reader } from "../http/handlers.ts";
import { notFound, parse } from "../http/problems.ts";
import { iso } from "../time.ts";
import { paged, toPage } from "../views/page.ts";
import {
  readThread,
  replyText,
  selectTriggers,
  threadSummary,
  toTrigger,
  visibleReplies,
  visibleThreads,
  visibleTriggers,
} from "../views/threads.ts";

const IdempotencyKey = z.string().trim().max(255).optional();

/** Stores the caller's message, once for each `Idempotency-Key`. */
export function sendMessage(
  { core, teamId, member, body, request }: Exchange & Reader & { body: { text: string } },
  post: (c: Command, message: Message) => Promise<Ingested>,
): Promise<Posted> {
  const key = parse(IdempotencyKey, request.headers["idempotency-key"], "Idempotency-Key");
  const text = wellFormed(body.text.replaceAll("\r\n", "\n"));
  return core.engine.command(teamId, async (c) => {
    const { trigger, thread, fresh } = await post(c, { member, text, idempotencyKey: key || undefined });
    const stored = await getTrigger(c, trigger);
    // A queue is full. This caller can be refused, which undoes the message, so that its key may be used again.
    if (fresh && stored.verdict === "unavailable") throw new Refusal(stored.reason ?? "", 429);
    if (!fresh && stored.text !== text) {
      throw new Refusal(`That Idempotency-Key was used for another message (${trigger}). Use a new one.`, 422);
    }
    return { trigger, thread };
  });
}

export const threadHandlers = {
  postMessage: (input) =>
    sendMessage(input, (c, message) => postMessage(c, { ...message, threadId: input.body.thread ?? undefined })),

  postChat: (input) => sendMessage(input, postToChat),

  async getChat(input) {
    const source = await apiSource(input.db, input.teamId);
    const chat = await visibleThreads(input)
      .select("id")
      .where("sourceId", "=", source.id)
      .where("key", "=", chatKey(input.member.id))
      .executeTakeFirst();
    return { thread: chat ? await readThread(input, chat.id, input.query) : null };
  },

  getThread: (input) => readThread(input, input.id, input.query),

  async listThreads(input) {
    const rows = await visibleThreads(input)
      .select(["seq", threadSummary("threads.id").as("summary")])
      .$call(paged("seq", input.query))
      .execute();
    return toPage(rows, input.query, ({ summary }) => summary);
  },

  async listTriggers(input) {
    const { strength, decision: verdict, source: sourceId, thread: threadId, observed } = input.query;
    const waiting = sql<boolean>`(rule is not null and ticket_id is null)`;
    const rows = await selectTriggers(input)
      .where((eb) => eb.and({ strength, verdict, sourceId, threadId }))
      .$if(observed !== undefined, (query) => query.where((eb) => (observed ? waiting : eb.not(waiting))))
      .$call(paged("seq", input.query))
      .execute();
    return toPage(rows, input.query, toTrigger);
  },

  async getTrigger(input) {
    const row = await selectTriggers(input).where("id", "=", input.id).executeTakeFirstOrThrow(notFound("Trigger"));
    const attachments = await input.db
      .selectFrom("attachments")
      .select(["id", "name", "mediaType", sql<number>`length(content)`.as("bytes")])
      .where("triggerId", "=", row.id)
      .orderBy("seq")
      .execute();
    return { ...toTrigger(row), quoted: row.quoted, attachments };
  },

  async acceptTrigger(input) {
    const { id } = await visibleTriggers(input)
      .select("id")
      .where("id", "=", input.id)
      .executeTakeFirstOrThrow(notFound("Trigger"));
    return {
      ticket: (await input.core.engine.command(input.teamId, (c) => acceptObserved(c, id, input.member.id))).id,
    };
  },

  async listUndelivered(input) {
    const rows = await visibleReplies(input)
      .where("state", "=", "undeliverable")
      .selectAll()
      .select(threadSummary("replies.threadId").as("where"))
      .$call(paged("seq", input.query))
      .execute();
    return toPage(rows, input.query, (row) => {
      const { id, where, ticketId: ticket, problem, attempts, createdAt } = row;
      return { id, where, ticket, text: replyText(row), problem, attempts, createdAt: iso(createdAt) };
    });
  },

  async retryReply(input) {
    const { id } = await visibleReplies(input)
      .select("id")
      .where("id", "=", input.id)
      .executeTakeFirstOrThrow(notFound("reply"));
    if (!(await input.core.engine.command(input.teamId, (c) => retryReply(c, id))))
      throw new Refusal(`${id} is sent, or on its way.`);
  },
} satisfies Partial<Handlers>;

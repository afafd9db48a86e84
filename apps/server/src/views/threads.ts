import type { Message, Page, PageQuery, Thread, ThreadSummary, Trigger } from "@farhand/protocol/api/index";
import type { Row, Tables } from "@farhand/store";
import { type SelectQueryBuilder, sql } from "kysely";
import type { Reader } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { iso } from "../time.ts";
import { paged } from "./page.ts";

/** The Thread in `column`, as a ThreadSummary. */
export const threadSummary = (column: string) => sql<ThreadSummary>`(
  select json_build_object('id', h.id, 'channel', s.kind, 'label', h.label, 'title', h.title, 'url', h.url, 'audience', h.audience)
  from threads h join sources s on s.id = h.source_id where h.id = ${sql.ref(column)})`;

export const visibleThreads = ({ db, teamId, audiences }: Reader) =>
  db.selectFrom("threads").where("threads.teamId", "=", teamId).where("threads.audience", "in", audiences);

export const visibleTriggers = ({ db, teamId, audiences }: Reader) =>
  db.selectFrom("triggers").where("triggers.teamId", "=", teamId).where("triggers.audience", "in", audiences);

/** A reply has its Thread's audience. One still being worded holds a raw report, which is not for that audience. */
export const visibleReplies = ({ db, teamId, audiences }: Reader) =>
  db
    .selectFrom("replies")
    .where("replies.teamId", "=", teamId)
    .where("replies.state", "<>", "wording")
    .where(sql<boolean>`exists (select from threads where id = replies.thread_id and audience = any(${audiences}))`);

export const selectTriggers = (reader: Reader) =>
  visibleTriggers(reader).selectAll("triggers").select(threadSummary("triggers.threadId").as("where"));

export function toTrigger(row: Row<"triggers"> & { where: ThreadSummary }): Trigger {
  const { id, text, strength, reason, rule, kind, where } = row;
  return {
    id,
    source: row.sourceId,
    thread: row.threadId,
    text,
    strength,
    decision: row.verdict,
    reason,
    rule,
    ticket: row.ticketId,
    observed: rule !== null && row.ticketId === null,
    kind,
    from: row.sender.name,
    member: row.memberId,
    bot: row.sender.bot,
    where,
    createdAt: iso(row.createdAt),
  };
}

export const replyText = ({ text, footer }: Row<"replies">): string => (footer ? `${text}\n\n${footer}` : text);

function fromTrigger({ id, text, kind, ...row }: Row<"triggers">): Message {
  // Only Farhand's own replies may say that they are from it.
  const from = row.sender.name === "farhand" ? "@farhand" : row.sender.name;
  return {
    id,
    from,
    text,
    kind,
    thread: row.threadId,
    ticket: row.ticketId,
    member: row.memberId,
    status: null,
    delivery: null,
    createdAt: iso(row.createdAt),
  };
}

function fromReply(row: Row<"replies">): Message {
  const { id, kind, status, state } = row;
  const delivery = state === "wording" ? "pending" : state;
  return {
    id,
    from: "farhand",
    text: replyText(row),
    kind,
    thread: row.threadId,
    ticket: row.ticketId,
    member: null,
    status,
    delivery,
    createdAt: iso(row.createdAt),
  };
}

/** Triggers and replies as one list, newest first. Its cursor holds a place in each. */
export async function conversation(
  triggers: SelectQueryBuilder<Tables, "triggers", object>,
  replies: SelectQueryBuilder<Tables, "replies", object>,
  { cursor, limit }: PageQuery,
): Promise<Page<Message>> {
  let [triggerAt = "", replyAt = ""] = cursor?.split("-").map((part) => part.replace(/^0$/, "")) ?? [];
  const [heard, said] = await Promise.all([
    triggers
      .selectAll("triggers")
      .$call(paged("triggers.seq", { cursor: triggerAt, limit }))
      .execute(),
    replies
      .selectAll("replies")
      .$call(paged("replies.seq", { cursor: replyAt, limit }))
      .execute(),
  ]);
  const items: Message[] = [];
  while (items.length < limit) {
    const [trigger, reply] = [heard[0], said[0]];
    if (reply && (!trigger || reply.createdAt >= trigger.createdAt)) {
      items.push(fromReply(reply));
      replyAt = String(said.shift()?.seq);
    } else if (trigger) {
      items.push(fromTrigger(trigger));
      triggerAt = String(heard.shift()?.seq);
    } else break;
  }
  return { items, next: heard.length + said.length > 0 ? `${triggerAt || 0}-${replyAt || 0}` : null };
}

export async function readThread(reader: Reader, id: string, query: PageQuery): Promise<Thread> {
  const thread = await visibleThreads(reader)
    .where("id", "=", id)
    .select(threadSummary("threads.id").as("summary"))
    .select(
      sql<boolean>`exists (select from triggers where owner = 'router' and team_id = threads.team_id and thread_id = threads.id)
      or exists (select from replies where team_id = threads.team_id and state = 'wording' and thread_id = threads.id)`.as(
        "thinking",
      ),
    )
    .executeTakeFirstOrThrow(notFound("Thread"));
  const { items, next } = await conversation(
    visibleTriggers(reader).where("threadId", "=", id),
    visibleReplies(reader).where("threadId", "=", id).where("kind", "<>", "status"),
    query,
  );
  return { ...thread.summary, messages: items.reverse(), next, thinking: thread.thinking };
}

import type { Entry } from "@farhand/loop";
import type { Mandate, TicketDetail, TranscriptEntry } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import type { Handlers, Reader } from "../http/handlers.ts";
import { iso } from "../time.ts";
import { clip, named, paged, toPage } from "../views/page.ts";
import { conversation, threadSummary, visibleReplies, visibleThreads, visibleTriggers } from "../views/threads.ts";
import { findTicket, toTicket } from "../views/tickets.ts";

/** A Ticket's page shows at most this many Mandates, Assignments and Threads. */
const MOST = 200;
const ENTRY_LENGTH = 20_000;

export const ticketDetailHandlers = {
  async getTicket(input) {
    const ticket = await findTicket(input, input.id);
    const [threads, mandates, assignments, usage] = await Promise.all([
      threadsOf(input, ticket.id, ticket.threadId),
      mandatesOf(input, ticket.id),
      assignmentsOf(input, ticket.id),
      input.db
        .selectFrom("usage")
        .where("ticketId", "=", ticket.id)
        .select([
          sql<number>`count(*)`.as("requests"),
          sql<number>`coalesce(sum(input_tokens), 0)`.as("inputTokens"),
          sql<number>`coalesce(sum(cached_tokens), 0)`.as("cachedTokens"),
          sql<number>`coalesce(sum(output_tokens), 0)`.as("outputTokens"),
        ])
        .executeTakeFirstOrThrow(),
    ]);
    const { brief, level, untrusted, threadId: thread, needs, unpricedTokens } = ticket;
    const branches = (needs.checkouts ?? []).map(({ repository, branch }) => ({ repository, branch }));
    return {
      ...toTicket(ticket),
      brief,
      level,
      untrusted,
      thread,
      threads,
      branches,
      mandates,
      assignments,
      usage: { ...usage, unpricedTokens },
    };
  },

  async getTimeline(input) {
    const { id } = await findTicket(input, input.id);
    // An open-ended chat is never subscribed, so of that only the messages about this Ticket are listed.
    const related = sql<boolean>`triggers.id = any(array(
      select id from triggers where ticket_id = ${id}
      union select trigger_id from mandates where ticket_id = ${id}
      union select e.id from subscriptions s join triggers e using (thread_id) where s.ticket_id = ${id}))`;
    return conversation(
      visibleTriggers(input).where(related),
      visibleReplies(input).where("ticketId", "=", id),
      input.query,
    );
  },

  async getTranscript(input) {
    const { sessionId, askerId, logFrom } = await findTicket(input, input.id);
    const rows = await input.db
      .selectFrom("log")
      .select(["position as seq", "entry", "createdAt"])
      .where("sessionId", "=", sessionId)
      .where("position", ">", input.query.after ?? -1)
      .where("position", ">=", askerId === input.member.id ? 0 : logFrom)
      .where(sql<boolean>`entry ->> 'copy' is distinct from 'true'`)
      .$call(paged("position", input.query))
      .execute();
    return toPage(rows, input.query, ({ seq, entry, createdAt }) => toEntry(seq, entry as Entry, createdAt));
  },

  async listJobs(input) {
    const { id } = await findTicket(input, input.id);
    const rows = await input.db
      .selectFrom("calls")
      .selectAll()
      .where("ticketId", "=", id)
      .where("interim", "is not", null)
      .where("sessionId", "is not", null)
      .$call(paged("seq", input.query))
      .execute();
    return toPage(rows, input.query, ({ id, action, state, interim, result, createdAt, finishedAt }) => ({
      id,
      command: action.tool === "shell" ? action.command : action.tool,
      running: state === "job",
      exitCode: result?.exitCode ?? null,
      output: (result ?? interim)?.text ?? "",
      createdAt: iso(createdAt),
      finishedAt: iso(finishedAt),
    }));
  },
} satisfies Partial<Handlers>;

function toEntry(position: number, entry: Entry, createdAt: Date): TranscriptEntry {
  const calls = entry.kind === "answer" ? entry.calls : [];
  return {
    position,
    kind: entry.kind,
    text: clip(entry.text, ENTRY_LENGTH),
    calls: calls.map(({ id, name, arguments: text }) => ({ id, name, arguments: clip(text, ENTRY_LENGTH) })),
    call: entry.kind === "result" ? entry.call : null,
    isError: entry.kind === "result" && entry.isError === true,
    createdAt: iso(createdAt),
  };
}

async function threadsOf(reader: Reader, ticketId: string, origin: string): Promise<TicketDetail["threads"]> {
  const rows = await visibleThreads(reader)
    .where(sql<boolean>`id = any(array(
      select ${origin}::text
      union select thread_id from subscriptions where ticket_id = ${ticketId}
      union select thread_id from correlations where ticket_id = ${ticketId}
      union select thread_id from replies where ticket_id = ${ticketId}))`)
    .select(threadSummary("threads.id").as("summary"))
    .select(
      sql<boolean>`exists (select from subscriptions where thread_id = threads.id and ticket_id = ${ticketId})`.as(
        "subscribed",
      ),
    )
    .orderBy("seq")
    .limit(MOST)
    .execute();
  return rows.map(({ summary, subscribed }) => ({ ...summary, subscribed }));
}

async function mandatesOf({ db, audiences }: Reader, ticketId: string): Promise<Mandate[]> {
  const rows = await db
    .selectFrom("mandates")
    .leftJoin("triggers", (join) =>
      join.onRef("triggers.id", "=", "triggerId").on("triggers.audience", "in", audiences),
    )
    .leftJoin("members", "members.id", "mandates.memberId")
    .selectAll("mandates")
    .select(["triggers.text", "members.name"])
    .where("mandates.ticketId", "=", ticketId)
    .orderBy("mandates.seq")
    .limit(MOST)
    .execute();
  return rows.map(
    ({ triggerId, text, memberId, name, strength, rule, level, repositories, policyVersion, createdAt }) => ({
      trigger: triggerId,
      text,
      member: named(memberId, name),
      strength,
      rule,
      level,
      repositories,
      policyVersion,
      createdAt: iso(createdAt),
    }),
  );
}

async function assignmentsOf({ db }: Reader, ticketId: string): Promise<TicketDetail["assignments"]> {
  const rows = await db
    .selectFrom("assignments")
    .innerJoin("endpoints", "endpoints.id", "endpointId")
    .selectAll("assignments")
    .select("endpoints.name")
    .where("ticketId", "=", ticketId)
    .orderBy("number", "desc")
    .limit(MOST)
    .execute();
  return rows.reverse().map(({ number, endpointId: id, name, state, endReason, createdAt }) => ({
    number,
    endpoint: { id, name },
    state,
    endReason,
    createdAt: iso(createdAt),
  }));
}

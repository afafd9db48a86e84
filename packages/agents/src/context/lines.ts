import { excerpt, isUntrusted, minute, type Reply, showTrigger, type Ticket, type Trigger, tag } from "@farhand/engine";
import { sql } from "kysely";
import type { Viewer } from "./viewer.ts";

/** Objects in one line each: the id, a summary, and the ids that lead on. */

export interface Line {
  id: string;
  text: string;
}

export type TicketLine = Ticket & { askerName: string | null; endpointName: string | null; pulls: string | null };

export function ticketLines({ db, teamId }: Viewer) {
  return db
    .selectFrom("tickets")
    .selectAll("tickets")
    .select(sql<string | null>`(select name from members where id = asker_id)`.as("askerName"))
    .select(sql<string | null>`(select name from endpoints where id = endpoint_id)`.as("endpointName"))
    .select(
      sql<
        string | null
      >`(select string_agg('#' || number || ' ' || state, ', ') from pull_requests where ticket_id = tickets.id)`.as(
        "pulls",
      ),
    )
    .where("teamId", "=", teamId);
}

/** Made by code from facts, so the Router may see it. */
export function showTicketLine(ticket: TicketLine, more: Record<string, string> = {}): string {
  const { id, outcome, stage, askerName, threadId, endpointName, pulls, title } = ticket;
  const waitsFor =
    stage === "waiting_for_answer" &&
    (ticket.question ? "its question" : ticket.approval ? "approval of a push" : "`farhand approve` on its machine");
  const machine = stage === "waiting_for_endpoint" && (endpointName ?? "none fits");
  return tag(
    "ticket",
    { id, stage: outcome ?? stage, asker: askerName, thread: threadId, machine, open: waitsFor, pr: pulls, ...more },
    title,
  );
}

/** A report can repeat whatever its Worker has read, so it reaches the Router only once worded, and from a trusted Ticket. */
export function showReply(viewer: Viewer, reply: Reply, cut: (text: string) => string): string {
  const { id, threadId, ticketId, status, raw, footer } = reply;
  viewer.sawUntrusted ||= raw && ticketId !== viewer.ticketId;
  const said = raw && !viewer.readsUntrusted ? "(Its Worker's words. Only the Worker can go into them.)" : reply.text;
  return tag(
    "farhand",
    { id, thread: threadId, ticket: ticketId, status },
    cut([said, footer].filter(Boolean).join("\n")),
  );
}

export function show(viewer: Viewer, trigger: Trigger, maxTokens: number): string {
  viewer.sawUntrusted ||= isUntrusted(trigger);
  return showTrigger(trigger, maxTokens);
}

/** The newest things said in a Thread that the viewer may see, oldest first. */
export async function threadLines(
  viewer: Viewer,
  threadId: string,
  {
    limit,
    tokens,
    before = Number.MAX_SAFE_INTEGER,
    skip = 0,
  }: { limit: number; tokens: number; before?: number; skip?: number },
): Promise<{ lines: Line[]; more: boolean }> {
  const wanted = skip + limit + 1;
  const triggers = await viewer.db
    .selectFrom("triggers")
    .selectAll()
    .where("threadId", "=", threadId)
    .where("seq", "<", before)
    .$if(!viewer.readsUntrusted, (query) => query.where("memberId", "is not", null))
    .where("kind", "<>", "note")
    // What was set aside may be what the provider refuses, and would spoil the Thread.
    .where("verdict", "is distinct from", "unavailable")
    .orderBy("seq", "desc")
    .limit(wanted)
    .execute();
  const replies = await viewer.db
    .selectFrom("replies")
    .selectAll()
    .where("threadId", "=", threadId)
    .where("state", "=", "sent")
    .where("kind", "<>", "status")
    .orderBy("seq", "desc")
    .limit(wanted)
    .execute();
  const all = [...triggers, ...replies].sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
  const lines = all.slice(skip, skip + limit).map(async (item) => {
    if ("uid" in item) return { id: item.id, text: showReply(viewer, item, (text) => excerpt(text, tokens * 3)) };
    const withheld = tag(
      "withheld",
      { at: minute(item.createdAt) },
      "An outsider wrote here. No Member has pointed to it.",
    );
    return { id: item.id, text: (await viewer.seesTrigger(item)) ? show(viewer, item, tokens) : withheld };
  });
  return { lines: await Promise.all(lines.reverse()), more: all.length > skip + limit };
}

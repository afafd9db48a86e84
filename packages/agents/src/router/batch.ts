import { showTime } from "@farhand/channels/schedule/index";
import { getThread, spillTrigger, type Trigger, tag } from "@farhand/engine";
import { estimateTokens } from "@farhand/loop";
import { sql } from "kysely";
import { type Line, showTicketLine, threadLines, ticketLines } from "../context/lines.ts";
import type { Viewer } from "../context/viewer.ts";

const NEIGHBOURS = 4;
const NEIGHBOUR_TOKENS = 100;

export interface Item {
  trigger: Trigger;
  /** The Thread's Tickets and last words. */
  context: Line[];
  text: string;
}

/** As many waiting Triggers as fit, in order. One that has been tried before goes alone, so that it can spoil no other. */
export async function nextBatch(viewer: Viewer, waiting: Trigger[], maxTokens: number): Promise<Item[]> {
  const batch: Item[] = [];
  let tokens = 0;
  for (const trigger of waiting) {
    if (trigger.attempts > 0 && batch.length > 0) break;
    const item = await describe(viewer, trigger, maxTokens / 4);
    tokens += estimateTokens(item.text + item.context.map(({ text }) => text).join(""));
    if (tokens > maxTokens && batch.length > 0) break;
    batch.push(item);
    if (trigger.attempts > 0) break;
  }
  return batch;
}

async function describe(viewer: Viewer, trigger: Trigger, maxTokens: number): Promise<Item> {
  const { db } = viewer;
  const subscribers = db.selectFrom("subscriptions").select("ticketId").where("threadId", "=", trigger.threadId);
  const [thread, tickets, earlier, sender] = await Promise.all([
    getThread(viewer, trigger.threadId),
    ticketLines(viewer).where("id", "in", subscribers).orderBy("seq", "desc").limit(5).execute(),
    threadLines(viewer, trigger.threadId, { limit: NEIGHBOURS, tokens: NEIGHBOUR_TOKENS, before: trigger.seq }),
    db.selectFrom("members").select("timeZone").where("id", "=", trigger.memberId).executeTakeFirst(),
  ]);
  const own = tickets.filter(viewer.seesTicket);
  const attributes = {
    id: trigger.id,
    thread: thread.id,
    from: trigger.sender.name,
    where: thread.label,
    at: showTime(trigger.createdAt, sender?.timeZone ?? "UTC"),
    tickets: own.map(({ id }) => id).join(" "),
    attachments: trigger.attachments || undefined,
    forwards_or_quotes: trigger.quoted !== null,
    handed_back_by: trigger.declinedBy.join(" "),
  };
  return {
    trigger,
    context: [...own.map((ticket) => ({ id: ticket.id, text: showTicketLine(ticket) })), ...earlier.lines],
    text: tag("trigger", attributes, spillTrigger(trigger, maxTokens)),
  };
}

/** Of these Triggers, those whose sender is a Member of one private repository alone, each with that repository. */
export async function confinements({ db, audience }: Viewer, ids: string[]): Promise<Map<string, string>> {
  if (audience !== "team" || ids.length === 0) return new Map();
  const { rows } = await sql<{ id: string; repository: string }>`
    select t.id, coalesce(h.repository, 'none') as repository
    from triggers t join members m on m.id = t.member_id join threads h on h.id = t.thread_id
    where t.id = any(${ids}) and m.vouched`.execute(db);
  return new Map(rows.map(({ id, repository }) => [id, repository]));
}

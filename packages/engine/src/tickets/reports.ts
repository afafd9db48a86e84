import { Refusal, type ReportStatus } from "@farhand/protocol";
import { LIVE } from "@farhand/relay";
import { sql } from "kysely";
import { type Command, getOpenTicket, getThread, type Ticket, updateTicket } from "../command.ts";
import { type Post, post, postAbout } from "../outbox.ts";
import { index } from "../search.ts";
import { endTicket } from "./end.ts";
import { tell } from "./inputs.ts";
import { mandatesOf } from "./mandates.ts";
import { owedThreads, owedTriggers, releaseOwed } from "./owed.ts";
import { outcomeOfPulls, pullsOf } from "./pull-requests.ts";
import { refuseIfKnowsTooMuch } from "./shown.ts";
import { stopSubagents } from "./subagents.ts";

export interface Report {
  status: ReportStatus | "question";
  text: string;
  /** Links and commands that code adds below the wording. */
  footer?: string;
  /** Code speaks, not the Worker: the text goes out as it is. */
  byCode?: boolean;
}

export async function report(c: Command, ticketId: string, { status, text, footer, byCode }: Report): Promise<Ticket> {
  const ticket = await getOpenTicket(c, ticketId);
  if (!byCode) refuseIfKnowsTooMuch(ticket);
  if (status === "progress" || status === "waiting") return reportProgress(c, ticket, status, text);
  if (!byCode) await refuseIfUnread(c, ticket);
  if (status === "ready" && ticket.approval && !ticket.approval.by)
    throw new Refusal("Not sent: your push still waits for approval. Answer with no tool call, and you will be told.");
  const said =
    status === "question" ? { question: text, report: null } : { report: status, reportText: text, question: null };
  await updateTicket(c, ticketId, { ...said, ...(ticket.timer?.reminder && { timer: null, wakeAt: null }) });

  // A silent Ticket speaks only with something confirmed; if it is stuck, it was not worth a person's attention.
  const idleRun = status === "dropped" && ticket.needs.routineAt === ticket.authorisedSeq;
  if ((ticket.silent && status !== "ready") || idleRun) {
    await endTicket(c, ticket, "dropped");
    return ticket;
  }
  const pulls = await pullsOf(c.db, ticketId);
  const open = pulls.filter(({ state }) => state === "open");
  for (const place of await placesFor(c, ticket, status)) {
    const links =
      status === "ready" ? open.filter(({ threadId }) => threadId !== place.threadId).map(({ url }) => url) : [];
    const lines = [...links, footer].filter(Boolean).join("\n");
    await post(c, {
      ...place,
      ticketId,
      kind: "report",
      status,
      text,
      footer: lines || undefined,
      needsWording: !byCode,
    });
  }
  await index(c.db, [[ticket, text]]);
  if (status === "ready") await updateTicket(c, ticketId, { resultAt: sql`coalesce(result_at, now())` });

  if (status === "dropped") await endTicket(c, ticket, "dropped");
  else if (status === "ready" && open.length === 0) await endTicket(c, ticket, outcomeOfPulls(pulls));
  else await handOff(c, ticket);
  return ticket;
}

async function refuseIfUnread(c: Command, ticket: Ticket): Promise<void> {
  const session = c.db.selectFrom("sessions").select("urgent").where("id", "=", ticket.sessionId);
  if ((await session.executeTakeFirstOrThrow()).urgent) {
    throw new Refusal("Not sent: a Member has just written. Read their message, which follows, and then report.");
  }
}

/** The Worker's jobs live on, but hold no slot and wake nobody. Its subagents stop, or they would hold the slot. */
async function handOff(c: Command, ticket: Ticket): Promise<void> {
  const { id: ticketId, sessionId } = ticket;
  for (const id of await stopSubagents(c, ticketId))
    await tell(c, ticket, `Subagent ${id} was stopped unfinished when you handed off.`, { quiet: true });
  await releaseOwed(c, ticketId);
  await c.db
    .updateTable("calls")
    .set({ quiet: true })
    .where("ticketId", "=", ticketId)
    .where(LIVE)
    .where("state", "=", "job")
    .where("sessionId", "=", sessionId)
    .execute();
}

/** Progress interrupts nobody, except to answer, once, a Member who has written since the work began. */
async function reportProgress(
  c: Command,
  ticket: Ticket,
  status: "progress" | "waiting",
  text: string,
): Promise<Ticket> {
  const [first] = await mandatesOf(c.db, ticket.id);
  const followUps = (await owedTriggers(c, ticket.id)).filter(({ id }) => id !== first?.triggerId);
  for (const [threadId, { id }] of new Map(followUps.map((trigger) => [trigger.threadId, trigger]))) {
    await post(c, {
      threadId,
      ticketId: ticket.id,
      triggerId: id,
      kind: "report",
      status,
      text,
      once: `progress:${id}`,
    });
  }
  await postAbout(c, ticket, { kind: "status", status, text });
  const stillReady = ticket.report === "ready" && status === "waiting";
  return updateTicket(c, ticket.id, { report: stillReady ? "ready" : status, reportText: text });
}

/** The Threads being answered; and a result also goes where the work was asked for, unless its readers would see it twice. */
async function placesFor(
  c: Command,
  ticket: Ticket,
  status: Report["status"],
): Promise<Pick<Post, "threadId" | "triggerId">[]> {
  const places = [...(await owedThreads(c, ticket.id)).values()].map(({ id, threadId }) => ({
    threadId,
    triggerId: id as string | undefined,
  }));
  if (places.length === 0 && ticket.resultAt) {
    const pull = (await pullsOf(c.db, ticket.id)).findLast(({ state }) => state === "open");
    if (pull) return [{ threadId: pull.threadId }];
  }
  const origin = await getThread(c, ticket.threadId);
  const threads = await Promise.all(places.map(({ threadId }) => getThread(c, threadId)));
  const heard = threads.some(
    ({ id, sourceId }) => id === origin.id || (ticket.resultAt && sourceId === origin.sourceId),
  );
  const answered = status === "question" && places.length > 0;
  return heard || answered ? places : [...places, { threadId: origin.id }];
}

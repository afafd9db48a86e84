import { LIVE } from "@farhand/relay";
import { sql } from "kysely";
import { type Command, getTicket, type Ticket, updateTicket } from "../command.ts";
import { tellOfRequest } from "../machines/requests.ts";
import { endTicket } from "./end.ts";
import { tell, waitsForMember } from "./inputs.ts";
import { owedTriggers } from "./owed.ts";
import { report } from "./reports.ts";

const REMIND_AFTER = sql<Date>`now() + interval '1 minute'`;

/**
 * The Worker has stopped with nothing left to wake it. If someone still waits for an outcome, it is
 * reminded once; the second time, its last words are sent as they are.
 */
export async function workerIdle(c: Command, ticketId: string, lastWords: string, calledNoTool = false): Promise<void> {
  const ticket = await getTicket(c, ticketId);
  if (ticket.outcome || ticket.wakeAt || waitsForMember(ticket) || (ticket.approval && !ticket.approval.by)) return;
  const owed = (await owedTriggers(c, ticketId)).filter(({ strength }) => strength === "explicit");
  if ((owed.length === 0 && ticket.report === "ready") || (await isBusy(c, ticketId))) return;
  // `waiting` ends a turn, so an answer after it means that the wait is over.
  if ((await tellOfRequest(c, ticket)) || (ticket.report === "waiting" && !calledNoTool)) return;

  if (!ticket.timer?.reminder) {
    const text = "Nobody has seen your last words, and nothing is running. Go on, or call report or ask.";
    await updateTicket(c, ticketId, { timer: { text, reminder: true }, wakeAt: REMIND_AFTER });
  } else if (ticket.silent) await endTicket(c, ticket, "dropped");
  else {
    const text = lastWords || "The Worker stopped without a result. Reply to set it going again.";
    await report(c, ticketId, { status: "blocked", text, byCode: true });
  }
}

async function isBusy(c: Command, ticketId: string): Promise<boolean> {
  const jobs = c.db
    .selectFrom("calls")
    .select("ticketId")
    .where("ticketId", "=", ticketId)
    .where(LIVE)
    .where("quiet", "=", false);
  const sessions = c.db
    .selectFrom("sessions")
    .select("subject as ticketId")
    .where("subject", "=", ticketId)
    .where(sql<boolean>`(replica is not null or due_at is not null)`);
  return (await jobs.unionAll(sessions).limit(1).execute()).length > 0;
}

export function wakeAt(c: Command, ticketId: string, time: Date): Promise<Ticket> {
  return updateTicket(c, ticketId, {
    timer: { text: `It is now ${time.toISOString()}, the time you waited for.` },
    wakeAt: time,
  });
}

export async function ringTimer(c: Command, ticketId: string): Promise<void> {
  const { timer, wakeAt } = await getTicket(c, ticketId);
  if (!timer || !wakeAt) return;
  const ticket = await updateTicket(c, ticketId, { wakeAt: null, timer: timer.reminder ? timer : null });
  if (!timer.reminder || !(await isBusy(c, ticketId))) await tell(c, ticket, timer.text);
  else await updateTicket(c, ticketId, { timer: null });
}

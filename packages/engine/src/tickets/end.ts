import { interrupt, recallInbox } from "@farhand/loop";
import type { Outcome } from "@farhand/protocol";
import { sql } from "kysely";
import { decide, refer } from "../admission/decisions.ts";
import {
  type Command,
  getMember,
  getOpenTicket,
  getTrigger,
  type Ticket,
  type Trigger,
  updateTicket,
} from "../command.ts";
import { endAssignment } from "../machines/assignments.ts";
import { post } from "../outbox.ts";
import { checkPeerOwns } from "../peers.ts";
import { owedThreads, releaseOwed } from "./owed.ts";

export async function endTicket(c: Command, ticket: Ticket, outcome: Outcome): Promise<void> {
  for (const { refs = [] } of await recallInbox(c, ticket.sessionId)) {
    for (const id of refs) {
      const unread = await getTrigger(c, id);
      if (unread.strength === "explicit" && unread.owner === ticket.id) await refer(c, unread, "router");
    }
  }
  await endAssignment(c, ticket, `The Ticket ended (${outcome}).`);
  await c.db.updateTable("sessions").set({ dueAt: null }).where("id", "=", ticket.sessionId).execute();
  await releaseOwed(c, ticket.id);
  await retireClosedPulls(c, ticket.id);
  const cleared = { question: null, approval: null, timer: null, wakeAt: null, unplaced: false };
  await updateTicket(c, ticket.id, { outcome, endedAt: sql`clock_timestamp()`, ...cleared });
}

/** They have no say in how the Ticket ends next time. */
export async function retireClosedPulls(c: Command, ticketId: string): Promise<void> {
  await c.db
    .updateTable("pullRequests")
    .set({ past: true })
    .where("ticketId", "=", ticketId)
    .where("state", "<>", "open")
    .execute();
}

/** Takes effect at once; on a machine that is offline, first thing when it is back. */
export async function stopTicket(c: Command, id: string, by: { memberId: string; trigger?: Trigger }): Promise<void> {
  const ticket = await getOpenTicket(c, id);
  const member = await getMember(c, by.memberId);
  checkPeerOwns(member, ticket);
  const told = await owedThreads(c, id);
  if (by.trigger) told.set(by.trigger.threadId, by.trigger);
  await interrupt(c, [ticket.sessionId]);
  await endTicket(c, ticket, "stopped");
  // One message may also have instructed another Ticket, which then still owes it an answer.
  const owedByAnother = by.trigger?.owner?.startsWith("T") && by.trigger.owner !== id;
  if (by.trigger && !owedByAnother)
    await decide(c, by.trigger, { verdict: "stop", reason: `Stopped ${id}.`, ticketId: id });
  for (const threadId of new Set([...told.keys(), ...(ticket.silent ? [] : [ticket.threadId])])) {
    const text = `Stopped ${id}, as ${member.name} asked.`;
    await post(c, { threadId, ticketId: id, triggerId: told.get(threadId)?.id, kind: "notice", text });
  }
}

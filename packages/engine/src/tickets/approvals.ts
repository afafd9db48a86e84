import { Refusal } from "@farhand/protocol";
import { type Command, getMember, getOpenTicket, updateTicket } from "../command.ts";
import { post } from "../outbox.ts";
import { tag } from "../tags.ts";
import { give } from "./inputs.ts";

/** A push can run in CI, so some need a Member's word first. It covers one commit. */
export async function requestApproval(c: Command, ticketId: string, head: string, reason: string): Promise<void> {
  const ticket = await updateTicket(c, ticketId, { approval: { head, reason } });
  // A silent Ticket waits in the console alone.
  if (ticket.silent) return;
  const text = `${ticketId} needs a Member's approval to push ${head.slice(0, 10)}. ${reason} Reply "approve", or use the console.`;
  await post(c, { threadId: ticket.threadId, ticketId, kind: "notice", text, once: `approval:${head}` });
}

export async function approvePush(c: Command, ticketId: string, memberId: string): Promise<void> {
  const { approval } = await getOpenTicket(c, ticketId);
  if (!approval || approval.by) throw new Refusal(`${ticketId} is not waiting for an approval.`);
  const { name } = await getMember(c, memberId);
  const ticket = await updateTicket(c, ticketId, { approval: { ...approval, by: memberId }, followUp: true });
  const text = `${name} approved the push of ${approval.head.slice(0, 10)}. Call open_pull_request again, with no further change.`;
  await give(c, ticket, { text: tag("notice", {}, text) });
}

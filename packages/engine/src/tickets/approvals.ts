import { Refusal } from "@farhand/protocol";
import { type Command, getMember, getOpenTicket, updateTicket } from "../command.ts";
import { post } from "../outbox.ts";
import { tag } from "../tags.ts";
import { give } from "./inputs.ts";
import { waitingThreads } from "./owed.ts";

/** A push can run in CI, so some need a Member's word first. It covers one commit. */
export async function requestApproval(c: Command, ticketId: string, head: string, reason: string): Promise<void> {
  const { approval: open } = await getOpenTicket(c, ticketId);
  const ticket = await updateTicket(c, ticketId, { approval: { head, reason } });
  if (open?.head === head && !open.by) return;
  const text = `${ticketId} needs a Member's approval to push ${head.slice(0, 10)}. ${reason} Reply "approve", or use the console.`;
  for (const threadId of await waitingThreads(c, ticket)) await post(c, { threadId, ticketId, kind: "notice", text });
}

export async function approvePush(c: Command, ticketId: string, memberId: string): Promise<void> {
  const { approval } = await getOpenTicket(c, ticketId);
  if (!approval || approval.by) throw new Refusal(`${ticketId} is not waiting for an approval.`);
  const { name } = await getMember(c, memberId);
  const ticket = await updateTicket(c, ticketId, { approval: { ...approval, by: memberId }, followUp: true });
  const text = `${name} approved the push of ${approval.head.slice(0, 10)}. Call open_pull_request again, with no further change.`;
  await give(c, ticket, { text: tag("notice", {}, text) });
}

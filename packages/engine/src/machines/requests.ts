import type { Command, Ticket } from "../command.ts";
import { post } from "../outbox.ts";
import { waitingThreads } from "../tickets/owed.ts";

/**
 * For a Worker that has nothing else to do. If it waits for its machine's owner, whoever waits for it hears so, once.
 * What was requested stays out of the Thread: it names a host or a folder of theirs. Returns whether it waits.
 */
export async function tellOfRequest(c: Command, ticket: Ticket): Promise<boolean> {
  const endpoints = c.db.selectFrom("endpoints").select(["name", "state"]);
  const machine = await endpoints.where("id", "=", ticket.endpointId).executeTakeFirst();
  const request = machine?.state?.approvals.findLast((each) => each.ticket === ticket.id);
  if (!machine || !request) return false;
  const text = `${ticket.id} needs a permission on the machine "${machine.name}". It goes on when the owner answers there, with \`farhand approve\`.`;
  for (const threadId of await waitingThreads(c, ticket))
    await post(c, { threadId, ticketId: ticket.id, kind: "notice", text, once: `request:${ticket.id}:${request.id}` });
  return true;
}

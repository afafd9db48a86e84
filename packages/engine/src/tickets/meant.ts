import { visibleTo } from "@farhand/protocol";
import type { Command, Ticket, Trigger } from "../command.ts";

/**
 * The Tickets that a bare word in an open-ended chat could mean: the sender's own. There are none while an earlier message
 * waits for the Router; nor, unless the word `names` one, if Farhand last spoke of something else, such as a reminder.
 */
export async function meantInChat(c: Command, trigger: Trigger, names: boolean): Promise<Ticket[]> {
  const { threadId, memberId, audience } = trigger;
  const undecided = c.db
    .selectFrom("triggers")
    .select("id")
    .where("threadId", "=", threadId)
    .where("owner", "=", "router");
  if (await undecided.limit(1).executeTakeFirst()) return [];
  const tickets = await c.db
    .selectFrom("tickets")
    .selectAll()
    .where("teamId", "=", c.teamId)
    .where("outcome", "is", null)
    .where("askerId", "=", memberId)
    .where("audience", "in", visibleTo(audience))
    .execute();
  if (names) return tickets;
  const replies = c.db
    .selectFrom("replies")
    .select("ticketId")
    .where("threadId", "=", threadId)
    .where("kind", "<>", "status");
  const last = await replies.orderBy("seq", "desc").limit(1).executeTakeFirst();
  return tickets.some(({ id }) => id === last?.ticketId) ? tickets : [];
}

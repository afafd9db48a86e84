import type { Command } from "../command.ts";
import type { PullRequest } from "./pull-requests.ts";

/** What its channel has learned of a pull request: how its checks stand, and the channel's own notes. */
export async function notePullRequest(
  c: Command,
  { ticketId, threadId }: Pick<PullRequest, "ticketId" | "threadId">,
  learned: Pick<PullRequest, "checks" | "data">,
): Promise<void> {
  await c.db
    .updateTable("pullRequests")
    .set(learned)
    .where("ticketId", "=", ticketId)
    .where("threadId", "=", threadId)
    .execute();
  c.touched.add(ticketId);
}

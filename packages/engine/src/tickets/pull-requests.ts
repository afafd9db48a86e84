import type { Outcome } from "@farhand/protocol";
import type { Db, Row } from "@farhand/store";
import { saveThreads } from "../admission/threads.ts";
import { type Command, getTicket, type Thread, type Ticket } from "../command.ts";
import type { InboundThread } from "../inbound.ts";
import { post, postAbout } from "../outbox.ts";
import { endTicket } from "./end.ts";
import { subscribe } from "./links.ts";
import { owedThreads } from "./owed.ts";

export type PullRequest = Row<"pullRequests">;

export interface OpenedPull extends Pick<PullRequest, "repository" | "number" | "url" | "head"> {
  sourceId: string;
  thread: InboundThread;
}

/** The Ticket follows its pull request from here on. */
export async function recordPullRequest(
  c: Command,
  ticketId: string,
  { sourceId, thread: seen, ...pull }: OpenedPull,
): Promise<Thread> {
  const thread = (await saveThreads(c, sourceId, [{ thread: seen }])).get(seen.key) as Thread;
  await c.db
    .insertInto("pullRequests")
    .values({ teamId: c.teamId, ticketId, threadId: thread.id, ...pull })
    .onConflict((conflict) => conflict.columns(["ticketId", "threadId"]).doUpdateSet({ ...pull, past: false }))
    .execute();
  await subscribe(c, await getTicket(c, ticketId), thread);
  c.touched.add(ticketId);
  return thread;
}

/** A merge is final, however late an earlier event arrives. */
export async function setPullState(c: Command, threadId: string, state: PullRequest["state"]): Promise<void> {
  const changed = await c.db
    .updateTable("pullRequests")
    .set({ state })
    .where("threadId", "=", threadId)
    .where("state", "not in", ["merged", state])
    .returning("ticketId")
    .execute();
  for (const { ticketId } of changed) c.touched.add(ticketId);
}

/** Those since the Ticket was last reopened. */
export function pullsOf(db: Db, ticketId: string): Promise<PullRequest[]> {
  return db
    .selectFrom("pullRequests")
    .selectAll()
    .where("ticketId", "=", ticketId)
    .where("past", "=", false)
    .orderBy("createdAt")
    .execute();
}

export function outcomeOfPulls(pulls: PullRequest[]): Outcome {
  return pulls.length === 0 || pulls.some(({ state }) => state === "merged") ? "done" : "dropped";
}

export async function endByPullRequests(c: Command, ticket: Ticket): Promise<void> {
  const outcome = outcomeOfPulls(await pullsOf(c.db, ticket.id));
  const text =
    outcome === "done" ? `Merged. ${ticket.id} is done.` : `Closed without merging. ${ticket.id} is dropped.`;
  for (const [threadId, { id, strength }] of await owedThreads(c, ticket.id)) {
    if (strength === "explicit") await post(c, { threadId, ticketId: ticket.id, triggerId: id, kind: "notice", text });
  }
  await postAbout(c, ticket, { kind: "status", text });
  await endTicket(c, ticket, outcome);
}

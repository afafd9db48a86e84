import {
  type Command,
  getMember,
  getTicket,
  give,
  markUntrusted,
  report,
  type Ticket,
  tag,
  tell,
  waitsForMember,
} from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import type { Row } from "@farhand/store";

export type PeerRequest = Row<"peerRequests">;

const MAX_REQUESTS = 10;
const MAX_ANSWER = 12_000;

/** Queues a Worker's request. If the peer has asked this Ticket a question, it is the answer. */
export async function askPeer(
  c: Command,
  ticket: Ticket,
  peer: { id: string; name: string },
  { id, text }: { id: string; text: string },
): Promise<void> {
  // Work goes one hop, so two agents cannot keep each other busy, nor lend out each other's rights.
  if (!ticket.askerId || (await getMember(c, ticket.askerId)).peer) {
    throw new Refusal(
      "Only work that a person asked for may be passed to a peer. Do it here, or report what is missing.",
    );
  }
  const earlier = await c.db.selectFrom("peerRequests").selectAll().where("ticketId", "=", ticket.id).execute();
  if (earlier.length >= MAX_REQUESTS) throw new Refusal(`A Ticket may write to peers ${MAX_REQUESTS} times.`);
  const asking = earlier.find(({ sourceId, state }) => sourceId === peer.id && state === "asking");
  if (asking) await c.db.updateTable("peerRequests").set({ state: "closed" }).where("id", "=", asking.id).execute();
  await c.db
    .insertInto("peerRequests")
    .values({
      id,
      teamId: c.teamId,
      sourceId: peer.id,
      ticketId: ticket.id,
      text,
      taskId: asking?.taskId,
      state: "unsent",
    })
    .execute();
  await report(c, ticket.id, { status: "waiting", text: `Waiting for ${peer.name}.` });
}

/** Tells the Worker once. A peer's answer is an outsider's text: it informs, and opens or approves nothing. */
export async function settleRequest(
  c: Command,
  { id, ticketId, sourceId, taskId, state: before }: PeerRequest,
  outcome: { state: string; text: string } | { problem: string },
): Promise<void> {
  const state = "state" in outcome && outcome.state === "input_required" ? "asking" : "closed";
  const requests = c.db.updateTable("peerRequests").set({ state, taskId }).where("id", "=", id);
  if (!(await requests.where("state", "=", before).returning("id").executeTakeFirst())) return;
  const ticket = await getTicket(c, ticketId);
  if (ticket.outcome) return;
  const { name } = await c.db.selectFrom("sources").select("name").where("id", "=", sourceId).executeTakeFirstOrThrow();
  if ("problem" in outcome) return tell(c, ticket, `No answer will come from ${name}. ${outcome.problem}`);
  const cut = outcome.text.length > MAX_ANSWER ? "\n[The rest was cut.]" : "";
  const text = tag("untrusted", { peer: name, state: outcome.state }, outcome.text.slice(0, MAX_ANSWER) + cut);
  await give(c, await markUntrusted(c, ticketId), { text, quiet: waitsForMember(ticket) });
}

export async function abandonRequests(c: Command, sourceId: string): Promise<void> {
  const open = c.db.selectFrom("peerRequests").selectAll().where("sourceId", "=", sourceId);
  for (const request of await open.where("state", "<>", "closed").execute()) {
    await settleRequest(c, request, { problem: "An admin has disconnected it." });
  }
}

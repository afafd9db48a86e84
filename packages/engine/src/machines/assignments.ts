import { randomUUID } from "node:crypto";
import { interrupt, wake } from "@farhand/loop";
import { type Checkout, Refusal } from "@farhand/protocol";
import { queueCall, withdrawCalls } from "@farhand/relay";
import { sql } from "kysely";
import { type Command, getOpenTicket, type Ticket, updateTicket } from "../command.ts";
import { tell, wakeAgents } from "../tickets/inputs.ts";
import { stopSubagents } from "../tickets/subagents.ts";
import { requestEnvironment } from "./environments.ts";
import { eligibleEndpoints } from "./placement.ts";
import { findEndpoint, resolveRepositories, sharedRepositories } from "./repositories.ts";

/** Finds the Ticket a machine, the first time that it needs one. If none fits, it is left `unplaced`. */
export async function assign(c: Command, ticketId: string): Promise<Ticket> {
  let ticket = await getOpenTicket(c, ticketId);
  if (ticket.endpointId) return ticket;
  if (ticket.repositories.length === 0) {
    const shared = (await sharedRepositories(c.db, c.teamId)).map(({ name }) => name);
    if (shared.length > 1)
      throw new Refusal(`Call use_repositories first. These are shared: ${shared.slice(0, 50).join(", ")}.`);
    ticket = await updateTicket(c, ticketId, { repositories: shared });
  }
  const [endpoint] = ticket.repositories.length > 0 ? await eligibleEndpoints(c, ticket) : [];
  if (!endpoint) {
    await requestEnvironment(c, ticket);
    return updateTicket(c, ticketId, { unplaced: true });
  }

  const number = ticket.assignment + 1;
  await c.db
    .insertInto("assignments")
    .values({ teamId: c.teamId, ticketId, number, endpointId: endpoint.id })
    .execute();
  // It queues again, ahead of later Tickets, for the Endpoint has slots of its own.
  c.slotsChanged = true;
  await c.db.updateTable("sessions").set({ held: true }).where("subject", "=", ticketId).execute();
  return updateTicket(c, ticketId, {
    endpointId: endpoint.id,
    assignment: number,
    unplaced: false,
    needs: { ...ticket.needs, checkouts: checkoutsOf(ticket) },
    slot: false,
    queuedAt: ticket.createdAt,
  });
}

/** Each repository keeps its branch for the Ticket's life. */
export function checkoutsOf({
  id,
  title,
  repositories,
  needs,
}: Pick<Ticket, "id" | "title" | "repositories" | "needs">): Checkout[] {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const branch = `farhand/${[id.toLowerCase(), ...words].join("-").slice(0, 48).replace(/-$/, "")}`;
  return repositories.map(
    (repository) => needs.checkouts?.find((each) => each.repository === repository) ?? { repository, branch },
  );
}

/** For a Ticket whose Mandate left the choice open. */
export async function chooseRepositories(c: Command, ticketId: string, named: string[]): Promise<Ticket> {
  const ticket = await getOpenTicket(c, ticketId);
  if (ticket.repositories.length > 0) {
    throw new Refusal(
      `Your repositories are fixed: ${ticket.repositories.join(", ")}. If a Member's message asks for another, hand_back the message.`,
    );
  }
  const repositories = await resolveRepositories(c, named, { repository: null, audience: ticket.audience });
  const shared = (await sharedRepositories(c.db, c.teamId)).map(({ name }) => name);
  if (repositories.some((name) => !shared.includes(name))) throw new Refusal(`Choose among: ${shared.join(", ")}.`);
  return updateTicket(c, ticketId, { repositories });
}

export async function markRunning(c: Command, ticketId: string, number: number): Promise<void> {
  await c.db
    .updateTable("assignments")
    .set({ state: "running" })
    .where("ticketId", "=", ticketId)
    .where("number", "=", number)
    .where("state", "=", "pending")
    .execute();
}

/** Stops its jobs and subagents. Its late results are refused, since their Calls are withdrawn. */
export async function endAssignment(c: Command, ticket: Ticket, reason: string, pack?: true): Promise<Ticket> {
  const { id: ticketId, endpointId, assignment } = ticket;
  await stopSubagents(c, ticketId);
  if (!endpointId) return ticket;
  await withdrawCalls(c, [ticketId], ["queued", "sent", "job"]);
  const visited = await c.db
    .selectFrom("calls")
    .select("endpointId")
    .distinct()
    .where("ticketId", "=", ticketId)
    .where("assignment", "=", assignment)
    .execute();
  for (const id of new Set([endpointId, ...visited.map((call) => call.endpointId)])) {
    const action = { tool: "end", pack: id === endpointId ? pack : undefined } as const;
    await queueCall(c, { id: randomUUID(), teamId: c.teamId, endpointId: id, ticketId, assignment, action });
  }
  await c.db
    .updateTable("assignments")
    .set({ state: "ended", endReason: reason, endedAt: sql`now()` })
    .where("ticketId", "=", ticketId)
    .where("number", "=", assignment)
    .execute();
  c.slotsChanged = true;
  return updateTicket(c, ticketId, { endpointId: null });
}

/** Ends the Assignment and tells the Worker, whose next Call starts a new one. */
export async function restartAssignment(c: Command, ticket: Ticket, reason: string, pack?: true): Promise<void> {
  await interrupt(c, [ticket.sessionId]);
  const ended = await endAssignment(c, ticket, reason, pack);
  const note =
    "Your jobs and subagents were stopped. The workspace may hold only what you last pushed, " +
    "so check `git status` and `git log` before you go on.";
  await tell(c, ended, `${reason} ${note}`);
  await wake(c, ticket.sessionId);
}

/** A person's choice of machine. Moving it to their own counts as accepting the work there. */
export async function moveTicket(
  c: Command,
  ticketId: string,
  to: { endpoint: string; memberId: string | null },
): Promise<void> {
  const before = await getOpenTicket(c, ticketId);
  const endpoint = await findEndpoint(c, to.endpoint);
  if (endpoint.id === before.endpointId) throw new Refusal(`${ticketId} is on ${endpoint.name} already.`);
  const ticket = await updateTicket(c, ticketId, {
    needs: {
      ...before.needs,
      endpoint: endpoint.id,
      drifted: undefined,
      uncommitted: before.needs.uncommitted && before.assignment === 0,
    },
    hostId: endpoint.ownerId === to.memberId ? to.memberId : before.hostId,
  });
  if ((await eligibleEndpoints(c, ticket)).length === 0) {
    const needed = [...ticket.repositories, ...(ticket.needs.labels ?? [])].join(", ");
    throw new Refusal(
      `${endpoint.name} cannot take ${ticketId}: it must be yours, the asker's or the Team's, and have ${needed}.`,
    );
  }
  if (ticket.endpointId) await restartAssignment(c, ticket, `The Ticket was moved to ${endpoint.name}.`, true);
  else await wakeAgents(c, ticket);
}

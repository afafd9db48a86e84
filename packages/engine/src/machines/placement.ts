import { Refusal } from "@farhand/protocol";
import { toJson } from "@farhand/store";
import { sql } from "kysely";
import type { Command, Ticket } from "../command.ts";
import type { Endpoint } from "./repositories.ts";

/** SQL: the Endpoint `e` can run a Call now. */
export const ENDPOINT_AVAILABLE = `(e.replica is not null and e.state ->> 'paused' = 'false' and e.state ->> 'sandbox' <> 'missing')`;

/** The Member whose own machines may take the Ticket. */
export const hostOf = (ticket: Ticket): string | null => ticket.hostId ?? ticket.askerId;

/**
 * The machines that may take a Ticket, best first: the one that has its earlier work, then the asker's own,
 * then those shared with the Team; among equals, one that is available and least busy.
 */
export function eligibleEndpoints(c: Command, ticket: Ticket): Promise<(Endpoint & { available: boolean })[]> {
  const { endpoint, labels = [], uncommitted } = ticket.needs;
  const required = toJson({ labels, shares: ticket.repositories.map((name) => ({ name })) });
  const own = sql<boolean>`coalesce(e.owner_id = ${hostOf(ticket)}, false)`;
  const available = sql<boolean>`${sql.raw(ENDPOINT_AVAILABLE)}`;
  return c.db
    .selectFrom("endpoints as e")
    .selectAll("e")
    .select(available.as("available"))
    .where("teamId", "=", c.teamId)
    .where("revokedAt", "is", null)
    .where(sql<boolean>`e.state @> ${required}::jsonb`)
    .where(uncommitted ? own : sql<boolean>`(${own} or e.state ->> 'access' = 'team')`)
    .$if(Boolean(endpoint), (query) => query.where("id", "=", endpoint ?? ""))
    .orderBy(
      sql`exists (select from assignments where ticket_id = ${ticket.id} and number = ${ticket.assignment} and endpoint_id = e.id)`,
      "desc",
    )
    .orderBy(own, "desc")
    .orderBy(available, "desc")
    .orderBy(sql`(select count(*) from tickets where team_id = e.team_id and endpoint_id = e.id and slot)`)
    .orderBy("presenceAt", "desc")
    .limit(20)
    .execute();
}

/** An available machine, other than its own, on which the Ticket may run a command. `wanted` is a name or a label. */
export async function otherEndpoint(c: Command, ticket: Ticket, wanted: string): Promise<string> {
  const eligible = await eligibleEndpoints(c, { ...ticket, needs: { uncommitted: ticket.needs.uncommitted } });
  const others = eligible.filter(({ id, available }) => available && id !== ticket.endpointId);
  const namesOf = ({ name, state }: Endpoint): string[] => [name, ...(state?.labels ?? [])];
  const found = others.find((each) => namesOf(each).some((name) => name.toLowerCase() === wanted.trim().toLowerCase()));
  if (found) return found.id;
  const choices = others.map((each) => namesOf(each).join(" ")).join("; ") || "none";
  throw new Refusal(`No other machine that is open to this Ticket and online fits "${wanted}". There is: ${choices}.`);
}

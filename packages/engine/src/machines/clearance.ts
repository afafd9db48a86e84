import { atLeast, ScopeLevel } from "@farhand/protocol";
import type { Clearance, RelayHost } from "@farhand/relay";
import { type Db, statement } from "@farhand/store";
import type { Ticket } from "../command.ts";
import { checkoutsOf } from "./assignments.ts";
import { handedOver } from "./moves.ts";
import { ENDPOINT_AVAILABLE } from "./placement.ts";

/** A short-lived git token, or undefined where the machine's own credentials must do. */
export type MintToken = (teamId: string, repository: string, access: "read" | "write") => Promise<string | undefined>;

type Grounds = Pick<Ticket, "id" | "title" | "level" | "repositories" | "needs" | "untrusted" | "slot"> & {
  hostId: string | null;
  hostName: string;
  hostGone: boolean;
  assignmentState: "pending" | "running" | "ended";
  available: boolean;
};

const readGrounds = statement<Grounds>(`
  select t.id, t.title, t.level, t.repositories, t.needs, t.untrusted, t.slot, a.state as assignment_state,
    m.id as host_id, m.name as host_name, m.removed_at is not null or m.role = 'viewer' as host_gone, ${ENDPOINT_AVAILABLE} as available
  from tickets t
  join assignments a on a.ticket_id = t.id and a.number = $2
  join endpoints e on e.id = $3
  left join members m on m.id = coalesce(t.host_id, t.asker_id)
  where t.id = $1`);

/** Authority is checked as it stands now, however long the Call has waited. */
export async function clearCall(db: Db, mint: MintToken, call: Parameters<RelayHost["clear"]>[0]): Promise<Clearance> {
  const { action, assignment } = call;
  const [ticket] = await readGrounds(db, call.ticketId, assignment, call.endpointId);
  if (!ticket) return { kind: "refuse", reason: "Its Assignment is unknown." };
  const workspace = {
    ticket: ticket.id,
    assignment,
    title: ticket.title,
    asker: ticket.hostId ? { id: ticket.hostId, name: ticket.hostName } : null,
    checkouts: checkoutsOf(ticket),
    uncommitted: ticket.needs.uncommitted ?? false,
    untrusted: ticket.untrusted,
  };
  // The engine's and people's own Calls need no slot, and `end` must follow the Assignment's end.
  if (call.sessionId === null) return { kind: "send", workspace };

  if (ticket.assignmentState === "ended") return { kind: "refuse", reason: "Its Assignment has ended." };
  if (ticket.hostGone)
    return { kind: "refuse", reason: `${ticket.hostName}, who asked for this, may no longer direct work.` };
  const writes = action.tool === "push" && action.remote;
  if (writes && !atLeast(ScopeLevel, ticket.level, "propose")) {
    return { kind: "refuse", reason: `The scope "${ticket.level}" does not allow a push.` };
  }
  if (!call.journal && (!ticket.slot || !ticket.available)) return { kind: "hold" };

  const moved = ticket.assignmentState === "pending" && assignment > 1;
  const bundles = moved ? await handedOver(db, ticket.id, assignment) : undefined;
  if (bundles === "wait") return { kind: "hold" };

  const named = "repository" in action ? [action.repository] : [];
  const tokens: Record<string, string> = {};
  for (const repository of ticket.repositories) {
    if (ticket.assignmentState !== "pending" && !named.includes(repository)) continue;
    try {
      const token = await mint(call.teamId, repository, writes && named.includes(repository) ? "write" : "read");
      if (token) tokens[repository] = token;
    } catch (error) {
      // A workspace can be made from the owner's checkout alone; a push or a sync cannot do without.
      if (named.includes(repository))
        return { kind: "refuse", reason: `No git token could be made: ${(error as Error).message}` };
    }
  }
  return { kind: "send", workspace, bundles, tokens: Object.keys(tokens).length > 0 ? tokens : undefined };
}

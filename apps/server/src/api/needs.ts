import type { Stage } from "@farhand/protocol";
import type { Need, NeedKind, Ticket } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import type { Handlers } from "../http/handlers.ts";
import { paged, toPage } from "../views/page.ts";
import { selectTickets, toTicket } from "../views/tickets.ts";

const ANYONES: Stage[] = ["waiting_for_answer", "awaiting_review", "blocked", "failed"];

export const needsHandlers = {
  async listNeeds(input) {
    const { db, teamId, member, query } = input;
    const machines = await db
      .selectFrom("endpoints")
      .select(["id", "state"])
      .where("teamId", "=", teamId)
      .where("ownerId", "=", member.id)
      .where("revokedAt", "is", null)
      .execute();
    const own = machines.map(({ id }) => id);
    const approvals = new Map(
      machines.flatMap(({ state }) => state?.approvals ?? []).map(({ ticket, text }) => [ticket, text]),
    );
    const rows = await selectTickets(input)
      .where("outcome", "is", null)
      // Speculative work asks for attention only when it has something to show.
      .where(sql<boolean>`(
        (stage = any(${ANYONES}) and not (silent and stage in ('blocked', 'failed')))
        or (stage = 'waiting_for_endpoint' and not silent and (unplaced or endpoint_id = any(${own})))
        or (endpoint_id = any(${own}) and tickets.id = any(${[...approvals.keys()]})))`)
      .$if(query.mine !== undefined, (needs) =>
        needs.where(
          sql<boolean>`coalesce(asker_id = ${member.id} or endpoint_id = any(${own}), false) = ${query.mine}`,
        ),
      )
      .$call(paged("tickets.seq", query))
      .execute();
    return toPage(rows, query, (row): Need => {
      const ticket = toTicket(row);
      const onOwnMachine = own.some((id) => id === row.endpointId);
      const [kind, text] = needOf(ticket, onOwnMachine ? approvals.get(row.id) : undefined);
      return {
        key: `${row.id}:${kind}`,
        kind,
        text,
        mine: onOwnMachine || row.askerId === member.id,
        ticket,
        since: ticket.stageAt,
      };
    });
  },
} satisfies Partial<Handlers>;

function needOf(ticket: Ticket, machineApproval: string | undefined): [NeedKind, string] {
  const { stage, approval, question, reportText } = ticket;
  if (machineApproval !== undefined) return ["machine_approval", machineApproval];
  if (stage === "blocked" || stage === "failed") return [stage, reportText ?? ""];
  if (stage === "awaiting_review") return ["review", reportText ?? ""];
  if (stage === "waiting_for_answer") return approval ? ["approval", approval.reason] : ["question", question ?? ""];
  if (ticket.unplaced) return ["unplaced", `No machine can take it. ${remedyFor(ticket.repositories)}`];
  return ["my_machine", `It waits for ${ticket.endpointName}, which is offline or paused.`];
}

function remedyFor(repositories: string[]): string {
  if (repositories.length === 0) return "Add one under Endpoints, or accept it on your own.";
  return `It needs ${repositories.join(", ")}: run \`farhand share\` in a checkout, or accept it on a machine that has one.`;
}

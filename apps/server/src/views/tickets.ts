import type { PullRequest, Ticket } from "@farhand/protocol/api/index";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import type { Reader } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { iso } from "../time.ts";
import { named } from "./page.ts";

interface Joined {
  askerName: string | null;
  machine: { id: string; name: string } | null;
  pulls: PullRequest[];
}

export const visibleTickets = ({ db, teamId, audiences }: Reader) =>
  db.selectFrom("tickets").where("tickets.teamId", "=", teamId).where("tickets.audience", "in", audiences);

export const selectTickets = (reader: Reader) =>
  visibleTickets(reader)
    .selectAll("tickets")
    .select([
      sql<Joined["askerName"]>`(select name from members where id = tickets.asker_id)`.as("askerName"),
      // A Ticket that was just moved has no Assignment there until its next Call.
      sql<Joined["machine"]>`coalesce((
        select json_build_object('id', e.id, 'name', e.name) from endpoints e
        where e.id = tickets.needs ->> 'endpoint' and tickets.endpoint_id is null and tickets.outcome is null and tickets.assignment > 0), (
        select json_build_object('id', e.id, 'name', e.name) from assignments a join endpoints e on e.id = a.endpoint_id
        where a.ticket_id = tickets.id order by a.number desc limit 1))`.as("machine"),
      sql<Joined["pulls"]>`(
        select coalesce(json_agg(json_build_object(
          'repository', repository, 'number', number, 'url', url, 'state', state, 'checks', checks) order by created_at), '[]')
        from pull_requests where ticket_id = tickets.id)`.as("pulls"),
    ]);

export function findTicket(reader: Reader, id: string): Promise<Row<"tickets"> & Joined> {
  return selectTickets(reader).where("tickets.id", "=", id).executeTakeFirstOrThrow(notFound("Ticket"));
}

export function toTicket(row: Row<"tickets"> & Joined): Ticket {
  const { approval } = row;
  return {
    id: row.id,
    title: row.title,
    stage: row.stage,
    outcome: row.outcome,
    endpoint: row.machine?.id ?? null,
    endpointName: row.machine?.name ?? null,
    asker: named(row.askerId, row.askerName),
    audience: row.audience,
    repositories: row.repositories,
    silent: row.silent,
    unplaced: row.unplaced,
    report: row.report,
    reportText: row.reportText,
    question: row.question,
    approval: approval && !approval.by ? { head: approval.head, reason: approval.reason } : null,
    pullRequests: row.pulls,
    cost: row.cost,
    tokens: row.tokens,
    stageAt: iso(row.stageAt),
    updatedAt: iso(row.updatedAt),
    createdAt: iso(row.createdAt),
  };
}

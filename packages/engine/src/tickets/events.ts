import type { Stage } from "@farhand/protocol";
import { statement } from "@farhand/store";
import type { Command } from "../command.ts";

/** A silent Ticket's first event is its result. */
const record = statement(`
  insert into ticket_events (team_id, source_id, ticket_id, type, data)
  select t.team_id, s.id, t.id, 'ticket.' || t.stage, jsonb_build_object(
    'id', t.id, 'title', t.title, 'stage', t.stage, 'outcome', t.outcome, 'repositories', t.repositories,
    'pullRequests', (select coalesce(jsonb_agg(jsonb_build_object('url', url, 'state', state) order by created_at), '[]')
      from pull_requests where ticket_id = t.id))
  from tickets t join sources s on s.team_id = t.team_id and s.follows_tickets and s.removed_at is null
  where t.id = $1 and t.audience in ('team', 'public') and (not t.silent or t.result_at is not null)`);

/** Queues a change of stage for the Sources that follow Tickets, in the transaction that makes it. */
export async function recordStage(c: Command, ticketId: string, before: Stage, after: Stage): Promise<void> {
  if (before !== after) await record(c.db, ticketId);
}

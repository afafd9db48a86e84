import { hold } from "@farhand/loop";
import { nudgeEndpoint } from "@farhand/relay";
import { statement } from "@farhand/store";
import type { Command } from "../command.ts";

/**
 * The oldest queued Ticket that there is room for, in the Team and on its Endpoint; a follow-up may take one
 * slot more. Requested work counts silent Tickets' slots as free, and `yielding` names the one that must go.
 */
const next = statement<{ id: string; endpoints: string[]; yielding: string | null }>(`
  with working as (select id, endpoint_id, silent from tickets where team_id = $1 and slot),
  team as (select count(*) as total, count(*) filter (where not silent) as requested from working),
  machine as (select endpoint_id, count(*) as total, count(*) filter (where not silent) as requested from working group by 1)
  select t.id,
    array(select t.endpoint_id where t.endpoint_id is not null
      union select endpoint_id from calls where ticket_id = t.id and state in ('queued', 'sent', 'job')) as endpoints,
    case
      when t.silent then null
      when m.total >= (e.state ->> 'slots')::int then (select min(id) from working where silent and endpoint_id = t.endpoint_id)
      when team.total >= $2 then (select min(id) from working where silent)
    end as yielding
  from team, tickets t
    left join machine m on m.endpoint_id = t.endpoint_id
    left join endpoints e on e.id = t.endpoint_id
  where t.team_id = $1 and t.queued_at is not null and team.requested <= $2
    and case when t.silent then team.total else team.requested end < $2 + t.follow_up::int
    and coalesce(case when t.silent then m.total else m.requested end < (e.state ->> 'slots')::int + t.follow_up::int, true)
  order by t.silent, t.queued_at, t.seq limit 1`);

const set = statement("update tickets set slot = $2, queued_at = case when not $2 then now() end where id = $1");

/** Hands out free slots. Returns the Tickets that got one, or had to give one up. */
export async function fillSlots(c: Command): Promise<Map<string, boolean>> {
  const changed = new Map<string, boolean>();

  async function move(id: string, slot: boolean): Promise<void> {
    await set(c.db, id, slot);
    await hold(c, id, !slot);
    changed.set(id, slot);
  }

  for (;;) {
    const [ticket] = await next(c.db, c.teamId, c.policy.slots);
    if (!ticket) return changed;
    if (ticket.yielding) await move(ticket.yielding, false);
    await move(ticket.id, true);
    for (const endpoint of ticket.endpoints) await nudgeEndpoint(c, endpoint);
  }
}

import { hold } from "@farhand/loop";
import { statement } from "@farhand/store";
import { announce, type Command, getTicket, type Ticket } from "../command.ts";
import { ENDPOINT_AVAILABLE } from "../machines/placement.ts";
import { tellOfWait } from "../machines/waiting.ts";
import { recordStage } from "./events.ts";
import { endByPullRequests } from "./pull-requests.ts";
import { fillSlots } from "./slots.ts";
import { hasWork, stageOf, type TicketFacts } from "./stage.ts";

type Facts = TicketFacts &
  Pick<Ticket, "id" | "audience" | "stage"> & { queued: boolean; pulls: number; timer: boolean };

const readFacts = statement<Facts>(`
  select t.id, t.audience, t.stage, t.outcome, t.report, t.slot, t.queued_at is not null as queued,
    t.wake_at is not null and not t.timer ? 'reminder' as timer,
    coalesce(e.state -> 'takenOver' ? t.id, false) as taken_over,
    t.question is not null or coalesce(not t.approval ? 'by', false)
      or coalesce(e.state -> 'approvals' @> jsonb_build_array(jsonb_build_object('ticket', t.id)), false)
        -- A host that the owner never answered for, such as a tool's telemetry, must not keep finished work open.
        and not (t.report is not distinct from 'ready' and p.pulls > 0 and p.open_pulls = 0) as asking,
    t.unplaced or m.available is not null as needs_machine, coalesce(m.available, false) as machine_available,
    s.thinking, s.broken, p.pulls, p.open_pulls
  from tickets t left join endpoints e on e.id = t.endpoint_id,
    lateral (select bool_or(coalesce(${ENDPOINT_AVAILABLE}, false)) as available from calls c join endpoints e on e.id = c.endpoint_id
      where c.ticket_id = t.id and c.state in ('queued', 'sent', 'job') and not c.quiet) m,
    lateral (select bool_or(replica is not null or due_at is not null) as thinking, bool_or(broken and failures > 2) as broken
      from sessions where subject = t.id) s,
    lateral (select count(*) as pulls, count(*) filter (where state = 'open') as open_pulls
      from pull_requests where ticket_id = t.id and not past) p
  where t.id = $1`);

const setSlot = statement(`
  update tickets set slot = false, queued_at = case when $2 then now() end, follow_up = follow_up and $2 where id = $1`);

const setStage = statement(`
  update tickets set stage = $2, stage_at = case when stage = $2 then stage_at else now() end, updated_at = clock_timestamp()
  where id = $1`);

/**
 * Runs at the end of every command. Commands only record facts; this derives what follows from them:
 * whether a Ticket is over, who holds a slot, and each stage.
 */
export async function settle(c: Command): Promise<void> {
  const settled = new Map<string, Facts>();
  while (c.touched.size > 0) {
    const touched = [...c.touched];
    c.touched.clear();
    for (const facts of await Promise.all(touched.map((id) => factsOf(c, id))))
      settled.set(facts.id, await settleWork(c, facts));
  }

  for (const [id, slot] of c.slotsChanged && !c.held ? await fillSlots(c) : []) {
    settled.set(id, { ...(settled.get(id) ?? (await factsOf(c, id))), slot });
  }

  await Promise.all([...settled.values()].map((facts) => setStage(c.db, facts.id, stageOf(facts))));
  for (const facts of settled.values()) {
    const stage = stageOf(facts);
    await recordStage(c, facts.id, facts.stage, stage);
    if (stage === "waiting_for_endpoint") await tellOfWait(c, await getTicket(c, facts.id));
    announce(c, "ticket", facts.id, facts.audience);
  }
}

async function settleWork(c: Command, facts: Facts): Promise<Facts> {
  const { id } = facts;
  const pending = facts.thinking || facts.needsMachine || facts.asking || facts.takenOver || facts.timer;
  if (!facts.outcome && facts.pulls > 0 && facts.openPulls === 0 && !pending) {
    // That touches it, so it is settled again.
    await endByPullRequests(c, await getTicket(c, id));
    return facts;
  }
  const work = hasWork(facts);
  if (work === (facts.slot || facts.queued)) return facts;
  await setSlot(c.db, id, work);
  if (facts.slot) await hold(c, id, true);
  c.slotsChanged = true;
  return { ...facts, slot: false };
}

async function factsOf(c: Command, id: string): Promise<Facts> {
  const [facts] = await readFacts(c.db, id);
  return facts as Facts;
}

import { statement } from "@farhand/store";
import type { Entry } from "./entry.ts";

/** Every write by a lease's holder carries this condition, with the Session, fence and replica as $1 to $3. */
const FENCED = "id = $1 and fence = $2 and replica = $3";

/**
 * For commits that no effect rests on yet. If a crash of Postgres undoes one, the step is simply taken
 * again; and the synced commit that comes before any effect flushes it too.
 */
const UNSYNCED = "set_config('synchronous_commit', 'off', true)";

/** Moves the inbox into the log, if `lease` has a row that says `takes`. `batch` tells what was moved. */
const TAKE = `
  taken as (delete from inbox where session_id = $1 and exists (select from lease where takes) returning seq, entry),
  rows as (
    insert into log (session_id, position, team_id, entry)
    select $1, tail + row_number() over (order by seq) - 1, team, entry from lease, taken),
  batch as (select count(*) as n, json_agg(entry order by seq) as inputs from taken)`;

/** `unread` tells whether an item arrived after the statement's snapshot. */
const TAKEN = "length = length + n, unread = unread - n, urgent = urgent and unread > n";

export interface Claimed {
  teamId: string;
  kind: string;
  subject: string;
  fence: number;
  start: number;
  length: number;
  abandoned: number;
  failures: number;
  unread: number;
  entries: Entry[] | null;
  inputs: Entry[] | null;
}

/** $3 is how much of the log the replica has cached. A replica may retake a lease that it lost track of. */
export const claim = statement<Claimed>(`
  with lease as (
    select team_id as team, length as tail, idle as takes from sessions
    where id = $1 and (replica = $2 or (replica is null and not held and due_at <= now())) for update),
  ${TAKE}
  update sessions s set replica = $2, fence = fence + 1, due_at = null, idle = false, ${TAKEN}
  from lease, batch where id = $1
  returning team_id, kind, subject, fence, start, length, abandoned, failures, unread, inputs, ${UNSYNCED},
    (select json_agg(entry order by position) from log where session_id = $1 and position >= greatest(s.start, $3)) as entries`);

export const append = statement<{ waiting: boolean }>(`
  with session as (
    update sessions set length = $4::int + $5::int, start = $6 where ${FENCED} and length = $4
    returning team_id, due_at is not null or unread > 0 as waiting),
  rows as (
    insert into log (session_id, position, team_id, entry)
    select $1, $4 + n - 1, team_id, entry from session, json_array_elements($7::json) with ordinality as e (entry, n))
  select waiting, case when $8 then ${UNSYNCED} end from session`);

export const take = statement<{ waiting: boolean; inputs: Entry[] | null }>(`
  with lease as (select team_id as team, length as tail, true as takes from sessions where ${FENCED} and length = $4 for update),
  ${TAKE}
  update sessions set ${TAKEN}, due_at = case when unread > n then due_at end
  from lease, batch where id = $1 returning unread > 0 as waiting, inputs, ${UNSYNCED}`);

export const release = statement<{ due: boolean | null }>(`
  update sessions set replica = null, due_at = least(due_at, now() + $4 * interval '1 ms'), failures = $5,
    broken = $6 = 'broken', idle = $6 = 'idle'
  where ${FENCED} returning due_at <= now() and not held as due`);

import type { Db } from "@farhand/store";
import { sql } from "kysely";

/**
 * Gives the first Team a past: 33 Tickets a day, each with a Thread, ten Triggers, two replies and a pull request.
 * Fifty are still open, and one in ten is private. The newest has a long transcript. Whatever else piles up with time
 * does too: Calls, incidents, Policy versions, and the machines, tokens and schedules that have ended.
 */
export async function seedHistory(db: Db, tickets: number): Promise<void> {
  const when = `now() - (${tickets} - n) * interval '1 day' / 33`;
  const each = `generate_series(1, ${tickets}) n`;
  const tenth = `generate_series(1, ${tickets} / 10) n`;
  const audience = `case when n % 10 = 3 then 'M2' else 'team' end`;
  const open = `n % ${tickets / 50} = 0`;
  const turn = `n / ${tickets / 50} % 3`;
  const stages = "array['blocked', 'waiting_for_answer', 'waiting_for_trigger']";
  await sql
    .raw(`
    insert into members (team_id, name, role) select 'G1', 'member ' || n, 'member' from generate_series(2, 50) n;
    insert into endpoints (team_id, owner_id, name, key) select 'G1', 'M' || n, 'machine ' || n, '{}' from generate_series(1, 20) n;
    insert into presence (endpoint_id, team_id, online) select 'P' || n % 20 + 1, 'G1', n % 2 = 0 from ${each};
    insert into threads (team_id, source_id, key, label, title, audience, address, chat, open_ended)
      select 'G1', 'S1', n, 'acme/shop#' || n, 'Topic ' || n, ${audience}, '{}', false, false from ${each};
    insert into triggers (team_id, source_id, key, thread_id, audience, kind, sender, text, data, strength, verdict, ticket_id, rule, created_at)
      select 'G1', 'S1', n || ':' || k, 'H' || n, ${audience}, 'message', '{"realm":"github.com","id":"1","name":"maintainer","bot":false}',
        repeat('Some words. ', 30), '{}', case when k = 1 then 'explicit' else 'not_admitted' end,
        case when k = 1 then 'accept' else 'ignore' end, case when k = 1 then 'T' || n end,
        case when k = 2 and n % 10 = 0 then 'Crashes' end, ${when}
      from ${each}, generate_series(1, 10) k order by n, k;
    insert into sessions (team_id, kind, subject) select 'G1', 'worker', 'T' || n from ${each};
    insert into tickets (team_id, title, brief, audience, thread_id, asker_id, session_id, level, repositories, needs, silent,
        authorised_seq, assignment, stage, outcome, report, question, created_at, result_at, ended_at)
      select 'G1', 'Fix the checkout, area' || n % 150 || ', part' || n, repeat('What to do. ', 30), ${audience}, 'H' || n, 'M' || n % 7 + 1, n, 'propose',
        array['github.com/acme/repo' || n % 7], '{}', false, 0, 1,
        case when ${open} then (${stages})[${turn} + 1] else 'ended' end, case when not ${open} then 'done' end,
        case when ${open} and ${turn} = 0 then 'blocked' end, case when ${open} and ${turn} = 1 then 'Which one?' end,
        ${when}, ${when} + interval '9 minutes', case when not ${open} then ${when} + interval '20 minutes' end
      from ${each};
    insert into search_index (id, team_id, audience, words) select id, team_id, audience, strip(to_tsvector('english', title)) from tickets;
    insert into mandates (team_id, ticket_id, trigger_id, strength, level, repositories, policy_version)
      select 'G1', 'T' || n, 'E' || n * 10 - 9, 'explicit', 'propose', '{}', 1 from ${each};
    insert into assignments (ticket_id, number, team_id, endpoint_id, state) select 'T' || n, 1, 'G1', 'P' || n % 9 + 1, 'ended' from ${each};
    insert into subscriptions select 'H' || n, 'T' || n, 'G1' from ${each};
    insert into pull_requests (ticket_id, thread_id, team_id, repository, number, url, head, state)
      select 'T' || n, 'H' || n, 'G1', 'github.com/acme/shop', n, 'https://github.com/acme/shop/pull/' || n, 'abc', 'merged' from ${each};
    insert into replies (team_id, thread_id, ticket_id, kind, text, state)
      select 'G1', 'H' || n, 'T' || n, 'report', repeat('What was done. ', 20), case when n % 10 = 0 and k = 1 then 'undeliverable' else 'sent' end
      from ${each}, generate_series(1, 2) k;
    insert into usage (team_id, ticket_id, agent, model, input_tokens, cached_tokens, output_tokens)
      select 'G1', 'T' || n, 'worker', 'any', 9000, 8000, 200 from ${each}, generate_series(1, 10);
    insert into daily_usage select 'G1', current_date - n, false, 330, 1, 1, 1, 0, 5 from generate_series(0, ${tickets} / 33) n;
    insert into facts (team_id, audience, text) select 'G1', 'team', 'Fact ' || n from ${tenth};
    insert into audit (team_id, actor_id, action, detail) select 'G1', 'M1', 'stopTicket', '{}' from ${each};
    insert into calls (id, team_id, endpoint_id, ticket_id, assignment, session_id, action, state)
      select gen_random_uuid(), 'G1', 'P' || n % 9 + 1, 'T' || owner, 1, owner, '{"tool":"shell","command":"make"}', 'done'
      from ${each}, unnest(array[n, ${tickets}]) owner;
    insert into endpoints (team_id, owner_id, name, key, revoked_at) select 'G1', 'M1', 'gone ' || n, '{}', now() from ${tenth};
    insert into api_tokens (team_id, member_id, name, token_hash, revoked_at) select 'G1', 'M1', 'old', n, now() from ${tenth};
    insert into schedules (team_id, creator_id, thread_id, kind, text, time_zone, work, state)
      select 'G1', 'M1', 'H' || n, 'reminder', 'Look.', 'UTC', '{}', 'ended' from ${each};
    insert into questions (team_id, asker_id, text, answer) select 'G1', 'M1', 'Why?', 'Because.' from ${tenth};
    insert into incidents (id, team_id, audience, document, closed_at)
      select id, case when n % 2 = 0 then 'G1' end, 'team', jsonb_build_object('id', id, 'kind', 'server', 'subject', null,
        'summary', 'It was down.', 'detail', null, 'remedies', '[]'::jsonb, 'ending', 'It is up.', 'openedAt', now(), 'closedAt', now()), now()
      from (select gen_random_uuid() as id, n from ${each}) made;
    insert into policies (team_id, version, document, note) select 'G1', n + 1, document, '' from policies, ${tenth};
    update teams set policy_version = ${tickets} / 10 + 1 where id = 'G1';
    insert into log (session_id, position, team_id, entry)
      select ${tickets}, n, 'G1', json_build_object('kind', 'input', 'text', repeat('A step. ', 250)) from generate_series(0, ${tickets} - 1) n`)
    .execute(db);
  await sql`vacuum analyze`.execute(db);
}

-- Rows as the schema held them after migration 007-environments. Once released, this file never changes.
insert into teams (name) values ('Shop');
insert into members (team_id, name, role) values ('G1', 'maintainer', 'owner');
insert into policies (team_id, version, document, note)
  values ('G1', 1, '{"gate": {"default": "explicit", "places": {}, "people": [], "bots": []}, "mode": "auto", "rules": [],
    "prompts": {"router": "", "worker": "Write tests first.", "assessor": ""}, "maxScope": "propose",
    "budgets": {"ticket": {"dollars": 10, "tokens": 50000000}, "month": {"dollars": 500, "tokens": 2000000000},
      "silentTicket": {"dollars": 2, "tokens": 10000000}, "silentMonth": {"dollars": 50, "tokens": 200000000}},
    "slots": 7, "waitDays": 14, "documentationHosts": []}', 'The first.');
insert into sources (team_id, kind, name) values ('G1', 'api', 'Console and API');
insert into endpoints (team_id, owner_id, name, key)
  values ('G1', 'M1', 'laptop', '{"kty": "OKP", "crv": "Ed25519", "x": "f-RFQs3SJ0DUF2_0YYDVzKscS-GlHKsTpYoCuq1dl0o"}');
insert into threads (team_id, source_id, key, label, title, audience, address, chat, open_ended)
  values ('G1', 'S1', 'first', 'Console', 'Fix discounts', 'team', '{}', false, false);
insert into triggers (team_id, source_id, key, thread_id, audience, kind, sender, member_id, text, data, strength, verdict, ticket_id, created_at)
  values ('G1', 'S1', 'first', 'H1', 'team', 'message', '{"realm": "farhand", "id": "M1", "name": "maintainer", "bot": false}',
    'M1', 'Fix discounts', '{}', 'explicit', 'accept', 'T1', '2027-01-04T09:00:00Z');
insert into sessions (team_id, kind, subject, length) values ('G1', 'worker', 'T1', 3);
insert into log (team_id, session_id, position, entry) values
  ('G1', 1, 0, '{"kind": "input", "text": "Fix discounts", "pinned": true}'),
  ('G1', 1, 1, '{"kind": "answer", "text": "", "calls": [{"id": "c1", "name": "shell", "arguments": "{\"command\": \"node --test\"}"}]}'),
  ('G1', 1, 2, '{"kind": "result", "call": "c1", "text": "pass 1"}');
insert into tickets (team_id, title, brief, audience, thread_id, asker_id, session_id, level, repositories, needs, silent, authorised_seq, stage, outcome, ended_at)
  values ('G1', 'Fix discounts', 'A discount is a percentage.', 'team', 'H1', 'M1', 1, 'propose', '{local/shop}', '{}', false, 1, 'ended', 'done', '2027-01-04T09:05:00Z');
insert into mandates (team_id, ticket_id, trigger_id, member_id, strength, level, repositories, policy_version)
  values ('G1', 'T1', 'E1', 'M1', 'explicit', 'propose', '{local/shop}', 1);
insert into replies (team_id, thread_id, ticket_id, kind, text, state, created_at)
  values ('G1', 'H1', 'T1', 'report', 'Fixed.', 'sent', '2027-01-04T09:05:00Z');
insert into facts (team_id, audience, text, member_id) values ('G1', 'team', 'Prices are in cents.', 'M1');

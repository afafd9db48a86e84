import { createdAt, shortId, team } from "./columns.ts";

export const mail = `
create table mail_ids (
  source_id text collate "C" not null references sources,
  message_id text collate "C" not null, ${team},
  thread_key text not null,
  primary key (source_id, message_id)
);

create table mail_grants (
  source_id text collate "C" primary key references sources, ${team},
  origin text not null,
  sealed_token text not null
);

create table mail_seals (
  source_id text collate "C" not null references sources,
  seal text collate "C" not null, ${team},
  key text not null,
  primary key (source_id, seal)
);

create table mail_claims (
  trigger_id text collate "C" primary key references triggers on delete cascade, ${team},
  member_id text collate "C" not null references members,
  key text not null,
  reason text not null,
  addressed boolean not null,
  dismissed boolean not null default false
);
create index on mail_claims (member_id) where not dismissed;
create index on triggers (member_id, created_at) where data ? 'mail';

create table schedules (
  ${shortId("W")}, ${team},
  creator_id text collate "C" not null references members,
  thread_id text collate "C" not null references threads,
  trigger_id text collate "C" references triggers on delete set null,
  kind text not null,
  text text not null,
  cron text,
  time_zone text not null,
  work jsonb not null,
  state text not null default 'active',
  problem text,
  next_at timestamptz,
  last_at timestamptz,
  ticket_id text collate "C" references tickets,
  ${createdAt}
);
create index on schedules (team_id, seq) where state <> 'ended';
create index on schedules (next_at) where state in ('active', 'waiting');

create table calendar_events (
  source_id text collate "C" not null references sources, ${team},
  uid text not null,
  recurrence_id text not null,
  summary text not null,
  starts_at timestamptz not null,
  ends_at timestamptz not null,
  busy boolean not null,
  primary key (source_id, uid, recurrence_id)
);
create index on calendar_events (team_id, starts_at);
`;

import { createdAt, shortId, team } from "../columns.ts";

export const tickets = `
create table tickets (
  ${shortId("T")}, ${team},
  title text not null,
  brief text not null,
  audience text not null,
  thread_id text collate "C" not null references threads,
  asker_id text collate "C" references members,
  host_id text collate "C" references members,
  session_id bigint references sessions,
  level text not null,
  repositories text[] not null,
  needs jsonb not null,
  silent boolean not null,
  untrusted boolean not null default false,
  authorised_seq bigint not null,
  shown text[] not null default '{}',
  log_from integer not null default 0,
  overheard text[] not null default '{}',
  endpoint_id text collate "C" references endpoints,
  assignment integer not null default 0,
  unplaced boolean not null default false,
  report text,
  report_text text,
  question text,
  approval jsonb,
  timer jsonb,
  wake_at timestamptz,
  slot boolean not null default false,
  queued_at timestamptz,
  follow_up boolean not null default false,
  stage text not null default 'queued',
  stage_at timestamptz not null default now(),
  outcome text,
  cost double precision not null default 0,
  tokens bigint not null default 0,
  unpriced_tokens bigint not null default 0,
  allowances integer not null default 1,
  result_at timestamptz,
  ended_at timestamptz,
  updated_at timestamptz not null default now(),
  ${createdAt}
) with (fillfactor = 80);
create index on tickets (team_id, seq);
create index on tickets (team_id, stage, seq);
create index on tickets (team_id, updated_at) where outcome is null;
create index on tickets (team_id, endpoint_id) where slot;
create index on tickets (team_id, silent, queued_at) where queued_at is not null;
create index on tickets (endpoint_id, stage) where endpoint_id is not null and outcome is null;
create index on tickets (team_id) where unplaced;
create index on tickets (seq) where stage = 'waiting_for_endpoint';
create index on tickets (wake_at) where wake_at is not null;

create table mandates (
  seq bigint generated always as identity primary key, ${team},
  ticket_id text collate "C" not null references tickets,
  trigger_id text collate "C" not null references triggers,
  member_id text collate "C" references members,
  strength text not null,
  rule text,
  level text not null,
  repositories text[] not null,
  policy_version integer not null,
  ${createdAt}
);
create index on mandates (ticket_id, seq);
create index on mandates (trigger_id);
create function refuse_change() returns trigger language plpgsql as
  $$ begin raise exception 'Rows of % are never changed.', tg_table_name; end $$;
create trigger immutable before update on mandates for each row execute function refuse_change();
create trigger immutable before update on policies for each row execute function refuse_change();

create table assignments (
  ticket_id text collate "C" not null references tickets,
  number integer not null, ${team},
  endpoint_id text collate "C" not null references endpoints,
  state text not null default 'pending',
  end_reason text,
  ended_at timestamptz,
  ${createdAt},
  primary key (ticket_id, number)
);

create table subscriptions (
  thread_id text collate "C" not null references threads,
  ticket_id text collate "C" not null references tickets, ${team},
  primary key (thread_id, ticket_id)
);
create index on subscriptions (ticket_id);

create table correlations (
  ticket_id text collate "C" not null references tickets,
  thread_id text collate "C" not null references threads, ${team},
  primary key (ticket_id, thread_id)
);

create table pull_requests (
  ticket_id text collate "C" not null references tickets,
  thread_id text collate "C" not null references threads, ${team},
  repository text not null,
  number integer not null,
  url text not null,
  head text not null,
  state text not null default 'open',
  checks text,
  past boolean not null default false,
  data jsonb not null default '{}',
  ${createdAt},
  primary key (ticket_id, thread_id)
);
create index on pull_requests (thread_id);
create index on pull_requests (team_id, repository) where state = 'open';

create table replies (
  ${shortId("R")}, ${team},
  uid uuid not null default gen_random_uuid(),
  thread_id text collate "C" not null references threads,
  ticket_id text collate "C" references tickets,
  trigger_id text collate "C",
  kind text not null,
  status text,
  text text not null,
  footer text,
  raw boolean not null default false,
  once text,
  state text not null,
  replica uuid,
  attempts integer not null default 0,
  external_id text,
  problem text,
  sent_at timestamptz,
  ${createdAt},
  unique (thread_id, once)
);
create index on replies (thread_id, seq);
create index on replies (ticket_id, seq);
create index on replies (team_id, once) where once like 'budget:%';
create index on replies (team_id, state, seq) where state <> 'sent';
`;

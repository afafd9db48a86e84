/** Ids are a letter and a number, such as `T12`. `seq` is that number, for ordering. */
export const shortId = (letter: string): string => `
  seq bigint generated always as identity,
  id text collate "C" generated always as ('${letter}' || seq::text) stored primary key`;

export const team = `team_id text collate "C" not null references teams`;
export const createdAt = "created_at timestamptz not null default now()";

/** For the tables that every step or event writes: a foreign key would lock the Team's row each time. */
const hotTeam = `team_id text collate "C" not null`;

export const core = `
create table replicas (id uuid primary key, lock integer generated always as identity, seen_at timestamptz not null default now());
create table server_secrets (name text primary key, sealed text not null);

create table teams (
  ${shortId("G")},
  name text not null,
  policy_version integer not null default 1,
  sealed_model text,
  model_problem text,
  model_problem_at timestamptz,
  ${createdAt}
);

create table members (
  ${shortId("M")}, ${team},
  name text not null,
  role text not null,
  vouched boolean not null default false,
  time_zone text,
  removed_at timestamptz,
  ${createdAt}
);
create index on members (team_id, seq);

create table identities (
  ${team},
  realm text not null,
  external_id text not null,
  member_id text collate "C" not null references members,
  handle text not null,
  ${createdAt},
  primary key (team_id, realm, external_id)
);
create index on identities (member_id);
create index on identities (realm, external_id);

create table policies (
  ${team},
  version integer not null,
  document jsonb not null,
  author_id text collate "C" references members,
  note text not null,
  ${createdAt},
  primary key (team_id, version)
);

create table sources (
  ${shortId("S")}, ${team},
  kind text not null,
  name text not null,
  sealed_settings text,
  revision integer not null default 1,
  cursor jsonb,
  replica uuid,
  problem text,
  read_at timestamptz,
  removed_at timestamptz,
  ${createdAt}
);
create unique index on sources (team_id, kind, name) where removed_at is null;

create table threads (
  ${shortId("H")}, ${team},
  source_id text collate "C" not null references sources,
  key text not null,
  label text not null,
  title text not null,
  audience text not null,
  place text,
  repository text,
  url text,
  address jsonb not null,
  chat boolean not null,
  open_ended boolean not null,
  ${createdAt},
  unique (source_id, key)
);
create index on threads (team_id, url) where url is not null;
create index on threads (team_id, repository, seq) where repository is not null;

create table triggers (
  ${shortId("E")}, ${hotTeam},
  source_id text collate "C" not null,
  key text not null,
  thread_id text collate "C" not null,
  audience text not null,
  kind text not null,
  sender jsonb not null,
  member_id text collate "C",
  text text not null,
  quoted text,
  data jsonb not null,
  strength text not null,
  verdict text,
  reason text,
  rule text,
  ticket_id text collate "C",
  owner text collate "C",
  attempts integer not null default 0,
  declined_by text[] not null default '{}',
  ${createdAt},
  unique (source_id, key)
);
create index on triggers (team_id, seq);
create index on triggers (thread_id, seq);
create index on triggers (team_id, seq) where member_id is not null and ticket_id is not null;
create index on triggers (owner, team_id, seq) where owner is not null;

create table attachments (
  ${shortId("A")}, ${team},
  trigger_id text collate "C" not null references triggers on delete cascade,
  name text not null,
  media_type text not null,
  content bytea not null
);
create index on attachments (trigger_id);

create table sessions (
  id bigint generated always as identity primary key, ${team},
  kind text not null,
  subject text collate "C" not null,
  replica uuid,
  fence integer not null default 0,
  start integer not null default 0,
  length integer not null default 0,
  due_at timestamptz,
  held boolean not null default false,
  idle boolean not null default true,
  unread integer not null default 0,
  urgent boolean not null default false,
  abandoned integer not null default 0,
  failures integer not null default 0,
  broken boolean not null default false
) with (fillfactor = 50);
create index on sessions (subject);
create unique index on sessions (team_id, kind, subject) where kind in ('router', 'assessor');
create index on sessions (due_at) where due_at is not null and replica is null and not held;
create index on sessions (replica) where replica is not null;

create table log (
  session_id bigint not null,
  position integer not null, ${hotTeam},
  entry json not null,
  ${createdAt},
  primary key (session_id, position)
);

create table inbox (
  session_id bigint not null,
  seq bigint generated always as identity, ${hotTeam},
  entry json not null,
  primary key (session_id, seq)
);

create table endpoints (
  ${shortId("P")}, ${team},
  owner_id text collate "C" not null references members,
  name text not null,
  key jsonb not null,
  state jsonb,
  replica uuid,
  connection text,
  presence_at timestamptz not null default now(),
  revoked_at timestamptz,
  ${createdAt}
);
create index on endpoints (team_id, seq);
create index on endpoints (replica) where replica is not null;

create table presence (
  endpoint_id text collate "C" not null references endpoints,
  seq bigint generated always as identity, ${hotTeam},
  online boolean not null,
  ${createdAt},
  primary key (endpoint_id, seq)
);

create table enrolments (
  token_hash text primary key,
  team_id text collate "C" references teams,
  member_id text collate "C" references members,
  code text unique,
  name text,
  expires_at timestamptz not null
);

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

create table calls (
  id uuid primary key,
  seq bigint generated always as identity, ${hotTeam},
  endpoint_id text collate "C" not null,
  ticket_id text collate "C" not null,
  assignment integer not null,
  session_id bigint,
  action json not null,
  state text not null,
  journal uuid,
  interim json,
  result json,
  quiet boolean not null default false,
  finished_at timestamptz,
  ${createdAt}
);
create index on calls (ticket_id, seq);
create index on calls (endpoint_id, seq) where state in ('queued', 'sent', 'job');
create index on calls (ticket_id) where state in ('queued', 'sent', 'job');

create table notices (id uuid primary key, ${hotTeam});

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

create table facts (
  ${shortId("F")}, ${team},
  audience text not null,
  text text not null,
  trigger_id text collate "C",
  member_id text collate "C" references members,
  ${createdAt}
);
create index on facts (team_id, seq);

create table search_index (
  id text collate "C" primary key, ${hotTeam},
  audience text not null,
  words tsvector not null,
  ${createdAt}
);
create index on search_index using gin (words);
create index on search_index using gin (words) where id not like 'E%';

create table usage (
  seq bigint generated always as identity primary key, ${hotTeam},
  ticket_id text collate "C",
  agent text not null,
  model text not null,
  input_tokens integer not null,
  cached_tokens integer not null,
  output_tokens integer not null,
  cost double precision,
  ${createdAt}
);
create index on usage (ticket_id, seq) where ticket_id is not null;

create table daily_usage (
  ${hotTeam},
  day date not null,
  silent boolean not null,
  requests integer not null,
  input_tokens bigint not null,
  cached_tokens bigint not null,
  output_tokens bigint not null,
  unpriced_tokens bigint not null,
  cost double precision not null,
  primary key (team_id, day, silent)
) with (fillfactor = 30);
`;

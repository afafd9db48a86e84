import { createdAt, hotTeam, shortId, team } from "../columns.ts";

export const runtime = `
create table replicas (id uuid primary key, lock integer generated always as identity, seen_at timestamptz not null default now());

create table server_secrets (name text primary key, sealed text not null);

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
  connection text,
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
`;

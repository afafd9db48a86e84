import { createdAt, team } from "./columns.ts";

export const chat = `
alter table members add column peer jsonb;
create unique index on members ((peer ->> 'source')) where peer is not null;

alter table sources add column follows_tickets boolean not null default false;

create table room_members (
  member_id text collate "C" not null references members,
  source_id text collate "C" not null references sources,
  room text not null, ${team},
  account text not null,
  primary key (member_id, source_id, room)
);
create index on room_members (source_id);

create table places (
  source_id text collate "C" not null references sources,
  key text not null, ${team},
  names text[] not null,
  primary key (source_id, key)
);
create index on places (team_id) where cardinality(names) > 1;

create table ticket_events (
  source_id text collate "C" not null references sources,
  seq bigint generated always as identity, ${team},
  uid uuid not null default gen_random_uuid(),
  ticket_id text collate "C" not null references tickets on delete cascade,
  type text not null,
  data jsonb not null,
  ${createdAt},
  primary key (source_id, seq)
);

create table peer_requests (
  id text primary key, ${team},
  source_id text collate "C" not null references sources,
  ticket_id text collate "C" not null references tickets on delete cascade,
  text text not null,
  task_id text,
  state text not null,
  checked_at timestamptz,
  ${createdAt}
);
create index on peer_requests (ticket_id);
create index on peer_requests (source_id) where state <> 'closed';
`;

import { createdAt, hotTeam, shortId, team } from "../columns.ts";

export const threads = `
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
create index on threads (audience) where open_ended;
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
  attachments integer not null default 0,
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
`;

import { createdAt, shortId, team } from "./columns.ts";

export const operations = `
alter table teams add column held_at timestamptz, add column pruned_seq bigint not null default 0;

create table marks (name text primary key, at timestamptz not null, expires_at timestamptz);

create table incidents (
  id uuid primary key,
  seq bigint generated always as identity,
  team_id text collate "C" references teams,
  audience text not null,
  document jsonb not null,
  closed_at timestamptz
);
create index on incidents (team_id, seq);
create index on incidents (seq);
create index on incidents (team_id) where closed_at is null;

create table questions (
  ${shortId("Q")}, ${team},
  asker_id text collate "C" not null references members,
  text text not null,
  answer text,
  proposal jsonb,
  based_on integer,
  version integer,
  ${createdAt}
);
create index on questions (team_id, seq);
create index on questions (seq) where answer is null;

create index on replies (sent_at) where sent_at is not null;
`;

import { createdAt, hotTeam, shortId, team } from "../columns.ts";

export const teams = `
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

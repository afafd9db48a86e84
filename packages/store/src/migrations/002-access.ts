import { createdAt, shortId, team } from "./columns.ts";

const member = `member_id text collate "C" not null references members`;

export const access = `
create table sign_ins (
  token_hash text not null, ${member}, ${team},
  chosen_at timestamptz not null default clock_timestamp(),
  expires_at timestamptz not null,
  ${createdAt},
  primary key (token_hash, member_id)
);
create index on sign_ins (member_id);
create index on sign_ins (expires_at);

create table api_tokens (
  ${shortId("K")}, ${team}, ${member},
  name text not null,
  token_hash text not null unique,
  endpoint_id text collate "C" references endpoints,
  from_environment boolean not null default false,
  used_at timestamptz,
  revoked_at timestamptz,
  expires_at timestamptz,
  ${createdAt}
);
create index on api_tokens (member_id, seq) where revoked_at is null;

create table invitations (
  ${shortId("I")}, ${team},
  name text not null,
  email text,
  role text not null,
  member_id text collate "C" references members,
  inviter_id text collate "C" not null references members,
  expires_at timestamptz not null,
  ${createdAt}
);
create index on invitations (team_id, seq);
create index on invitations (email);

create table links (
  token_hash text primary key, ${team},
  purpose text not null,
  member_id text collate "C" references members,
  invitation_id text collate "C" references invitations on delete cascade,
  email text,
  expires_at timestamptz not null
);
create index on links (member_id);
create index on links (invitation_id);

create table identity_claims (
  token_hash text not null references links on delete cascade, ${team},
  realm text not null,
  external_id text not null,
  handle text not null,
  ${createdAt},
  primary key (token_hash, realm, external_id)
);

create table audit (
  seq bigint generated always as identity primary key, ${team},
  actor_id text collate "C" references members,
  action text not null,
  target text,
  detail jsonb not null,
  address text,
  ${createdAt}
);
create index on audit (team_id, seq);
create trigger immutable before update on audit for each row execute function refuse_change();

-- For the API's lists and their filters.
create index on threads (team_id, seq);
create index on triggers (team_id, strength, seq);
create index on triggers (team_id, verdict, seq);
create index on triggers (source_id, seq);
create index on triggers (ticket_id, seq) where ticket_id is not null;
create index on triggers (team_id, seq) where rule is not null and ticket_id is null;
create index on tickets (team_id, seq) where outcome is null;
create index on tickets (team_id, outcome, seq) where outcome is not null;
create index on tickets (team_id, audience, stage);
create index on tickets using gin (repositories);
create index on tickets (asker_id, seq);
create index on tickets (team_id, created_at);
create index on tickets (team_id, ended_at) where ended_at is not null;
create index on assignments (endpoint_id, ticket_id);
create index on tickets ((needs ->> 'endpoint')) where needs ->> 'endpoint' is not null;
create index on endpoints (team_id, seq) where revoked_at is null;
create index on calls (ticket_id, seq) where interim is not null;
`;

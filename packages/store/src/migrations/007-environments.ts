import { createdAt, team } from "./columns.ts";

export const environments = `
create table environments (
  name text primary key, ${team},
  ticket_id text collate "C" not null references tickets,
  assignment integer not null,
  state text not null,
  holds_work boolean not null default false,
  ${createdAt},
  unique (ticket_id, assignment)
);
create index on environments (team_id) where state <> 'removed';
`;

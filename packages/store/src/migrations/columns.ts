/** Ids are a letter and a number, such as `T12`. `seq` is that number, for ordering. */
export const shortId = (letter: string): string => `
  seq bigint generated always as identity,
  id text collate "C" generated always as ('${letter}' || seq::text) stored primary key`;

export const team = `team_id text collate "C" not null references teams`;
export const createdAt = "created_at timestamptz not null default now()";

/** For the tables that every step or event writes: a foreign key would lock the Team's row each time. */
export const hotTeam = `team_id text collate "C" not null`;

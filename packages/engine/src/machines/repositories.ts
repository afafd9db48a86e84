import { maySee, Refusal, repositoryName, type Share } from "@farhand/protocol";
import type { Db, Row } from "@farhand/store";
import { sql } from "kysely";
import type { Command, Member, Thread } from "../command.ts";

export type Endpoint = Row<"endpoints">;

/** What the Team's machines share, online or not. */
export async function sharedRepositories(db: Db, teamId: string): Promise<Share[]> {
  const { rows } = await sql<Share>`
    select distinct share ->> 'name' as name, share ->> 'kind' as kind
    from endpoints, jsonb_array_elements(state -> 'shares') share
    where team_id = ${teamId} and revoked_at is null order by 1`.execute(db);
  return rows;
}

/** Reads repositories as people write them. With none named: the Thread's, or the only one that is shared. */
export async function resolveRepositories(
  c: Command,
  named: string[] | undefined,
  thread: Pick<Thread, "repository"> & Partial<Pick<Thread, "audience">>,
  asker?: Pick<Member, "vouched">,
): Promise<string[]> {
  if (!named?.length && thread.repository) return [thread.repository];
  const shared = (await sharedRepositories(c.db, c.teamId)).map(({ name }) => name);
  if (!named?.length) return shared.length === 1 ? shared : [];

  const known = [...new Set([...shared, ...(thread.repository ? [thread.repository] : [])])];
  const places = c.db.selectFrom("places").select("names").where("teamId", "=", c.teamId);
  const renamed = await places.where(sql<boolean>`cardinality(names) > 1`).execute();
  const resolved = named.map((written) => {
    const wanted =
      repositoryName(written) ??
      written
        .trim()
        .toLowerCase()
        .replace(/(\.git)?\/*$/, "");
    const exact = known.filter((name) => name.toLowerCase() === wanted);
    const matches = exact.length > 0 ? exact : known.filter((name) => name.toLowerCase().endsWith(`/${wanted}`));
    if (matches.length === 1) return matches[0] as string;
    // A rule, a schedule or a checkout may still have the name from before a rename.
    const aliases = renamed.find(({ names }) => names.some((name) => `/${name}`.endsWith(`/${wanted}`)))?.names;
    const alias = matches.length === 0 && known.find((name) => aliases?.includes(name));
    if (alias) return alias;
    // A full name needs no machine to be known: issues can be read and filed without one.
    if (matches.length === 0 && wanted.split("/").length >= 3) return wanted;
    // The refusal may be repeated in the Thread, and the names of private repositories are the Team's own business.
    const listed = (matches.length > 0 ? matches : known).slice(0, 30).join(", ") || "none is shared yet";
    const choices =
      maySee(thread.audience ?? "team", "team") && !asker?.vouched ? listed : "they cannot be listed here";
    throw new Refusal(
      `"${written}" is not exactly one known repository (${choices}). Name one in full, as host/owner/name.`,
    );
  });
  return [...new Set(resolved)];
}

export async function findEndpoint(c: Command, idOrName: string): Promise<Endpoint> {
  const [endpoint, ...others] = await c.db
    .selectFrom("endpoints")
    .selectAll()
    .where("teamId", "=", c.teamId)
    .where("revokedAt", "is", null)
    .where(sql<boolean>`(id = ${idOrName} or lower(name) = lower(${idOrName}))`)
    .execute();
  if (!endpoint) throw new Refusal(`No machine is called "${idOrName}".`, 404);
  if (others.length > 0) {
    throw new Refusal(
      `Several machines are called "${idOrName}": ${[endpoint, ...others].map(({ id }) => id).join(", ")}.`,
    );
  }
  return endpoint;
}

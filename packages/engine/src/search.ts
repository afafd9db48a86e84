import { type Audience, visibleTo } from "@farhand/protocol";
import { type Db, statement } from "@farhand/store";
import { type RawBuilder, sql } from "kysely";

const INDEXED_CHARACTERS = 20_000;
const MAX_TERMS = 24;
/** A word found more often than this says little, and is not followed further. */
const COMMON = 400;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+/gu;

/** Scripts without spaces are indexed as overlapping pairs of characters, which needs no dictionary. */
function words(text: string): string {
  return text
    .slice(0, INDEXED_CHARACTERS)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .replace(UNSPACED, (run) => {
      const characters = [...run];
      const pairs = characters.slice(1).map((character, index) => characters[index] + character);
      return ` ${pairs.join(" ") || run} `;
    });
}

const upsert = statement(`
  insert into search_index (id, team_id, audience, words) values ($1, $2, $3, strip(to_tsvector('english', $4)))
  on conflict (id) do update set words = case when length(search_index.words) < 5000 then search_index.words || excluded.words else search_index.words end`);

/** Adds words to what finds `id`. Only Members' and Farhand's own words are indexed. */
export async function index(
  db: Db,
  item: { id: string; teamId: string; audience: Audience },
  text: string,
): Promise<void> {
  await upsert(db, item.id, item.teamId, item.audience, words(text));
}

/** Ids of Tickets, Triggers and facts, best first. A rare word counts for more, and so does a Ticket. */
export async function search(db: Db, teamId: string, reader: Audience, query: string, limit = 8): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    with terms as (select lexeme from unnest(to_tsvector('english', ${words(query)})) limit ${MAX_TERMS}),
    counted as materialized (
      select quote_literal(lexeme)::tsquery as term, ids, coalesce(cardinality(ids), 0) as hits
      from terms, lateral (
        select array_agg(id) as ids from (
          select id from search_index
          where words @@ quote_literal(lexeme)::tsquery and team_id = ${teamId} and audience = any(${visibleTo(reader)})
          limit ${COMMON}) some_hits) found)
    select id from search_index s, counted
    where id in (select unnest(ids) from counted) and s.words @@ term
    group by id
    order by sum(ln(1 + ${COMMON}::float / greatest(hits, 1))) * case when id like 'T%' then 1.2 else 1 end desc, created_at desc
    limit ${limit}`.execute(db);
  return rows.map(({ id }) => id);
}

/** SQL for a person's filter: the id in `column` has every word of `query`, or one that starts with it. */
export function hasWords(column: string, teamId: string, query: string): RawBuilder<boolean> {
  const prefixes = words(query)
    .trim()
    .split(/ +/)
    .slice(0, MAX_TERMS)
    .map((word) => word && `${word}:*`);
  return sql<boolean>`${sql.ref(column)} in (
    select id from search_index where team_id = ${teamId} and words @@ to_tsquery('english', ${prefixes.join(" & ")}))`;
}

import { type Audience, visibleTo } from "@farhand/protocol";
import { type Db, statement, toJson } from "@farhand/store";
import { type RawBuilder, sql } from "kysely";

const INDEXED_CHARACTERS = 20_000;
const MAX_TERMS = 64;
/** A word is followed to this many rows of each kind and no further, which bounds a search at any length of history. */
const FOLLOWED = { tickets: 2000, messages: 400 };
/** How many of each kind are scored on all the words. */
const FINALISTS = 100;
/** Split where the script changes, which in Japanese is mostly where a word ends. */
const UNSPACED = /\p{sc=Han}+|\p{sc=Hiragana}+|[\p{sc=Katakana}ー]+|\p{sc=Hangul}+|\p{sc=Thai}+/gu;
/** Postgres knows English's. In pairs of characters these would outnumber the words that matter. */
const CHINESE_STOP_WORDS =
  /[之以]前|上次|[这那這][个個些边邊]|好像|[还還就但可]是|一下|[为為]?什[么麼]|怎[么麼]|[我你他][们們]?|[的了吗嗎呢吧又也]/g;

/**
 * Scripts without spaces become overlapping pairs of characters, which needs no dictionary. What is stored
 * also gets each run's last character, so that every character starts some word and can be looked for alone.
 */
export function searchWords(text: string, use: "stored" | "asked"): string {
  return text
    .slice(0, INDEXED_CHARACTERS)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .replace(UNSPACED, (run) => {
      const pairs = [...run].map((character, index, all) => character + (all[index + 1] ?? ""));
      return ` ${(use === "asked" && pairs.length > 1 ? pairs.slice(0, -1) : pairs).join(" ")} `;
    });
}

const upsert = statement(`
  insert into search_index (id, team_id, audience, words)
  select id, "teamId", audience, setweight(to_tsvector('english', title), 'A') || to_tsvector('english', text)
  from json_to_recordset($1::json) as (id text, "teamId" text, audience text, title text, text text)
  on conflict (id) do update set words = case when length(search_index.words) < 5000 then search_index.words || excluded.words else search_index.words end`);

interface Findable {
  id: string;
  teamId: string;
  audience: Audience;
  title?: string;
}

/** Adds words to what finds each thing. Only Members' and Farhand's own words are indexed. */
export async function index(db: Db, entries: [Findable, text: string][]): Promise<void> {
  const rows = entries.map(([{ id, teamId, audience, title = "" }, text]) => ({
    id,
    teamId,
    audience,
    title: searchWords(title, "stored"),
    text: searchWords(text, "stored"),
  }));
  if (rows.length > 0) await upsert(db, toJson(rows));
}

/**
 * The ids of the best Tickets and facts, and of the best messages, in one order. Each kind has its own `limits`, since
 * chatter would otherwise crowd the work out. A word counts for more if it is rare, in a title, or in a short text;
 * the power lets one telling word outweigh many slight ones.
 */
export async function search(
  db: Db,
  teamId: string,
  reader: Audience,
  query: string,
  limits: { tickets: number; messages: number },
): Promise<string[]> {
  const asked = searchWords(query.replace(CHINESE_STOP_WORDS, " "), "asked");
  const prominence = sql`case when words @@ in_title then 1 else 1 / ln(3 + length(words) / 10::float8) end`;
  const rowsWith = (kind: RawBuilder<unknown>, limit: number): RawBuilder<unknown> => sql`(
    select id, ${prominence} as prominence from search_index
    where words @@ term and ${kind} and team_id = ${teamId} and audience = any(${visibleTo(reader)}) limit ${limit})`;
  const { rows } = await sql<{ id: string }>`
    with terms as materialized (
      select (quote_literal(lexeme) || case when alone then ':*' else '' end)::tsquery as term,
        (quote_literal(lexeme) || case when alone then ':*A' else ':A' end)::tsquery as in_title,
        -- Hiragana is mostly grammar.
        case when lexeme ~ '^[ぁ-ゖ]' then 0.2 else 1 end as meaning
      from unnest(to_tsvector('english', ${asked})),
        lateral (select length(lexeme) = 1 and ascii(lexeme) >= 13312 as alone) han_or_hangul
      order by positions[1] limit ${MAX_TERMS}),
    hits as materialized (
      select id, prominence, term, in_title,
        meaning * ln(1 + ${FOLLOWED.tickets}::float8 / count(*) over (partition by term)) as rarity
      from terms, lateral (
        ${rowsWith(sql`id not like 'E%'`, FOLLOWED.tickets)} union all
        ${rowsWith(sql`id like 'E%'`, limits.messages && FOLLOWED.messages)}) found),
    finalists as (
      select id, row_number() over (partition by id like 'E%' order by sum((rarity * prominence) ^ 1.5) desc, length(id) desc, id desc) as place
      from hits group by id),
    scored as (
      select id, sum((rarity * ${prominence}) ^ 1.5) as score, created_at
      from search_index, (select distinct term, in_title, rarity from hits) found
      where id = any(array(select id from finalists where place <= ${FINALISTS})) and words @@ term group by id)
    select id from (
      select *, row_number() over (partition by id like 'E%' order by score desc, created_at desc) as place from scored) ranked
    where place <= case when id like 'E%' then ${limits.messages}::int else ${limits.tickets}::int end
    order by score desc, created_at desc`.execute(db);
  return rows.map(({ id }) => id);
}

/** SQL for a person's filter: the id in `column` has every word of `query`, or one that starts with it. */
export function hasWords(column: string, teamId: string, query: string): RawBuilder<boolean> {
  const prefixes = searchWords(query, "asked")
    .trim()
    .split(/ +/)
    .slice(0, MAX_TERMS)
    .map((word) => word && `${word}:*`);
  return sql<boolean>`${sql.ref(column)} in (
    select id from search_index where team_id = ${teamId} and words @@ to_tsquery('english', ${prefixes.join(" & ")}))`;
}

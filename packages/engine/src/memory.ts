import { type Audience, Refusal, visibleTo } from "@farhand/protocol";
import type { Db, Row } from "@farhand/store";
import { announce, type Command } from "./command.ts";
import { index } from "./search.ts";

export const MAX_FACT_LENGTH = 500;

export type Fact = Row<"facts">;

export async function remember(
  c: Command,
  origin: { audience: Audience; memberId: string; triggerId?: string },
  text: string,
): Promise<Fact> {
  checkLength(text);
  const fact = await c.db
    .insertInto("facts")
    .values({ teamId: c.teamId, ...origin, text })
    .returningAll()
    .executeTakeFirstOrThrow();
  return publish(c, fact);
}

export async function editFact(c: Command, id: string, reader: Audience, text: string): Promise<Fact> {
  checkLength(text);
  await unindex(c, id, reader);
  return publish(
    c,
    await c.db.updateTable("facts").set({ text }).where("id", "=", id).returningAll().executeTakeFirstOrThrow(),
  );
}

export async function forget(c: Command, id: string, reader: Audience): Promise<void> {
  const { audience } = await unindex(c, id, reader);
  await c.db.deleteFrom("facts").where("id", "=", id).execute();
  announce(c, "memory", id, audience);
}

/** The newest facts that `reader` may see. Older ones are found by `search`. */
export function recentFacts(db: Db, teamId: string, reader: Audience, limit: number): Promise<Fact[]> {
  return visibleFacts(db, teamId, reader).orderBy("seq", "desc").limit(limit).execute();
}

export function findFact(db: Db, teamId: string, reader: Audience, id: string): Promise<Fact | undefined> {
  return visibleFacts(db, teamId, reader).where("id", "=", id).executeTakeFirst();
}

const visibleFacts = (db: Db, teamId: string, reader: Audience) =>
  db.selectFrom("facts").selectAll().where("teamId", "=", teamId).where("audience", "in", visibleTo(reader));

function checkLength(text: string): void {
  if (text.length > MAX_FACT_LENGTH) throw new Refusal(`A fact has at most ${MAX_FACT_LENGTH} characters.`, 400);
}

async function publish(c: Command, fact: Fact): Promise<Fact> {
  await index(c.db, [[fact, fact.text]]);
  announce(c, "memory", fact.id, fact.audience);
  return fact;
}

async function unindex(c: Command, id: string, reader: Audience): Promise<Fact> {
  const fact = await findFact(c.db, c.teamId, reader, id);
  if (!fact) throw new Refusal(`There is no ${id}.`, 404);
  await c.db.deleteFrom("searchIndex").where("id", "=", id).execute();
  return fact;
}

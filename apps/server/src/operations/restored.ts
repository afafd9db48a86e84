import { Engine, holdTeam } from "@farhand/engine";
import type { Db, Store } from "@farhand/store";
import { sql } from "kysely";
import { NOW } from "../time.ts";

/** Ids given out since the backup live on in branches, workspaces and messages, so they must not be given again. */
const ID_GAP = 100_000;

export async function markRestored(db: Db): Promise<void> {
  await db
    .insertInto("marks")
    .values({ name: "restored", at: NOW })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Before any work starts. Of replicas that start together one does it, and the others wait for that. */
export function holdIfRestored(store: Store): Promise<void> {
  return store.transaction(async (tx) => {
    const mark = await tx.db.deleteFrom("marks").where("name", "=", "restored").returning("name").executeTakeFirst();
    if (!mark) return;
    await sql`select setval(quote_ident(sequencename), coalesce(last_value, 0) + ${ID_GAP})
      from pg_sequences where schemaname = current_schema()`.execute(tx.db);
    const engine = new Engine(store);
    for (const { id } of await tx.db.selectFrom("teams").select("id").execute()) await engine.within(tx, id, holdTeam);
    store.log.warn("The database was restored. Each Team's work and replies are held until an admin releases them.");
  });
}

import { type Kysely, type Migration, Migrator, sql } from "kysely";
import { migrations } from "./migrations/index.ts";

/** Safe when replicas start together: the migrator holds an advisory lock. */
export async function migrate<Tables>(db: Kysely<Tables>, names = Object.keys(migrations)): Promise<void> {
  const wanted = Object.entries(migrations).filter(([name]) => names.includes(name));
  const steps = wanted.map(([name, text]): [string, Migration] => [
    name,
    { up: async (tx) => void (await sql.raw(text).execute(tx)) },
  ]);
  const provider = { getMigrations: async () => Object.fromEntries(steps) };
  const { error } = await new Migrator({ db: db.withoutPlugins(), provider }).migrateToLatest();
  if (!error) return;
  const applied = await sql<{ name: string }>`select name from kysely_migration`.execute(db).catch(() => undefined);
  const unknown = applied?.rows.find(({ name }) => !(name in migrations));
  if (unknown) throw new Error(`The database was upgraded by a newer Farhand (${unknown.name}). Upgrade this server.`);
  throw error;
}

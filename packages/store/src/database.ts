import { CamelCasePlugin, CompiledQuery, Kysely, PostgresDialect, type PostgresPoolClient } from "kysely";
import type pg from "pg";
import { keepPlan, noteUse, planName, replanning } from "./plans.ts";
import type { Tables } from "./tables/index.ts";
import { storableParameter } from "./text.ts";

export type Db = Kysely<Tables>;

/** SQL that each connection plans once. For the few statements that every step or event runs. */
export function statement<Result>(text: string): (db: Db, ...parameters: unknown[]) => Promise<Result[]> {
  keepPlan(text);
  return async (db, ...parameters) => (await db.executeQuery<Result>(CompiledQuery.raw(text, parameters))).rows;
}

export function createDb(pool: pg.Pool): Db {
  const clients = new WeakMap<pg.PoolClient, PostgresPoolClient>();

  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect();
    const known = clients.get(client);
    if (known) return known;
    let inTransaction = false;
    const query = (text: string, parameters: unknown[]): Promise<pg.QueryResult> => {
      const values = parameters.map(storableParameter);
      const run = (): Promise<pg.QueryResult> => client.query({ text, name: planName(text), values });
      if (text === "begin" || text === "commit" || text === "rollback") inTransaction = text === "begin";
      else if (inTransaction) noteUse(text);
      // A transaction is run again as a whole.
      return inTransaction ? run() : replanning(run);
    };
    const wrapped = { query, release: () => client.release() } as unknown as PostgresPoolClient;
    clients.set(client, wrapped);
    return wrapped;
  }

  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: { connect, end: async () => {} } }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}

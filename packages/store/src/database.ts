import { CamelCasePlugin, CompiledQuery, Kysely, PostgresDialect, type PostgresPoolClient } from "kysely";
import type pg from "pg";
import type { Tables } from "./tables/index.ts";
import { storableParameter } from "./text.ts";

export type Db = Kysely<Tables>;

const statementNames = new Map<string, string>();

/** SQL that each connection plans once. For the few statements that every step or event runs. */
export function statement<Result>(text: string): (db: Db, ...parameters: unknown[]) => Promise<Result[]> {
  statementNames.set(text, statementNames.get(text) ?? `farhand_${statementNames.size}`);
  return async (db, ...parameters) => (await db.executeQuery<Result>(CompiledQuery.raw(text, parameters))).rows;
}

export function createDb(pool: pg.Pool): Db {
  const clients = new WeakMap<pg.PoolClient, PostgresPoolClient>();

  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect();
    const known = clients.get(client);
    if (known) return known;
    const query = (text: string, values: unknown[]): Promise<pg.QueryResult> =>
      client.query({ text, name: statementNames.get(text), values: values.map(storableParameter) });
    const wrapped = { query, release: () => client.release() } as unknown as PostgresPoolClient;
    clients.set(client, wrapped);
    return wrapped;
  }

  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: { connect, end: async () => {} } }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}

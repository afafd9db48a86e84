import type { Writable } from "node:stream";
import { CamelCasePlugin, CompiledQuery, Kysely, PostgresDialect, type PostgresPoolClient } from "kysely";
import type pg from "pg";
import { keepPlan, noteUse, planName, plansAreOld, replanning } from "./plans.ts";
import type { Tables } from "./tables/index.ts";
import { storableParameter } from "./text.ts";

export type Db = Kysely<Tables>;

type Query = (text: string, parameters: unknown[]) => Promise<pg.QueryResult>;

const plugins = [new CamelCasePlugin({ maintainNestedObjectKeys: true })];

/** SQL that each connection plans once. For the few statements that every step or event runs. */
export function statement<Result>(text: string): (db: Db, ...parameters: unknown[]) => Promise<Result[]> {
  keepPlan(text);
  return async (db, ...parameters) => (await db.executeQuery<Result>(CompiledQuery.raw(text, parameters))).rows;
}

export function createDb(pool: pg.Pool): Db {
  return over(async () => {
    const client = await borrow(pool);
    return {
      query: (text, parameters) => replanning(() => send(client, text, parameters)),
      release: () => client.release(),
    };
  });
}

/**
 * Statements that are started together, as by `Promise.all`, share one round trip. That is why this is not
 * Kysely's transaction, which sends a statement only when the one before it has been answered.
 */
export async function inTransaction<Result>(pool: pg.Pool, work: (db: Db) => Promise<Result>): Promise<Result> {
  const client = await borrow(pool);
  let open = true;
  const query: Query = (text, parameters) => {
    if (!open) throw new Error("The transaction has ended.");
    noteUse(text);
    return sendWithOthers(client, text, parameters);
  };
  const end = (how: "commit" | "rollback"): Promise<pg.QueryResult> => {
    open = false;
    return client.query(how);
  };
  try {
    const db = over(async () => ({ query, release() {} }));
    const [, result] = await Promise.all([sendWithOthers(client, "begin", []), work(db)]);
    // After an error that `work` caught, Postgres answers a commit with a rollback, and raises nothing.
    if ((await end("commit")).command !== "COMMIT") throw new Error("A statement failed, so nothing was committed.");
    return result;
  } catch (error) {
    // It fails only with the connection, which the pool then drops.
    await end("rollback").catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}

async function borrow(pool: pg.Pool): Promise<pg.PoolClient> {
  const client = await pool.connect();
  // If this fails, so does the statement behind it.
  if (plansAreOld(client)) client.query("discard plans").catch(() => {});
  return client;
}

function over(lend: () => Promise<{ query: Query; release(): void }>): Db {
  const connect = lend as unknown as () => Promise<PostgresPoolClient>;
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool: { connect, end: async () => {} } }), plugins });
}

function send(client: pg.PoolClient, text: string, parameters: unknown[]): Promise<pg.QueryResult> {
  return client.query({ text, name: planName(text), values: parameters.map(storableParameter) });
}

/** Holds the write back until the promises that are ready have run. A write costs more than a small statement. */
function sendWithOthers(client: pg.PoolClient, text: string, parameters: unknown[]): Promise<pg.QueryResult> {
  // The embedded database has no socket.
  const stream: Partial<Writable> = (client as unknown as pg.Client).connection.stream;
  stream.cork?.();
  process.nextTick(() => stream.uncork?.());
  return send(client, text, parameters);
}

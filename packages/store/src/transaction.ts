import type pg from "pg";
import { type Db, inTransaction } from "./database.ts";
import { replanning } from "./plans.ts";
import type { Store } from "./store.ts";

/** Never wait on the network, or use `store.db`, inside one: the embedded database has a single connection. */
export interface Tx {
  readonly db: Db;
  readonly store: Store;
  afterCommit(action: () => void): void;
}

export function transaction<Result>(store: Store, pool: pg.Pool, work: (tx: Tx) => Promise<Result>): Promise<Result> {
  return replanning(async () => {
    const actions: (() => void)[] = [];
    const result = await inTransaction(pool, (db) => work({ db, store, afterCommit: (each) => actions.push(each) }));
    for (const action of actions) action();
    return result;
  });
}

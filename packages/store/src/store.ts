import type { Logger } from "pino";
import { type Backend, postgresBackend } from "./backend.ts";
import { createDb, type Db } from "./database.ts";
import { Effects } from "./effects.ts";
import { migrate } from "./migrate.ts";
import { Replica } from "./replica.ts";
import type { Signals } from "./signals.ts";
import { type Tx, transaction } from "./transaction.ts";
import { Vault } from "./vault.ts";

export interface StoreOptions {
  /** Postgres, or a folder for the embedded database. */
  database: { url: string } | { folder: string };
  /** Any one of these opens the stored credentials. */
  secrets: string[];
  log: Logger;
}

async function openBackend(database: StoreOptions["database"], onError: (error: Error) => void): Promise<Backend> {
  if ("url" in database) return postgresBackend(database.url, onError);
  return (await import("./embedded.ts")).embeddedBackend(database.folder, onError);
}

/** For an operator's command: the database as it is, with no migration and without joining the replicas. */
export async function withDatabase<Result>(
  database: StoreOptions["database"],
  work: (db: Db) => Promise<Result>,
): Promise<Result> {
  const backend = await openBackend(database, () => {});
  return work(createDb(backend.pool)).finally(() => backend.close());
}

export class Store {
  readonly signals: Signals;

  private constructor(
    private readonly backend: Backend,
    readonly db: Db,
    readonly vault: Vault,
    readonly replica: Replica,
    readonly effects: Effects,
    readonly log: Logger,
  ) {
    this.signals = replica.signals;
  }

  /** Migrates, and joins the other replicas. */
  static async open({ database, secrets, log }: StoreOptions): Promise<Store> {
    const onError = (error: Error): void => log.warn(`Lost a database connection: ${error.message}`);
    const backend = await openBackend(database, onError);
    try {
      const db = createDb(backend.pool);
      await migrate(db);
      const vault = await Vault.open(db, secrets);
      const store = new Store(backend, db, vault, new Replica(backend, db, log), new Effects(backend, log), log);
      await store.effects.open();
      await store.replica.join();
      return store;
    } catch (error) {
      await backend.close();
      throw error;
    }
  }

  transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    return transaction(this, this.backend.pool, work);
  }

  /** For one statement that commits by itself, given to a function that takes a transaction. */
  get autocommit(): Tx {
    return { db: this.db, store: this, afterCommit: (action) => action() };
  }

  async close(): Promise<void> {
    await this.effects.close();
    await this.replica.leave();
    await this.backend.close();
  }
}

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createLogger, Store, type StoreOptions } from "@farhand/store";
import pg from "pg";

const TEMPLATE = "template_farhand";
const SECRET = "a secret for tests";

export const testLog = createLogger({ level: process.env.FARHAND_TEST_LOG ?? "error" });

/** False where no Postgres can be had: tests then run on the embedded database, or are skipped. */
export const hasPostgres = (): boolean => Boolean(process.env.FARHAND_TEST_POSTGRES);

export async function query(url: string, text: string): Promise<pg.QueryResult> {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  return client.query(text).finally(() => client.end());
}

const urlOf = (cluster: string, name: string): string => new URL(`/${name}`, cluster).href;

export async function createTemplate(cluster: string): Promise<void> {
  await query(cluster, `create database ${TEMPLATE}`);
  const store = await openTestStore({ url: urlOf(cluster, TEMPLATE) });
  await store.db.deleteFrom("serverSecrets").execute();
  await store.close();
}

/** A new, migrated database. */
export async function createDatabase(): Promise<StoreOptions["database"]> {
  const cluster = process.env.FARHAND_TEST_POSTGRES;
  if (!cluster) return { folder: path.join(fs.mkdtempSync(path.join(os.tmpdir(), "farhand-")), "database") };
  return { url: await copyDatabase(cluster, TEMPLATE) };
}

/** The address of a new database with no schema yet. */
export function emptyDatabase(): Promise<string> {
  const cluster = process.env.FARHAND_TEST_POSTGRES;
  if (!cluster) throw new Error("This needs Postgres. Skip the test unless `hasPostgres()`.");
  return copyDatabase(cluster, "template0");
}

async function copyDatabase(cluster: string, template: string): Promise<string> {
  const name = `test_${process.pid}_${randomUUID().replaceAll("-", "")}`;
  await query(cluster, `create database ${name} template ${template} strategy file_copy`);
  return urlOf(cluster, name);
}

/** Drops the databases of test files that have ended. A whole run would otherwise leave several gigabytes. */
export async function dropAbandoned(cluster: string): Promise<void> {
  const { rows } = await query(cluster, "select datname from pg_database where starts_with(datname, 'test_')");
  for (const { datname } of rows) {
    if (!isRunning(Number(datname.split("_")[1]))) await query(cluster, `drop database ${datname} with (force)`);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Open the same database twice for two replicas. */
export async function openTestStore(database?: StoreOptions["database"]): Promise<Store> {
  return Store.open({ database: database ?? (await createDatabase()), secrets: [SECRET], log: testLog });
}

import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { type Db, type StoreOptions, withDatabase } from "@farhand/store";
import { dump, load } from "@farhand/store/dump";
import { type Config, readConfig } from "../config.ts";
import { databaseOf } from "../open-store.ts";
import { markRestored } from "./restored.ts";

const NEXT = "Start the server. Each Team's work and replies are held until an admin releases them, under Health.";

/** Opening an embedded database that is not there would make an empty one. */
function existing(config: Config): StoreOptions["database"] {
  const database = databaseOf(config);
  if ("folder" in database && !fs.existsSync(database.folder))
    throw new Error(`There is no database in ${database.folder}. Set FARHAND_HOME or DATABASE_URL as for the server.`);
  return database;
}

async function* withNewlines(lines: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const line of lines) yield `${line}\n`;
}

async function* linesOf(file: string): AsyncGenerator<string> {
  const input = createGunzip();
  pipeline(fs.createReadStream(file), input).catch(() => {});
  try {
    yield* createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
  } catch (cause) {
    throw new Error(`Cannot read a backup from ${file}: ${(cause as Error).message}.`, { cause });
  }
}

export async function backUp(file: string): Promise<void> {
  const config = readConfig(process.env);
  // Renamed into place, so that a failed backup never replaces a good one.
  const draft = `${file}.${process.pid}.partial`;
  const write = (db: Db): Promise<void> =>
    pipeline(withNewlines(dump(db)), createGzip(), fs.createWriteStream(draft, { mode: 0o600, flush: true }));
  try {
    await withDatabase(existing(config), write);
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  const key = config.FARHAND_SECRET_KEY ? "FARHAND_SECRET_KEY" : path.join(config.folder, "secret.key");
  console.log(`Wrote ${file}. Keep ${key} too, in another place: the backup is of no use without it.`);
}

export async function restore(file: string): Promise<void> {
  await withDatabase(databaseOf(readConfig(process.env)), (db) => load(db, linesOf(file), markRestored));
  console.log(`Restored ${file}. ${NEXT}`);
}

export async function afterRestore(): Promise<void> {
  await withDatabase(existing(readConfig(process.env)), markRestored);
  console.log(NEXT);
}

/** Nothing can happen in between, since only one process can open the embedded database. So nothing is held. */
export async function moveToPostgres(url: string | undefined): Promise<void> {
  const { DATABASE_URL: target, ...config } = readConfig({ ...process.env, ...(url && { DATABASE_URL: url }) });
  if (!target) throw new Error("Give the address of an empty Postgres database, as an argument or as DATABASE_URL.");
  await withDatabase(existing(config), (from) => withDatabase({ url: target }, (to) => load(to, dump(from))));
  // A server that started on the old copy would repeat whatever the new one does.
  const folder = path.join(config.folder, "database");
  const kept = `${folder}-moved-${Date.now()}`;
  fs.renameSync(folder, kept);
  console.log(`Moved. From now on start the server with DATABASE_URL set. The old files are kept in ${kept}.`);
}

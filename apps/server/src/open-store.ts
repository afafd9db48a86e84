import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Logger, randomToken, Store, type StoreOptions } from "@farhand/store";
import type { Config } from "./config.ts";
import { createLog } from "./log.ts";

export function databaseOf({ DATABASE_URL: url, folder }: Config): StoreOptions["database"] {
  return url ? { url } : { folder: path.join(folder, "database") };
}

export async function openStore(config: Config, log: Logger = createLog(config)): Promise<Store> {
  const { DATABASE_URL: url, FARHAND_ADMIN_TOKEN: adminToken } = config;
  // The admin token lets replicas with homes of their own open one database.
  const secrets = config.FARHAND_SECRET_KEY ?? [readKeyFile(config.folder), ...(adminToken ? [adminToken] : [])];
  try {
    return await Store.open({
      database: databaseOf(config),
      secrets,
      log,
    });
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (!url || !(code || /timeout|terminated|password|SSL/.test(message))) throw cause;
    const where = URL.canParse(url) ? ` at ${new URL(url).host}` : "";
    const remedy = "Check DATABASE_URL, and that Postgres is running. Unset it to use the embedded database.";
    throw new Error(`Cannot use the database${where}: ${message || code}. ${remedy}`, { cause });
  }
}

function readKeyFile(folder: string): string {
  const file = path.join(folder, "secret.key");
  try {
    if (!fs.existsSync(file)) createKeyFile(file);
    const key = fs.readFileSync(file, "utf8").trim();
    if (!key) throw new Error("it is empty");
    return key;
  } catch (cause) {
    const remedy = "Mend that file, or set FARHAND_HOME to a folder that this user may write.";
    throw new Error(`Cannot use ${file}: ${(cause as Error).message}. ${remedy}`, { cause });
  }
}

/** Linked into place, so that of two servers that start together, both read the same whole key. */
function createKeyFile(file: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}`;
  fs.writeFileSync(draft, `${randomToken()}\n`, { mode: 0o600, flush: true });
  try {
    fs.linkSync(draft, file);
  } catch (error) {
    if (!fs.existsSync(file)) throw error;
  } finally {
    fs.rmSync(draft);
  }
}

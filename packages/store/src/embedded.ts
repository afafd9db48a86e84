import fs from "node:fs";
import { setFlagsFromString } from "node:v8";
import { PGlite } from "@electric-sql/pglite";
import { createPgConfig } from "@electric-sql/pglite/node-postgres";
import pg from "pg";
import { lock } from "proper-lockfile";
import { type Backend, types } from "./backend.ts";

const VACUUM_EVERY_MS = 10 * 60_000;
const LOCK_STALE_MS = 8000;

interface Emscripten {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** PGlite, plus the three things without which it loses data: a lock, fsync and vacuuming. */
export async function embeddedBackend(folder: string, onError: (error: Error) => void): Promise<Backend> {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(folder);
  // By default V8 spends a fifth of a first start on optimising code that runs only then.
  setFlagsFromString("--wasm-tiering-budget=50000000");
  const startParams = [...PGlite.defaultStartParams.filter((flag) => flag !== "-F"), "-c", "wal_sync_method=fsync"];
  const lite = await PGlite.create(folder, { startParams });
  (lite.Module as unknown as Emscripten).NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  const pool = new pg.Pool({ ...createPgConfig(lite), types, pipeline: true, max: 1, idleTimeoutMillis: 0 });
  const vacuum = setInterval(() => pool.query("vacuum analyze").catch(onError), VACUUM_EVERY_MS).unref();
  return {
    kind: "pglite",
    pool,
    async close() {
      clearInterval(vacuum);
      await pool.end();
      await lite.close();
      await unlock();
    },
  };
}

/** The lock goes by process id: one that goes by age alone is lost whenever a laptop sleeps. */
async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const holderFile = `${folder}.pid`;
  const release = await lock(folder, { stale: LOCK_STALE_MS, retries: { retries: 20, factor: 1, minTimeout: 500 } });
  try {
    const holder = fs.existsSync(holderFile) ? Number(fs.readFileSync(holderFile, "utf8")) : undefined;
    if (holder && holder !== process.pid && isRunning(holder)) {
      throw new Error(
        `Another Farhand server (process ${holder}) is using ${folder}. Stop it, or set another FARHAND_HOME. ` +
          `If that process is not Farhand, delete ${holderFile}.`,
      );
    }
    fs.writeFileSync(holderFile, String(process.pid));
  } finally {
    await release();
  }
  return () => fs.promises.rm(holderFile, { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { freePort, until } from "../wait.ts";
import { query } from "./databases.ts";

export interface PostgresCluster {
  /** Of its `postgres` database. */
  url: string;
  /** As after a crash: connections are cut, and the server recovers from its log. */
  restart(whileDown?: () => Promise<unknown>): Promise<void>;
  stop(): Promise<void>;
}

const NOBODY = 65534;
const DEBIAN = "/usr/lib/postgresql";

/** The folder of the system's Postgres programs, if it has them. */
export function findPostgres(): string | undefined {
  const versions = fs.existsSync(DEBIAN) ? fs.readdirSync(DEBIAN).map((each) => path.join(DEBIAN, each, "bin")) : [];
  const folders = [...versions.reverse(), ...(process.env.PATH ?? "").split(path.delimiter)];
  return folders.find((folder) => ["initdb", "postgres"].every((name) => fs.existsSync(path.join(folder, name))));
}

/** A private cluster in a scratch folder. */
export async function startPostgres({ fsync = false } = {}): Promise<PostgresCluster> {
  const bin = findPostgres();
  if (!bin) throw new Error("Postgres is not installed. Install version 15 or later.");
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "farhand-postgres-"));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) fs.chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: "ignore" } as const;
  const init = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  execFileSync(path.join(bin, "initdb"), init, options);

  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const settings = [`port=${port}`, `fsync=${fsync}`, "max_connections=300", "unix_socket_directories="];

  async function start(): Promise<() => Promise<unknown>> {
    const server = spawn(`${bin}/postgres`, ["-D", folder, ...settings.flatMap((each) => ["-c", each])], options);
    const exited = once(server, "exit");
    await until("Postgres accepts connections", () => query(url, "select 1").catch(() => undefined));
    return () => {
      server.kill("SIGQUIT");
      return exited;
    };
  }

  let halt = await start();
  return {
    url,
    async restart(whileDown) {
      await halt();
      await whileDown?.();
      halt = await start();
    },
    async stop() {
      await halt();
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}

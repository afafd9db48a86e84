import pg from "pg";

/** What differs between Postgres and the embedded database. Nothing else knows which it is. */
export interface Backend {
  readonly kind: "postgres" | "pglite";
  readonly pool: pg.Pool;
  /** Opens a connection that holds an advisory lock and hears notifications. Absent where there can be no peers. */
  connectPeerLine?(): Promise<pg.Client>;
  close(): Promise<void>;
}

/** Counters and sequences stay far below 2^53. */
export const types: pg.CustomTypesConfig = {
  getTypeParser: ((id: number, format?: "text") =>
    id === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(id, format)) as typeof pg.types.getTypeParser,
};

export function postgresBackend(url: string, onError: (error: Error) => void): Backend {
  const config = {
    connectionString: url,
    types,
    keepAlive: true,
    connectionTimeoutMillis: 15_000,
    // A frozen replica must not hold a Team's lock for longer than it holds its leases.
    idle_in_transaction_session_timeout: 15_000,
  };
  const pool = new pg.Pool({ ...config, pipeline: true, max: 12, idleTimeoutMillis: 300_000 });
  pool.on("error", onError);
  // A client that is lent out reports a lost connection through its next query.
  pool.on("connect", (client) => client.on("error", () => {}));
  return {
    kind: "postgres",
    pool,
    async connectPeerLine() {
      const client = new pg.Client(config).on("error", onError);
      await client.connect();
      return client;
    },
    close: () => pool.end(),
  };
}

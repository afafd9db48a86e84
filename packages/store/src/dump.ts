import { CompiledQuery } from "kysely";
import type { Db } from "./database.ts";
import { migrate } from "./migrate.ts";
import { migrations } from "./migrations/index.ts";

/**
 * A database as lines of JSON, the same from Postgres and from the embedded one: a header, then each table's
 * columns and its rows as text, then a last line. Queued effects are left out, since rows say what is still due.
 */

const FORMAT = "farhand-backup-1";
const ROWS_PER_FETCH = 50;
const CHARACTERS_PER_INSERT = 2_000_000;
const LEFT_OUT = ["kysely_migration", "kysely_migration_lock", "replicas"];

type Marker = { format?: string; migrations?: string[]; table?: string; columns?: string[] } & {
  sequences?: { name: string; value: string }[];
};

interface Table {
  name: string;
  columns: { name: string; type: string }[];
  parents: string[];
}

const run = async <Row>(db: Db, text: string, ...values: unknown[]): Promise<Row[]> =>
  (await db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows;

/** Each after those that it refers to. Names come quoted. */
async function tablesOf(db: Db): Promise<Table[]> {
  const tables = await run<Table>(
    db,
    `select quote_ident(relname) as name,
      (select json_agg(json_build_object('name', quote_ident(attname), 'type', format_type(atttypid, atttypmod)) order by attnum)
        from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns,
      to_json(array(select quote_ident(p.relname) from pg_constraint k join pg_class p on p.oid = k.confrelid
        where k.conrelid = c.oid and p.oid <> c.oid)) as parents
    from pg_class c where relkind = 'r' and relnamespace = current_schema()::regnamespace and relname <> all($1) order by 1`,
    LEFT_OUT,
  );
  const ordered = new Set<Table>();
  const visit = (table: Table): void => {
    if (ordered.has(table)) return;
    tables.filter(({ name }) => table.parents.includes(name)).forEach(visit);
    ordered.add(table);
  };
  tables.forEach(visit);
  return [...ordered];
}

/** One snapshot, so replicas may go on working. */
export async function* dump(db: Db): AsyncGenerator<string> {
  const tx = await db.startTransaction().setIsolationLevel("repeatable read").execute();
  try {
    await run(tx, "set local idle_in_transaction_session_timeout = 0");
    await run(tx, "set local timezone = 'UTC'");
    await run(tx, "set local datestyle = 'ISO'");
    const applied = await run<{ name: string }>(tx, "select name from kysely_migration order by name");
    yield JSON.stringify({ format: FORMAT, migrations: applied.map(({ name }) => name) });
    for (const { name, columns } of await tablesOf(tx)) {
      yield JSON.stringify({ table: name, columns: columns.map((column) => column.name) });
      const texts = columns.map((column) => `${column.name}::text collate "C"`);
      await run(tx, `declare rows cursor for select to_json(array[${texts}])::text as line from ${name}`);
      for (let more = true; more; ) {
        const rows = await run<{ line: string }>(tx, `fetch ${ROWS_PER_FETCH} from rows`);
        yield* rows.map(({ line }) => line);
        more = rows.length > 0;
      }
      await run(tx, "close rows");
    }
    const sequences = await run(
      tx,
      `select sequencename as name, last_value::text as value from pg_sequences
      where schemaname = current_schema() and last_value is not null`,
    );
    yield JSON.stringify({ sequences });
  } finally {
    await tx.rollback().execute();
  }
}

/** All or nothing, and only into a database with no Team. `finish` joins the same transaction. */
export async function load(db: Db, lines: AsyncIterable<string>, finish?: (tx: Db) => Promise<unknown>): Promise<void> {
  const reader = lines[Symbol.asyncIterator]();
  const header = markerIn((await reader.next()).value ?? "");
  if (header?.format !== FORMAT || !header.migrations) throw new Error("That is not a Farhand backup.");
  const unknown = header.migrations.find((name) => !(name in migrations));
  if (unknown) throw new Error(`The backup is from a newer Farhand (${unknown}). Upgrade this server.`);
  // The schema is made as it was then. The server's next start brings it up to date.
  await migrate(db, header.migrations);

  await db.transaction().execute(async (tx) => {
    await run(tx, "set local idle_in_transaction_session_timeout = 0");
    if ((await run(tx, "select 1 from teams limit 1")).length > 0)
      throw new Error("The database already holds a Team, and was left as it is. Use an empty database.");
    await run(tx, "delete from server_secrets");
    await fill(tx, { [Symbol.asyncIterator]: () => reader });
    // Their retries were effects. With no problem noted, the reconciler sends them again.
    await run(tx, "update replies set problem = null where state = 'pending'");
    await finish?.(tx);
  });
  await run(db, "analyze");
}

async function fill(tx: Db, lines: AsyncIterable<string>): Promise<void> {
  const tables = await tablesOf(tx);
  let [insert, batch] = ["", ""];
  async function flush(): Promise<void> {
    if (batch) await run(tx, insert, `[${batch.slice(1)}]`);
    batch = "";
  }

  let sequences: Marker["sequences"];
  for await (const line of lines) {
    if (line.startsWith("[")) {
      batch += `,${line}`;
      if (batch.length > CHARACTERS_PER_INSERT) await flush();
      continue;
    }
    await flush();
    const marker = markerIn(line) ?? {};
    sequences = marker.sequences;
    if (sequences) continue;
    // Only names from the catalogue reach a statement.
    const table = tables.find(({ name }) => name === marker.table);
    if (!table || table.columns.length !== marker.columns?.length) throw new Error("The backup is damaged.");
    const values = table.columns.map(({ name, type }) => `(r ->> ${marker.columns?.indexOf(name)})::${type}`);
    insert = `insert into ${table.name} (${table.columns.map(({ name }) => name)}) overriding system value
      select ${values} from json_array_elements($1::json) r`;
  }
  if (!sequences) throw new Error("The backup is cut short.");
  for (const { name, value } of sequences) await run(tx, "select setval(quote_ident($1), $2)", name, value);
}

function markerIn(line: string): Marker | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

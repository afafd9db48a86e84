import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createDatabase, hasPostgres, openTestStore, testLog } from "@farhand/testkit/postgres/databases";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Store, statement } from "../src/index.ts";

async function open(database) {
  const store = await openTestStore(database);
  onTestFinished(() => store.close());
  return store;
}
const addTeam = (db, name) => db.insertInto("teams").values({ name }).returningAll().executeTakeFirstOrThrow();

test("any text can be stored, as text and inside JSON", async () => {
  const { db } = await open();
  const team = await addTeam(db, "a\0b\ud83d");
  expect(team).toMatchObject({ id: "G1", seq: 1, name: "a\uFFFDb\uFFFD" });
  const unit = fc.constantFrom("a", "\0", "\ud83d", "\ude00", "\\", "u0000", '"', "語");
  const stored = fc.asyncProperty(fc.string({ unit }), async (text) => {
    const source = { teamId: team.id, kind: "test", name: crypto.randomUUID(), cursor: { text } };
    const { cursor } = await db.insertInto("sources").values(source).returning("cursor").executeTakeFirstOrThrow();
    expect(cursor.text).toBe(text.toWellFormed().replaceAll("\0", "\uFFFD"));
  });
  await fc.assert(stored, { seed: 1, numRuns: 60 });
});

test("an effect runs only if its transaction commits, and again if it fails", async () => {
  const store = await open();
  const seen = [];
  store.effects.handle({ name: "note" }, async (data) => {
    if (seen.push(data) === 1) throw new Error("not yet");
  });
  store.effects.start();
  const rolledBack = store.transaction(async (tx) => {
    await store.effects.enqueue(tx, { name: "note" }, "lost");
    throw new Error("roll back");
  });
  await expect(rolledBack).rejects.toThrow("roll back");
  await store.transaction((tx) => store.effects.enqueue(tx, { name: "note" }, "kept"));
  await expect.poll(() => seen).toEqual(["kept", "kept"]);
});

test.for(["postgres", "embedded"])(
  "on %s, statements that are sent together fail and roll back together",
  async (kind) => {
    const folder = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "store-")), "data");
    const store = await open(kind === "embedded" ? { folder } : undefined);
    const add = statement("insert into teams (name) values ($1) returning name");
    let leaked;
    const failed = store.transaction(({ db }) => {
      leaked = db;
      return Promise.all([add(db, "lost"), add(db, null), add(db, "lost too")]);
    });
    await expect(failed).rejects.toThrow("not-null constraint");
    await expect(add(leaked, "late")).rejects.toThrow("The transaction has ended.");
    const swallowed = store.transaction(({ db }) => Promise.allSettled([add(db, "lost"), add(db, null)]));
    await expect(swallowed).rejects.toThrow("nothing was committed");

    const added = await store.transaction(({ db }) => Promise.all(["a", "b", "c"].map((name) => add(db, name))));
    const stored = await store.db.selectFrom("teams").select("name").orderBy("seq").execute();
    expect(stored).toEqual([{ name: "a" }, { name: "b" }, { name: "c" }]);
    expect(added.flat()).toEqual(stored);
  },
);

test("a statement that was planned on a small table takes to its index when the table has grown", async () => {
  const store = await open();
  const find = statement("select from notices where id = any($1)");
  const ids = Array.from({ length: 20 }, () => crypto.randomUUID());
  const scans = statement("select seq_scan from pg_stat_xact_user_tables where relname = 'notices'");
  const scansOfOneLookUp = () =>
    store.transaction(async ({ db }) => {
      const [before] = await scans(db);
      await find(db, ids);
      return (await scans(db))[0].seqScan - before.seqScan;
    });
  await statement("alter table notices set (autovacuum_enabled = off)")(store.db);
  await statement("analyze notices")(store.db);
  for (let use = 0; use < 10; use++) expect(await scansOfOneLookUp()).toBe(1);
  await statement("insert into notices select gen_random_uuid(), 'G1' from generate_series(1, 50000)")(store.db);
  await expect.poll(scansOfOneLookUp, { interval: 0 }).toBe(0);
});

test("credentials open with any secret that was once given beside a known one, and with no other", async () => {
  const database = await createDatabase();
  const using = async (secrets, work) => {
    const store = await Store.open({ database, secrets, log: testLog });
    return work(store.vault).finally(() => store.close());
  };
  const sealed = await using(["old"], (vault) => vault.seal({ key: "sk-planted" }));
  expect(Buffer.from(sealed.split(".")[3], "base64url").toString()).not.toContain("planted");
  await using(["new", "old"], async () => {});
  expect(await using(["new"], (vault) => vault.unseal(sealed))).toEqual({ key: "sk-planted" });
  await expect(using(["other"], async () => {})).rejects.toThrow("FARHAND_SECRET_KEY");
});

test("a database from a newer release is refused", async () => {
  const database = await createDatabase();
  const store = await openTestStore(database);
  await store.db.insertInto("kyselyMigration").values({ name: "999-future", timestamp: "2999" }).execute();
  await store.close();
  await expect(openTestStore(database)).rejects.toThrow("Upgrade this server");
});

test.runIf(hasPostgres())("a signal reaches the replica that it names", async () => {
  const database = await createDatabase();
  const [first, second] = await Promise.all([open(database), open(database)]);
  const heard = [];
  first.signals.on("call", ({ id }) => heard.push(`first ${id}`));
  second.signals.on("call", ({ id }) => heard.push(`second ${id}`));
  first.signals.send("call", { id: "x" }, second.replica.id);
  await expect.poll(() => heard).toEqual(["second x"]);
});

test("the embedded database syncs each commit, runs effects, and refuses a second server", async () => {
  const folder = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "embedded-")), "database");
  const store = await openTestStore({ folder });
  const fsync = vi.spyOn(fs, "fsyncSync");
  const seen = [];
  store.effects.handle({ name: "note" }, async (data) => void seen.push(data));
  await store.transaction(async (tx) =>
    store.effects.enqueue(tx, { name: "note" }, (await addTeam(tx.db, "kept")).seq),
  );
  expect(fsync).toHaveBeenCalled();
  store.effects.start();
  await expect.poll(() => seen).toEqual([1]);
  await store.close();

  fs.writeFileSync(`${folder}.pid`, String(process.ppid));
  await expect(openTestStore({ folder })).rejects.toThrow(`Another Farhand server (process ${process.ppid})`);
  fs.rmSync(`${folder}.pid`);
  const { db } = await open({ folder });
  expect(await db.selectFrom("teams").select("name").execute()).toEqual([{ name: "kept" }]);
});

test("queries go on when a newer replica adds a column", async () => {
  const store = await open();
  await addTeam(store.db, "kept");
  const read = ({ db }) => db.selectFrom("teams").selectAll().executeTakeFirstOrThrow();
  const addColumn = (name) => store.db.schema.alterTable("teams").addColumn(name, "text").execute();
  for (let times = 0; times < 5; times++) await store.transaction(read);
  await addColumn("first");
  expect(await store.transaction(read)).toMatchObject({ name: "kept", first: null });
  await addColumn("second");
  expect(await read(store)).toMatchObject({ second: null });
});

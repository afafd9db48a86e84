import fs from "node:fs";
import path from "node:path";
import { DaemonFrame, Hello, Link, loadKey, RELAY_VERSION, ServerFrame } from "@farhand/protocol";
import { withDatabase } from "@farhand/store";
import { migrate } from "@farhand/store/migrate";
import { migrations } from "@farhand/store/migrations/index";
import { binOf, DaemonProcess, emptyDatabase, hasPostgres, scratchFolder, startServerProcess } from "@farhand/testkit";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { Journal } from "../../apps/daemon/src/daemon/journal.ts";
import { FILE_VERSION } from "../../apps/daemon/src/home/stored.ts";

const sample = (name) => path.join(import.meta.dirname, "samples", name);

test("the server upgrades and serves a database of schema 007", { timeout: 150_000 }, async () => {
  const home = scratchFolder("server");
  const database = hasPostgres() ? { url: await emptyDatabase() } : { folder: path.join(home, "server/database") };
  await withDatabase(database, async (db) => {
    await migrate(
      db,
      Object.keys(migrations).filter((name) => name < "008"),
    );
    await sql.raw(fs.readFileSync(sample("database-007.sql"), "utf8")).execute(db);
  });
  const server = await startServerProcess({ FARHAND_HOME: home, DATABASE_URL: database.url });
  onTestFinished(() => server.stop());
  const { api } = server;

  expect(await api.getTicket({ id: "T1" })).toMatchObject({ title: "Fix discounts", outcome: "done" });
  expect((await api.getThread({ id: "H1" })).messages.map(({ text }) => text)).toEqual(["Fix discounts", "Fixed."]);
  expect(JSON.stringify(await api.getTranscript({ id: "T1" }))).toMatch(/node --test/);
  expect((await api.listEndpoints()).items).toMatchObject([{ name: "laptop", online: false }]);
  expect((await api.listFacts()).items).toMatchObject([{ text: "Prices are in cents." }]);
  expect((await api.getPolicy()).policy).toMatchObject({ mode: "auto", slots: 7 });
  expect(await api.postMessage({ body: { text: "Thanks", thread: "H1" } })).toEqual({ trigger: "E2", thread: "H1" });
});

function machineFrom(name) {
  const home = scratchFolder("machine");
  fs.cpSync(sample(name), home, { recursive: true });
  return { home, daemon: new DaemonProcess([binOf("daemon")], { FARHAND_HOME: home }) };
}

test("the daemon reads its files of version 1", async () => {
  const { home, daemon } = machineFrom("daemon-1");
  expect(JSON.parse(await daemon.farhand(["status", "--json"]))).toMatchObject({
    name: "laptop",
    access: "team",
    slots: 3,
    shares: [{ name: "local/shop", kind: "git" }],
    workspaces: [{ ticket: "T1", title: "Fix discounts", kept: true }],
  });
  expect(await daemon.farhand(["secret", "list"])).toMatch(/SHOP_TOKEN.*shop\.example\.org/);

  const file = fs.readdirSync(path.join(home, "daemon")).find((name) => name.startsWith("journal-"));
  const journal = new Journal(path.join(home, "daemon", file));
  expect(journal.id).toBe("22222222-2222-4222-8222-222222222222");
  expect(journal.unacknowledged().map(({ result }) => result.status)).toEqual(["done", "unknown"]);
});

test("the daemon refuses a newer version's file, and leaves it as it was", async () => {
  const { home, daemon } = machineFrom("daemon-1");
  const newer = JSON.stringify({ version: FILE_VERSION + 1 });
  fs.writeFileSync(path.join(home, "policy.json"), newer);
  await expect(daemon.farhand(["config", "slots", "2"])).rejects.toThrow("Upgrade farhand");
  expect(fs.readFileSync(path.join(home, "policy.json"), "utf8")).toBe(newer);
});

test("a machine that follows its server to a new address keeps all else", async () => {
  const { home, daemon } = machineFrom("daemon-1");
  const identity = () => JSON.parse(fs.readFileSync(path.join(home, "daemon/identity.json"), "utf8"));
  const before = identity();
  await daemon.farhand(["reconnect", "127.0.0.1:2/"]);
  expect(identity()).toEqual({ ...before, url: "http://127.0.0.1:2" });
});

test.each([
  ["server", ServerFrame],
  ["daemon", DaemonFrame],
])("the %s's stored frames of this relay version still verify, and mean the same", async (side, incoming) => {
  const {
    hello,
    connection,
    [side]: sent,
  } = JSON.parse(fs.readFileSync(sample(`relay-${RELAY_VERSION}.json`), "utf8"));
  const { version, endpoint, clock } = Hello.parse(hello);
  const key = await loadKey(sent.key);
  const link = new Link({ endpoint, connection, ownKey: key, peerKey: key, incoming, now: () => clock });
  expect(version).toBe(RELAY_VERSION);
  expect(await Promise.all(sent.frames.map(({ signed }) => link.open(signed)))).toEqual(
    sent.frames.map(({ frame }) => frame),
  );
});

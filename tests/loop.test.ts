import { randomUUID } from "node:crypto";
import { createTeam } from "@farhand/engine";
import { createSession, defineTool, give, interrupt, LeaseLost, Loop, runTurn, spill } from "@farhand/loop";
import { createDatabase, hasPostgres, openTestStore, until } from "@farhand/testkit";
import fc from "fast-check";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";

const usage = { model: "test", inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 };
const call = (name, args = {}) => ({
  id: randomUUID(),
  name,
  arguments: typeof args === "string" ? args : JSON.stringify(args),
});

/** Writes a row in the same commit as its result. */
const note = defineTool({
  name: "note",
  description: "",
  parameters: z.object({ text: z.string() }),
  run: ({ text }, { commit, session }) =>
    commit(async ({ db }) => {
      await db.insertInto("facts").values({ teamId: session.teamId, audience: "team", text }).execute();
      return `noted ${text}`;
    }),
});
const echo = defineTool({
  name: "echo",
  description: "",
  parameters: z.object({ text: z.string() }),
  run: async ({ text }) => text,
});

async function replica(database, answer, watch = () => {}) {
  const store = await openTestStore(database);
  const complete = async (request) => ({
    answer: { kind: "answer", text: "", calls: (await answer(request)) ?? [] },
    usage,
  });
  const mind = {
    system: "",
    tools: [note, echo],
    context: {},
    model: { window: 1e6, complete },
    maxResultTokens: 100,
    failed: async () => {},
  };
  const loop = new Loop(store, { test: { run: (session) => watch(session) ?? runTurn(session, mind) } });
  loop.start();
  onTestFinished(() => loop.stop().then(() => store.close()));
  const { db } = store;
  const { team } = await store.transaction((tx) => createTeam(tx, "Test", "owner"));
  return {
    store,
    async open(text) {
      const id = await createSession(store.autocommit, { teamId: team.id, kind: "test", subject: "" });
      await give(store.autocommit, id, { text });
      return id;
    },
    async logAtRest(id) {
      const resting = db
        .selectFrom("sessions")
        .select("id")
        .where("id", "=", id)
        .where(sql`replica is null and due_at is null`);
      await until("the Session rests", () => resting.executeTakeFirst());
      return (await db.selectFrom("log").select("entry").where("sessionId", "=", id).orderBy("position").execute()).map(
        ({ entry }) => entry,
      );
    },
  };
}

test("broken arguments and unknown tools go back to the model, and long results are spilled", async () => {
  const calls = [
    call("nope"),
    call("echo", "{not json"),
    call("echo", { text: 1 }),
    call("echo", { text: "😀".repeat(999) }),
  ];
  const { open, logAtRest } = await replica(undefined, ({ messages }) => (messages.length === 1 ? calls : []));
  const [unknown, broken, wrong, long] = (await logAtRest(await open("Go"))).filter(({ kind }) => kind === "result");
  expect([unknown, broken, wrong].map(({ text, isError }) => isError && text)).toEqual([
    expect.stringContaining("The tools are: note, echo"),
    expect.stringContaining("not a valid JSON"),
    expect.stringContaining("expected string"),
  ]);
  expect(long.text).toMatch(/characters left out: recall O5 with offset \d+/);
  expect(long.text.isWellFormed()).toBe(true);
  expect(long.whole).toHaveLength(1998);
});

test("whichever database write is the last before a crash, each of three calls has one result and one effect", async () => {
  let [writes, crashAt] = [0, 0];
  const answer = ({ messages }) =>
    messages.length === 1
      ? ["a", "b", "c"].map((name) => call(name === "b" ? "echo" : "note", { text: `${messages[0].text}${name}` }))
      : [];
  const crashAfterWrite = (session) => {
    session.events.on("commit", () => {
      if (++writes !== crashAt) return;
      // What a peer finds once it has buried this replica.
      session.abort(new LeaseLost());
      void store.db
        .updateTable("sessions")
        .set({ replica: null, dueAt: sql`now()` })
        .where("id", "=", session.id)
        .execute();
    });
  };
  const { store, open, logAtRest } = await replica(undefined, answer, crashAfterWrite);
  for (crashAt = 1; crashAt <= 5; crashAt++) {
    writes = 0;
    const log = await logAtRest(await open(String(crashAt)));
    expect(writes).toBeGreaterThanOrEqual(crashAt);
    expect(log.map(({ text }) => text)).toEqual([
      `${crashAt}`,
      "",
      `noted ${crashAt}a`,
      `${crashAt}b`,
      `noted ${crashAt}c`,
      "",
    ]);
  }
  expect(await store.db.selectFrom("facts").select("text").execute()).toHaveLength(10);
});

test("input given at any moment is read once, in order", async () => {
  const { store, open, logAtRest } = await replica(undefined, ({ messages }) =>
    messages.at(-1).kind === "input" ? [call("echo", { text: "x" })] : [],
  );
  const property = fc.asyncProperty(fc.array(fc.nat(4), { minLength: 1, maxLength: 12 }), async (pauses) => {
    const id = await open("0");
    for (const [index, pause] of pauses.entries()) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      await store.transaction((tx) => give(tx, id, { text: String(index + 1) }));
    }
    const log = await logAtRest(id);
    expect(log.filter(({ kind }) => kind === "input").map(({ text }) => Number(text))).toEqual([
      ...Array(pauses.length + 1).keys(),
    ]);
    expect(log.at(-1)).toMatchObject({ kind: "answer", calls: [] });
  });
  await fc.assert(property, { seed: 2, numRuns: 25 });
});

test("a stop aborts the request in flight", async () => {
  let signal;
  const hang = (request) => {
    signal = request.signal;
    return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  };
  const { store, open, logAtRest } = await replica(undefined, hang);
  const id = await open("Go");
  await until("the model is asked", () => signal);
  await store.transaction((tx) => interrupt(tx, [id]));
  expect(signal.aborted).toBe(true);
  expect(await logAtRest(id)).toHaveLength(1);
});

test.runIf(hasPostgres())("a replica that was frozen past its lease can write nothing when it thaws", async () => {
  const database = await createDatabase();
  let thaw;
  let stale;
  const freeze = () =>
    new Promise((resolve) => {
      thaw = () => resolve([call("note", { text: "stale" })]);
    });
  const frozen = await replica(database, freeze, (session) => {
    stale = session;
  });
  const id = await frozen.open("Go");
  await until("the model is asked", () => thaw);
  const heir = await replica(database, ({ messages }) =>
    messages.length === 1 ? [call("note", { text: "fresh" })] : [],
  );
  await heir.store.db.updateTable("sessions").set({ replica: heir.store.replica.id }).execute();
  heir.store.signals.receive(["session", { id }]);
  const log = await heir.logAtRest(id);

  thaw();
  await until("its write is refused", () => stale.signal.reason instanceof LeaseLost);
  expect(await heir.logAtRest(id)).toEqual(log);
  expect(await heir.store.db.selectFrom("facts").select("text").execute()).toEqual([{ text: "fresh" }]);
});

test("spilling keeps text well formed, bounded, and whole when it fits", () => {
  const property = fc.property(
    fc.string({ unit: "grapheme", maxLength: 3000, size: "max" }),
    fc.integer({ min: 10, max: 500 }),
    (text, tokens) => {
      const cut = spill(text, tokens, () => "more");
      expect(cut.isWellFormed()).toBe(true);
      expect(cut.length).toBeLessThan(tokens * 3.5 + 60);
      if (text.length < tokens / 2) expect(cut).toBe(text);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
});

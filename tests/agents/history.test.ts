import { assess } from "@farhand/agents/assessor/assess";
import { recall } from "@farhand/agents/context/recall";
import { searchAs } from "@farhand/agents/context/search";
import { routerViewer } from "@farhand/agents/context/viewer";
import { nextBatch } from "@farhand/agents/router/batch";
import { board } from "@farhand/agents/router/board";
import { getTrigger, waitingFor } from "@farhand/engine";
import { call, hasPostgres, say, startFarhand, triggersIn } from "@farhand/testkit";
import { sql } from "kysely";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { seedPast } from "./past.ts";

const planted = {
  700: { title: "Parcels to Åland are charged the mainland rate" },
  800: { title: "Correct the locale fallback order", said: "That is why the Icelandic prices showed up in euros." },
  900: { title: "跨境包裹的关税重复计算" },
  1000: { title: "領収書の宛名が旧姓のままになる" },
  1100: { title: "对账任务发生死锁" },
};

/** Searches with the message as it stands. Then it opens the best message's Thread, unless a Ticket is first. */
function router({ messages, last }) {
  const from = messages.findLastIndex(({ role }) => role === "user");
  const [{ id, text }] = triggersIn(messages[from].text);
  if (from === messages.length - 1) return call("search", { query: text });
  const ticket = (last.startsWith("<thread") ? /<ticket id="(T\d+)"/ : /^<ticket id="(T\d+)"/).exec(last)?.[1];
  if (ticket) return call("send_to_ticket", { trigger: id, ticket });
  return call("recall", { id: /thread="(H\d+)"/.exec(last)[1] });
}

describe.skipIf(!hasPostgres())("with 100,000 Triggers and 5,000 Tickets (skipped without Postgres)", () => {
  let farhand, tickets;
  const viewer = (db = farhand.store.db) => routerViewer(db, farhand.teamId, "team");

  beforeAll(async () => {
    farhand = await startFarhand({ script: (request) => (request.agent === "router" ? router(request) : say("Yes.")) });
    tickets = await seedPast(farhand.store.db, 5000, { planted });
  }, 300_000);
  afterAll(() => farhand.close());

  test.each([
    ["Didn't we have something with the wrong shipping rate for Aland parcels ages ago? It is back.", "T700"],
    ["That thing with Icelandic prices is happening again", "T800"],
    ["之前那个关税的问题好像又出现了", "T900"],
    ["以前の宛名の件ですが、また起きているようです", "T1000"],
    ["锁", "T1100"],
  ])("%s reaches %s", async (text, ticketId) => {
    const before = farhand.model.requests.length;
    const { trigger } = await farhand.ask(text);
    await expect.poll(async () => (await getTrigger(viewer(), trigger)).verdict).not.toBeNull();
    expect(await getTrigger(viewer(), trigger)).toMatchObject({ ticketId });
    const requests = farhand.model.requests.slice(before).filter(({ agent }) => agent === "router");
    // The search, at most two recalls, and the decision.
    expect(requests.length).toBeLessThanOrEqual(4);
    for (const { inputTokens } of requests) expect(inputTokens).toBeLessThanOrEqual(16_000);
  });

  test.each(["en", "zh", "ja"])("a Ticket is listed though each of its words is common: %s", async (code) => {
    const old = tickets.slice(1200, 3600).filter(({ language }) => language === code);
    const sample = old.filter((_, index) => index % Math.floor(old.length / 20) === 0).slice(0, 20);
    const missed = [];
    for (const { id, vague } of sample)
      if (!(await searchAs(viewer(), vague)).includes(`id="${id}"`)) missed.push(vague);
    expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(1);
  });

  test("the telling word of a long query is not dropped", async () => {
    const rambling = "上周开会讨论过，客户反馈说之前那个问题好像又出现了，我这边没问题，麻烦帮忙查一下，就是跨境";
    expect(await searchAs(viewer(), rambling)).toContain('id="T900"');
  });

  const signal = new AbortController().signal;
  const open = (id) => (reader) => recall(reader, { id, sessionId: 1, maxTokens: 1500 });
  const newest = (reader) => getTrigger(reader, "E99990");
  test.each([
    ["search for rare words", 1000, (reader) => searchAs(reader, "Icelandic mainland nowhere")],
    ["search for common words", 25_000, (reader) => searchAs(reader, tickets[2000].vague)],
    ...["T2000", "H2000", "E40000", "R2000"].map((id) => [`recall ${id}`, 100, open(id)]),
    ["the board", 200, (reader) => board(reader, 2500)],
    ["a public board, with nothing on it", 200, ({ db }) => board(routerViewer(db, farhand.teamId, "public"), 2500)],
    ["the queue", 100, (reader) => waitingFor(reader, "router", "team", 30)],
    ["a batch", 100, async (reader) => nextBatch(reader, [await newest(reader)], 3000)],
    [
      "the Assessor's neighbours",
      200,
      async (reader) => {
        const setup = await farhand.models.setup(farhand.teamId);
        const rules = [{ name: "Any", when: "Always." }];
        await assess(reader.db, setup, { triggers: [await newest(reader)], rules, duplicates: false, signal });
      },
    ],
  ])("%s reads at most %i rows", async (_, limit, read) => {
    const rows = await farhand.store.transaction(async ({ db }) => {
      const count = sql`select sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::int as rows from pg_stat_xact_user_tables`;
      const before = (await count.execute(db)).rows[0].rows;
      await read(viewer(db));
      return (await count.execute(db)).rows[0].rows - before;
    });
    expect(rows).toBeLessThanOrEqual(limit);
  });
});

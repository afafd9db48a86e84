import { ingest } from "@farhand/engine/admission/ingest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { connectForum, forum, forumEvent } from "./events.ts";
import { route, wait } from "./script.ts";
import { start } from "./start.ts";

const said = fc.tuple(
  fc.constantFrom("owner", "owner", "collaborator", "outsider", "bot"),
  fc.constantFrom("first", "second", "both", "unfollowed"),
  fc.constantFrom("in blue", "in red", "@farhand and soon", "see https://forum.example/second", "approve", "stop"),
  fc.constantFrom({}, {}, {}, { burst: true }, { kind: "event" }, { kind: "note" }),
);

test("Triggers that arrive together end as they would have one by one", async () => {
  const f = await start({ router: route, worker: wait }, { channels: [forum()] });
  const write = await connectForum(f);
  const { thread: both } = await write("outsider", "both", "Hello.");
  for (const [index, key] of ["first", "second"].entries()) {
    const ticketId = `T${index + 1}`;
    await write("owner", key, "@farhand paint it");
    await f.ticket(ticketId, "waiting_for_trigger");
    await f.store.db.insertInto("subscriptions").values({ teamId: f.teamId, threadId: both, ticketId }).execute();
  }
  const waiting = { question: "Which colour?", approval: { head: "abc", reason: "It changes CI." } };
  await f.store.db.updateTable("tickets").set(waiting).where("id", "=", "T1").execute();
  const { sourceId } = await f.store.db
    .selectFrom("threads")
    .select("sourceId")
    .where("id", "=", both)
    .executeTakeFirst();

  /** What the batches leave behind, with ids and times blanked. It is rolled back, so no agent ever runs. */
  const outcomeOf = (batches) =>
    f.engine
      .command(f.teamId, async (c) => {
        for (const batch of batches) await ingest(c, sourceId, batch);
        const read = (table, order, ...columns) => c.db.selectFrom(table).select(columns).orderBy(order).execute();
        const rows = await Promise.all([
          read("triggers", "seq", "key", "strength", "verdict", "reason", "ticketId", "owner"),
          read("tickets", "seq", "outcome", "question", "approval", "followUp", "overheard", "untrusted"),
          read("inbox", "seq", "sessionId", "entry"),
          read("replies", "seq", "ticketId", "kind", "text"),
        ]);
        throw JSON.stringify(rows, null, 1).replace(/\b[EHM]\d+\b|\d{4}-\d\d-\d\dT[\d:]+Z/g, "_");
      })
      .catch((thrown) => (typeof thrown === "string" ? thrown : Promise.reject(thrown)));

  const same = fc.asyncProperty(fc.array(said, { minLength: 2, maxLength: 12, size: "max" }), async (sayings) => {
    const events = sayings.map((saying) => forumEvent(f, ...saying));
    expect(await outcomeOf([events])).toBe(await outcomeOf(events.map((event) => [event])));
  });
  await fc.assert(same, { seed: 1, numRuns: 60 });
});

import { recordUsage } from "@farhand/engine";
import { call, faults, startFarhand, until } from "@farhand/testkit";
import { expect, test } from "vitest";
import { connectForum, forum } from "./events.ts";
import { decided, report, steps } from "./script.ts";
import { start } from "./start.ts";

test("admins hear once at 80% and once at 100% of a budget that only the Assessor spends", async () => {
  const rules = [{ name: "Bugs", when: "A bug.", brief: "Fix it." }];
  const policy = { gate: { default: "candidate", people: ["*"] }, rules };
  const f = await start({ assessor: () => call("no_match", {}) }, { channels: [forum()], policy });
  const say = await connectForum(f);
  for (const cost of [390, 20, 20, 80, 0]) {
    const usage = { model: "scripted", inputTokens: 1, cachedTokens: 0, outputTokens: 1, cost };
    await recordUsage(f.db, { teamId: f.teamId, agent: "assessor" }, [usage]);
    await decided(f, await say("outsider", "issue", "Hello", { audience: "public" }));
  }
  const replies = f.db.selectFrom("replies").innerJoin("threads", "threads.id", "threadId");
  expect(await replies.select(["text", "audience"]).orderBy("replies.seq").execute()).toEqual([
    { audience: f.owner.id, text: expect.stringContaining("80% of the Team's monthly budget of $500.") },
    { audience: f.owner.id, text: expect.stringContaining("all of the Team's monthly budget of $500,") },
  ]);
});

test("a server that starts with a mended key waits out no backoff", async () => {
  const first = await startFarhand({ script: () => faults.http(401, "Wrong key.") });
  const { thread } = await first.ask("Work");
  await until("it says so", async () => (await first.replies(thread)).length > 0);
  await first.stop();
  await first.store.db
    .updateTable("sessions")
    .set({ dueAt: new Date(2099, 0) })
    .execute();
  const f = await start({ worker: steps(report("ready")) }, { database: first.database }).finally(first.close);
  await f.ticket("T1", "ended");
});

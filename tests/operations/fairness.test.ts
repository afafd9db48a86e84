import { createTeam, Engine } from "@farhand/engine";
import { hasPostgres, openTestStore } from "@farhand/testkit";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";

async function twoTeams() {
  const store = await openTestStore();
  let unblock;
  const blocked = new Promise((resolve) => {
    unblock = resolve;
  });
  onTestFinished(() => unblock() ?? store.close());
  const found = async (name) => (await store.transaction((tx) => createTeam(tx, name, "owner"))).owner.teamId;
  return { store, blocked, unblock, noisy: await found("Noisy"), quiet: await found("Quiet") };
}

test.skipIf(!hasPostgres())("a Team with 200 commands that hang does not hold up another's", async () => {
  const { store, blocked, unblock, noisy, quiet } = await twoTeams();
  const engine = new Engine(store);
  const flood = Array.from({ length: 200 }, () => engine.command(noisy, () => blocked));
  expect(await engine.command(quiet, async (c) => c.teamId)).toBe(quiet);
  unblock();
  await Promise.all(flood);
});

test("a Team with 100 effects that hang does not hold up another's, and all of them run in the end", async () => {
  const { store, blocked, unblock, noisy, quiet } = await twoTeams();
  const [effect, done] = [{ name: "send" }, []];
  store.effects.handle(effect, async ({ teamId }) => {
    if (teamId === noisy) await blocked;
    done.push(teamId);
  });
  for (const teamId of [...Array(100).fill(noisy), quiet])
    await store.effects.enqueue(store.autocommit, effect, { teamId });
  store.effects.start();
  await expect.poll(() => done).toEqual([quiet]);
  // By these, the effects of a replica that died are found long before they would expire.
  const { rows } = await sql`select distinct heartbeat_seconds from pgboss.job where state = 'active'`.execute(
    store.db,
  );
  expect(rows).toEqual([{ heartbeatSeconds: 30 }]);
  unblock();
  await expect.poll(() => done.length).toBe(101);
});

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { createTeam } from "@farhand/engine";
import { generateKey, loadKey, publicHalf, RELAY_PATH } from "@farhand/protocol";
import { freePort, openTestStore, Program, startServerProcess, until } from "@farhand/testkit";
import { sql } from "kysely";
import { startCrowd } from "../crowd.ts";
import { time } from "../frame.ts";

export const names = ["endpoints"];

const A_TEAM = 100;
const AT_ONCE = 100;
const PATIENCE_MS = 300_000;
const BACK_MS = 120_000;

/** On SIGUSR2 a process collects its garbage, and prints its resident bytes. */
const PROBE = `process.on("SIGUSR2", () => { gc(); gc(); setTimeout(() => console.log("rss", process.memoryUsage.rss()), 1000) })`;
const NODE_OPTIONS = `--expose-gc --import=data:text/javascript,${encodeURIComponent(PROBE)}`;

class BareServer extends Program {
  start() {
    return this.launch(async () => this.output.includes("listening"));
  }
}

async function residentKb(program) {
  program.output = "";
  program.child.kill("SIGUSR2");
  return (await until("it tells its size", () => /rss (\d+)\n/.exec(program.output)))[1] / 1024;
}

/** The first tenth warms the process up, and the growth over the rest is what counts. */
async function kbEach(program, crowd, ids) {
  async function connect(count) {
    for (let from = crowd.online; from < count; from += AT_ONCE) {
      for (const id of ids.slice(from, from + AT_ONCE)) crowd.join(id);
      await until("they are connected", () => crowd.online >= from + AT_ONCE, PATIENCE_MS);
    }
    await sleep(1000);
    return residentKb(program);
  }
  const before = await connect(ids.length / 10);
  return ((await connect(ids.length)) - before) / (ids.length * 0.9);
}

export async function run(bench) {
  const count = bench.quick ? 2000 : 10_000;
  const [database, key] = [await bench.database(), await generateKey()];
  const store = await openTestStore(database);
  for (let team = 0; team < count / A_TEAM; team++) {
    const { owner } = await store.transaction((tx) => createTeam(tx, "Bench", "owner"));
    await sql`insert into endpoints (team_id, owner_id, name, key)
      select ${owner.teamId}, ${owner.id}, 'machine-' || n, ${publicHalf(key)} from generate_series(1, ${A_TEAM}) n`.execute(
      store.db,
    );
  }
  const ids = (await store.db.selectFrom("endpoints").select("id").orderBy(sql`random()`).execute()).map(
    ({ id }) => id,
  );
  const serverKey = await store.vault.serverSecret(store.db, "relay-key", generateKey);
  await sql`analyze`.execute(store.db);
  await store.close();

  const port = await freePort();
  const ws = JSON.stringify(createRequire(import.meta.url).resolve("ws"));
  const code = `new (require(${ws}).WebSocketServer)({ host: "127.0.0.1", port: ${port} }, () => console.log("listening"))`;
  const bare = new BareServer(["-e", code], { NODE_OPTIONS });
  const plain = startCrowd(`ws://127.0.0.1:${port}`);
  bench.defer(() => plain.close() ?? bare.stop("SIGKILL"));
  await bare.start();
  const floor = await kbEach(bare, plain, ids);
  plain.close();
  await bare.stop("SIGKILL");

  const env = { DATABASE_URL: database.url, FARHAND_SECRET_KEY: "a secret for tests", NODE_OPTIONS };
  const server = await startServerProcess(env);
  const keys = { ownKey: await loadKey(key), peerKey: await loadKey(publicHalf(serverKey)) };
  const crowd = startCrowd(server.url + RELAY_PATH, keys);
  bench.defer(() => crowd.close() ?? server.stop("SIGKILL"));
  const farhand = await kbEach(server, crowd, ids);
  bench.log(`${farhand.toFixed(1)} KB each, against ${floor.toFixed(1)}. Restarting the server…`);

  let back = 0;
  const backMs = await time(async () => {
    await server.stop();
    await until("all have left", () => crowd.online === 0);
    await server.start();
    back = await until("all are back", () => crowd.online === count && count, BACK_MS).catch(() => crowd.online);
  });
  return [
    {
      name: "endpoints",
      unit: "KB each",
      farhand,
      floor,
      target: "≤ 3× floor; all back within 60 s of a restart",
      met: farhand <= 3 * floor && backMs <= 60_000,
      note: `${count.toLocaleString("en")} in Teams of ${A_TEAM}, ${back === count ? "all" : back} back in ${(backMs / 1000).toFixed(0)} s`,
    },
  ];
}

import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createRequire } from "node:module";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createTeam } from "@farhand/engine";
import { createSession, defineTool, give, Loop, runTurn } from "@farhand/loop";
import { openTestStore } from "@farhand/testkit";
import { z } from "zod";
import { interleave, mean, median, time } from "../frame.ts";
import { instantModel, toolCall } from "../instant.ts";

export const names = ["loop.step", "loop.throughput", "loop.bytes", "wake"];

const STEPS = 500;
const SESSIONS = 50;
/** 2 KB that does not compress. */
const RESULT = randomBytes(1536).toString("base64");

const repeatAtOnce = (count, work) => Promise.all(Array.from({ length: count }, work));

async function farhand(bench, database) {
  const store = await openTestStore(database);
  const events = new EventEmitter().setMaxListeners(0);
  const tools = [
    defineTool({ name: "work", description: "", parameters: z.object({ n: z.int() }), run: async () => RESULT }),
  ];
  const plans = new Map();
  const agent = {
    async run(session) {
      const plan = plans.get(session.id);
      const model = instantModel(() => {
        const n = plan.times.push(performance.now());
        return n <= plan.steps ? toolCall("work", { n }) : undefined;
      });
      const rest = await runTurn(session, {
        system: "",
        tools,
        context: {},
        model,
        maxResultTokens: 10_000,
        failed: async () => {},
      });
      events.emit(String(session.id));
      return rest;
    },
  };
  const loop = new Loop(store, { bench: agent });
  loop.start();
  bench.defer(() => loop.stop().then(() => store.close()));
  const { team } = await store.transaction((tx) => createTeam(tx, "Bench", "owner"));
  const open = () => createSession(store.autocommit, { teamId: team.id, kind: "bench", subject: "" });

  /** Returns when it was given input, then when each model call began. */
  async function run(steps, id, through = store.autocommit) {
    const session = id ?? (await open());
    const times = [];
    plans.set(session, { steps, times });
    const began = performance.now();
    await Promise.all([once(events, String(session)), give(through, session, { text: "Go." })]);
    return [began, ...times];
  }
  return { store, open, run };
}

async function dbos(bench, require, { url }) {
  const { DBOS } = require("@dbos-inc/dbos-sdk");
  const workflow = DBOS.registerWorkflow(
    async (steps) => {
      for (let n = 1; n <= steps; n++) {
        await DBOS.runStep(async () => ({ text: "", calls: [toolCall("work", { n })] }), { name: "model" });
        await DBOS.runStep(async () => RESULT, { name: "tool" });
      }
    },
    { name: "session" },
  );
  DBOS.setConfig({ name: "bench", systemDatabaseUrl: url, logLevel: "error", systemDatabasePoolSize: 12 });
  await DBOS.launch();
  bench.defer(() => DBOS.shutdown());
  return workflow;
}

/** Two fenced commits a step, and nothing else. */
async function floor(pool) {
  await pool.query(`create table floor_sessions (id serial primary key, fence int default 1, length int default 0);
    create table floor_log (session int, position int, entry json, primary key (session, position))`);
  const text = `with s as (update floor_sessions set length = length + 1 where id = $1 and fence = 1 returning length)
    insert into floor_log select $1, length, $2 from s`;
  return async (steps) => {
    const { id } = (await pool.query("insert into floor_sessions default values returning id")).rows[0];
    for (let n = 1; n <= steps; n++) {
      for (const entry of [{ calls: [toolCall("work", { n })] }, { text: RESULT }])
        await pool.query({ name: "append", text, values: [id, entry] });
    }
  };
}

export async function run(bench) {
  const require = createRequire(path.join(bench.peers(), "package.json"));
  const database = await bench.database();
  const pool = new (require("pg").Pool)({ connectionString: database.url, max: 12 });
  bench.defer(() => pool.end());
  const ours = await farhand(bench, database);
  const contenders = { farhand: ours.run, peer: await dbos(bench, require, database), floor: await floor(pool) };
  const each = (measure) =>
    Object.fromEntries(Object.entries(contenders).map(([name, session]) => [name, () => measure(session)]));
  const rounds = bench.quick ? 3 : 7;
  const peerName = "DBOS";
  const rows = [];

  const step = await interleave(
    rounds,
    each(async (session) => (await time(() => session(STEPS))) / STEPS),
  );
  const growths = [];
  for (let round = 0; round < rounds; round++) {
    const times = (await ours.run(STEPS)).slice(1);
    const gaps = times.slice(1).map((at, index) => at - times[index]);
    growths.push(mean(gaps.slice(-50)) / mean(gaps.slice(0, 50)));
  }
  const growth = median(growths);
  const note = `last 50 steps ${growth.toFixed(2)}× first 50`;
  rows.push({
    name: "loop.step",
    unit: "ms",
    ...step,
    peerName,
    target: "≤ 0.5× peer",
    met: step.farhand <= step.peer / 2 && growth <= 1.2,
    note,
  });

  if (bench.wanted("loop.throughput")) {
    const steps = bench.quick ? 30 : 100;
    const rate = await interleave(
      rounds,
      each(
        async (session) => (SESSIONS * steps * 1000) / (await time(() => repeatAtOnce(SESSIONS, () => session(steps)))),
      ),
    );
    rows.push({
      name: "loop.throughput",
      unit: "steps/s",
      ...rate,
      peerName,
      target: "≥ 2× peer",
      met: rate.farhand >= 2 * rate.peer,
    });
  }

  if (bench.wanted("loop.bytes")) {
    const size = async () =>
      Number((await pool.query("select pg_database_size(current_database()) as size")).rows[0].size);
    const bytes = await interleave(
      1,
      each(async (session) => {
        const before = await size();
        await repeatAtOnce(4, () => session(STEPS));
        return ((await size()) - before) / STEPS / 4;
      }),
    );
    rows.push({
      name: "loop.bytes",
      unit: "bytes/step",
      ...bytes,
      peerName,
      target: "≤ 1.25× floor",
      met: bytes.farhand <= 1.25 * bytes.floor,
    });
  }

  if (bench.wanted("wake")) rows.push(...(await wake(bench, require, { database, pool, ours })));
  return rows;
}

async function wake(bench, require, { database, pool, ours }) {
  const graphile = require("graphile-worker");
  const started = new EventEmitter();
  const logger = new graphile.Logger(() => () => {});
  const runner = await graphile.run({
    connectionString: database.url,
    logger,
    noHandleSignals: true,
    taskList: { wake: () => void started.emit("at", performance.now()) },
  });
  bench.defer(() => runner.stop());
  const other = await openTestStore(database);
  bench.defer(() => other.close());
  // As when the Session's lease is with another replica.
  const remotely = { ...other.autocommit, store: { replica: ours.store.replica, signals: other.signals } };
  await pool.query("create table floor_inbox (entry json)");
  const session = await ours.open();

  const afterRest = (measure) => () => sleep(5).then(measure);
  const ourWake = (through) => afterRest(() => ours.run(0, session, through).then(([given, called]) => called - given));
  const { remote, ...local } = await interleave(bench.quick ? 60 : 300, {
    farhand: ourWake(),
    remote: ourWake(remotely),
    peer: afterRest(async () => {
      const began = performance.now();
      const [[at]] = await Promise.all([once(started, "at"), runner.addJob("wake", {})]);
      return at - began;
    }),
    floor: afterRest(() =>
      time(() => pool.query({ name: "give", text: "insert into floor_inbox values ($1)", values: [{ text: "Go." }] })),
    ),
  });
  const row = { unit: "ms", ...local, peerName: "graphile-worker" };
  return [
    {
      ...row,
      name: "wake",
      target: "≤ 0.5× peer",
      met: local.farhand <= local.peer / 2,
      note: "the floor is one insert",
    },
    {
      ...row,
      name: "wake.across",
      farhand: remote,
      target: "≤ 1× peer",
      met: remote <= local.peer,
      note: "from another replica",
    },
  ];
}

import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { faults as modelFaults, query } from "@farhand/testkit";
import { randomFor } from "./random.ts";

/** How often each fault is drawn. Those that cost a start of a process, or a long wait, are the rare ones. */
export const WEIGHTS = {
  "replica killed": 3,
  "replica restarted": 1,
  "replica frozen past its lease": 0.4,
  "replica frozen and its lock lost": 4,
  "Postgres restarted": 1,
  "notifications lost": 8,
  "socket cut": 20,
  "socket half-open": 8,
  "socket gone silent": 0.3,
  "daemon killed": 1.5,
  "disk full": 1.5,
  "model 429": 10,
  "model 500": 10,
  "model stream stalled": 5,
  "model stream reset": 6,
  "GitHub answer lost": 16,
  "GitHub 502": 5,
};

/** Injects faults, and counts each only once it has struck. `armed` holds those for the model's next requests. */
export function startFaults(stage, armed, seed, weights, first = []) {
  const { postgres, replicas, daemons, balancer, github, disk } = stage;
  const random = randomFor(seed, "faults");
  const counts = {};
  const busy = new Map();
  const failures = [];

  /** One fault at a time on each thing. Like every kind below, returns false if it must wait. */
  function on(thing, hit, work) {
    if (busy.has(thing)) return false;
    hit();
    busy.set(
      thing,
      work()
        .catch((error) => failures.push(error.message))
        .finally(() => busy.delete(thing)),
    );
    return true;
  }

  /** One replica is always left alone. */
  const onReplica = (work) => (hit) => {
    const sound = replicas.filter((each) => !busy.has(each));
    const replica = random.pick(sound);
    return sound.length > 1 && on(replica, hit, () => work(replica));
  };
  const onSocket = (work) => (hit) => {
    const link = random.pick(balancer.sockets());
    return link && on(link, hit, async () => work(link));
  };
  const atModel = (fault) => (hit) => armed.length < 2 && armed.push(() => hit() ?? fault);
  const atGitHub = (route, fault) => {
    let waiting = false;
    return (hit) => {
      if (waiting) return false;
      waiting = true;
      const test = (text) => {
        if (!route.test(text)) return false;
        waiting = false;
        return hit() ?? true;
      };
      github.fault({ test }, fault);
      return true;
    };
  };

  /** A server exits if it starts while Postgres is down, and its supervisor then starts it again. */
  async function restart(program, signal) {
    await program.stop(signal);
    for (let attempt = 1; ; attempt++) {
      try {
        return await program.start();
      } catch (error) {
        if (attempt === 5) throw error;
        await Promise.all([busy.get(postgres), busy.get(disk)]);
      }
    }
  }

  async function freeze({ child }, work) {
    child.kill("SIGSTOP");
    await work().finally(() => child.kill("SIGCONT"));
  }

  const sql = (text) => query(postgres.url, text).catch(() => {});
  const kinds = {
    "replica killed": onReplica((replica) => restart(replica, "SIGKILL")),
    "replica restarted": onReplica((replica) => restart(replica, "SIGTERM")),
    "replica frozen past its lease": onReplica((replica) => freeze(replica, () => sleep(23_000))),
    // As when a paused machine's connections are reset: peers take over at once, and it wakes up believing that it leads.
    "replica frozen and its lock lost": onReplica((replica) =>
      freeze(replica, async () => {
        await sql(`select pg_terminate_backend(pid) from pg_stat_activity
          where application_name = 'replica-${replica.env.PORT}'
            and (state <> 'idle' or pid in (select pid from pg_locks where locktype = 'advisory'))`);
        await sleep(random.between(800, 2500));
      }),
    ),
    "Postgres restarted": (hit) => on(postgres, hit, () => postgres.restart().then(() => sleep(8000))),
    "notifications lost": (hit) =>
      on("notify", hit, () => sql("insert into chaos.muted values (now() + interval '1 s')").then(() => sleep(1000))),
    "socket cut": onSocket(({ near }) => near.destroy()),
    "socket half-open": onSocket((link) => balancer.sever(link) ?? link.near.destroy()),
    "socket gone silent": onSocket(balancer.sever),
    "daemon killed": (hit) => {
      const daemon = random.pick(daemons);
      return on(daemon, hit, () => restart(daemon, "SIGKILL"));
    },
    "disk full": (hit) => !disk || on(disk, hit, () => fill(path.join(disk, "filler"), 1500)),
    "model 429": atModel(modelFaults.http(429, "Slow down.", 1)),
    "model 500": atModel(modelFaults.http(500)),
    "model stream stalled": atModel(modelFaults.stall()),
    "model stream reset": atModel(modelFaults.reset()),
    "GitHub answer lost": atGitHub(/^POST .*\/(comments|pulls)$/, "drop"),
    "GitHub 502": atGitHub(/^(GET|POST) \/repos\/.*\/(issues|pulls)/, { status: 502 }),
  };
  const deck = Object.entries(weights).flatMap(([kind, weight]) => Array(Math.round(weight * 10)).fill(kind));

  return {
    counts,
    failures,
    total: () => Object.values(counts).reduce((sum, count) => sum + count, 0),
    /** Resolves when every fault is over. */
    async run(enough, perSecond, isAhead) {
      const order = randomFor(seed, "order");
      const strike = (kind) =>
        kinds[kind](() => {
          counts[kind] = (counts[kind] ?? 0) + 1;
        });
      // A fault whose target is busy waits its turn. Were it dropped, a faster run would have fewer of the slow kinds.
      const owed = [...first];
      while (!enough()) {
        await sleep(1000 / perSecond);
        if (isAhead()) continue;
        const struck = owed.findIndex(strike);
        if (struck >= 0) owed.splice(struck, 1);
        else {
          const kind = order.pick(deck);
          if (!strike(kind)) owed.push(kind);
        }
      }
      await Promise.all(busy.values());
    },
  };
}

async function fill(file, forMs) {
  await fs.promises.writeFile(file, Buffer.alloc(256 * 2 ** 20)).catch((error) => {
    if (error.code !== "ENOSPC") throw error;
  });
  await sleep(forMs);
  await fs.promises.rm(file, { force: true });
}

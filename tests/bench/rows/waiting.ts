import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ADMIN_TOKEN, query, startServerProcess } from "@farhand/testkit";
import { STATE } from "../crowd.ts";
import { interleave } from "../frame.ts";
import { startCommands } from "./command.ts";

export const names = ["waiting"];

/** Beside the working Ticket, in its Team: half wait for an answer, and half, with a Call queued, for offline machines. */
const waitingTickets = (count) => `
  insert into endpoints (team_id, owner_id, name, key, state)
  select team_id, owner_id, 'asleep-' || n, key, '${JSON.stringify(STATE)}' from endpoints, generate_series(1, 100) n;
  with made as (
    insert into sessions (team_id, kind, subject, held)
    select team_id, 'worker', 'T' || (n + 1), true from tickets, generate_series(1, ${count}) n returning id)
  insert into tickets (team_id, title, brief, audience, thread_id, asker_id, session_id, level, repositories, needs, silent,
    authorised_seq, endpoint_id, assignment, question, stage, stage_at)
  select team_id, 'Waiting', '', audience, thread_id, asker_id, made.id, level, '{local/shop}', '{}', false, 1,
    'P' || (2 + made.id / 2 % 100), 1, case when made.id % 2 = 0 then 'Which?' end,
    case when made.id % 2 = 0 then 'waiting_for_answer' else 'waiting_for_endpoint' end, now() - interval '1 day'
  from tickets, made order by made.id;
  insert into assignments (ticket_id, number, team_id, endpoint_id) select id, 1, team_id, endpoint_id from tickets where seq > 1;
  insert into calls (id, team_id, endpoint_id, ticket_id, assignment, session_id, action, state)
  select gen_random_uuid(), team_id, endpoint_id, id, 1, session_id, '{"tool":"shell","command":"true"}', 'queued'
  from tickets where stage = 'waiting_for_endpoint';
  insert into replies (team_id, thread_id, ticket_id, kind, text, once, state)
  select team_id, thread_id, id, 'notice', 'It waits.', 'waiting:' || id || ':1', 'sent' from tickets where stage = 'waiting_for_endpoint'`;

/** Milliseconds on a CPU, for a server and its database connections. */
async function cpuMs(server) {
  const others = "select pid from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
  const pids = [server.child.pid, ...(await query(server.env.DATABASE_URL, others)).rows.map(({ pid }) => pid)];
  const tasks = pids.flatMap((pid) => fs.readdirSync(`/proc/${pid}/task`).map((task) => `/proc/${pid}/task/${task}`));
  return tasks.reduce((sum, task) => sum + Number.parseInt(fs.readFileSync(`${task}/schedstat`, "utf8"), 10) / 1e6, 0);
}

export async function run(bench) {
  const count = 100_000;
  const databases = [await bench.database(), await bench.database()];
  const cleanUps = [];
  const finish = async () => {
    while (cleanUps.length > 0) await cleanUps.pop()();
  };
  bench.defer(finish);
  const early = { ...bench, defer: (step) => cleanUps.push(step) };
  const [crowded, empty] = [await startCommands(early, databases[0]), await startCommands(early, databases[1])];
  await query(databases[0].url, waitingTickets(count));
  for (const { url } of databases) await query(url, "vacuum analyze");
  const figures = await interleave(bench.quick ? 6 : 12, { farhand: crowded.round, floor: empty.round });
  await finish();

  const servers = await Promise.all(
    databases.map(({ url }) => startServerProcess({ DATABASE_URL: url, FARHAND_ADMIN_TOKEN: ADMIN_TOKEN })),
  );
  bench.defer(() => Promise.all(servers.map((server) => server.stop())));
  // Whole rounds of the reconciler, after the one at the start.
  const seconds = bench.quick ? 30 : 60;
  await sleep(15_000);
  const before = await Promise.all(servers.map(cpuMs));
  await sleep(seconds * 1000);
  const [idle, none] = (await Promise.all(servers.map(cpuMs))).map((ms, index) => (ms - before[index]) / seconds);
  return [
    {
      name: "waiting",
      unit: "ms a command",
      ...figures,
      target: "≤ 1.2× with none, and so is idle CPU",
      met: figures.farhand <= 1.2 * figures.floor && idle <= 1.2 * none,
      note: `${count.toLocaleString("en")} waiting; idle CPU ${idle.toFixed(1)} ms/s, against ${none.toFixed(1)} with none`,
    },
  ];
}

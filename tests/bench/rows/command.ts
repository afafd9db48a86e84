import { execFile, execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { promisify } from "node:util";
import { postToTicket } from "@farhand/engine";
import { createLogger } from "@farhand/store";
import { ADMIN_TOKEN, enrolDaemon, scratchFolder } from "@farhand/testkit";
import { readConfig } from "../../../apps/server/src/config.ts";
import { startServer } from "../../../apps/server/src/server.ts";
import { createClient } from "../../../packages/protocol/src/api/index.ts";
import { interleave, time } from "../frame.ts";
import { instantModel, toolCall } from "../instant.ts";
import { startSsh } from "../ssh.ts";

export const names = ["command"];

const A_ROUND = 50;

/**
 * The whole server, in this process so that the model can be instant, and the built daemon with its sandbox.
 * `round()` returns the milliseconds from each of the model's calls to the request that holds its result.
 */
export async function startCommands(bench, database) {
  const env = {
    FARHAND_HOME: scratchFolder("server"),
    PORT: "0",
    DATABASE_URL: database.url,
    FARHAND_ADMIN_TOKEN: ADMIN_TOKEN,
  };
  const server = await startServer(readConfig(env), { log: createLogger({ level: "error" }) });
  bench.defer(() => server.close());
  const events = new EventEmitter();
  let times = [];
  const worker = instantModel(({ messages }) => {
    const last = messages.at(-1);
    if (last.kind === "result" && (last.isError || /exit code/.test(last.text)))
      events.emit("error", new Error(last.text));
    if (times.push(performance.now()) <= A_ROUND) return toolCall("shell", { command: "true" });
    events.emit("done");
  });
  const router = instantModel(({ messages }) =>
    toolCall("open_ticket", { trigger: messages.at(-1).refs[0], title: "Bench", brief: "" }),
  );
  const { models, engine } = server.core;
  const setup = models.setup.bind(models);
  models.setup = async (teamId) => ({ ...(await setup(teamId)), worker, router });

  const checkout = scratchFolder("project");
  execFileSync(
    "sh",
    ["-c", "git init -q && git -c user.name=owner -c user.email=owner@example.org commit -qm First --allow-empty"],
    { cwd: checkout },
  );
  const api = createClient({ url: server.url, token: ADMIN_TOKEN });
  const daemon = await enrolDaemon({ url: server.url, ...(await api.createEnrollment()), share: [checkout] });
  bench.defer(() => daemon.stop());
  await daemon.start();
  const [, { trigger }] = await Promise.all([once(events, "done"), api.postMessage({ body: { text: "Go." } })]);
  const { db } = server.store;
  const { ticketId } = await db
    .selectFrom("triggers")
    .select("ticketId")
    .where("id", "=", trigger)
    .executeTakeFirstOrThrow();
  const member = await db.selectFrom("members").selectAll().orderBy("seq").executeTakeFirstOrThrow();

  async function round() {
    times = [];
    await Promise.all([
      once(events, "done"),
      engine.command(member.teamId, (c) => postToTicket(c, ticketId, { member, text: "Again." })),
    ]);
    return times.slice(1).map((at, index) => at - times[index]);
  }
  return { server, daemon, ticketId, round };
}

export async function run(bench) {
  const { round } = await startCommands(bench, await bench.database());
  const ssh = await startSsh(bench);
  const repeatedly = (work) => async () => {
    const samples = [];
    while (samples.length < A_ROUND) samples.push(await time(work));
    return samples;
  };
  const figures = await interleave(bench.quick ? 6 : 20, {
    farhand: round,
    peer: repeatedly(ssh.overOpenConnection),
    floor: repeatedly(() => promisify(execFile)("bash", ["-c", "true"])),
  });
  const met = figures.farhand <= figures.peer / 2;
  return [
    {
      name: "command",
      unit: "ms",
      ...figures,
      peerName: "OpenSSH with ControlMaster",
      target: "≤ 0.5× peer",
      met,
      note: "the floor spawns a shell",
    },
  ];
}

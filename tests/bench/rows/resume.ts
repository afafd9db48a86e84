import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { queueCall } from "@farhand/relay";
import { until } from "@farhand/testkit";
import { interleave, time } from "../frame.ts";
import { startSsh } from "../ssh.ts";
import { startCommands } from "./command.ts";

export const names = ["resume"];

export async function run(bench) {
  const { server, daemon, ticketId } = await startCommands(bench, await bench.database());
  const { db, signals } = server.store;
  const ssh = await startSsh(bench);
  const ticket = db.selectFrom("tickets").select(["teamId", "endpointId", "assignment"]).where("id", "=", ticketId);
  const where = await ticket.executeTakeFirstOrThrow();
  const endpoint = db.selectFrom("endpoints").select("replica").where("id", "=", where.endpointId);

  /** Queues `true` while the machine is away. Times it from the daemon's TCP connection to the result's commit. */
  const across = (leave, comeBack) => async () => {
    await leave();
    for (const socket of server.app.websocketServer.clients) socket.terminate();
    await until("it is offline", async () => !(await endpoint.executeTakeFirstOrThrow()).replica);
    const id = randomUUID();
    await server.store.transaction((tx) =>
      queueCall(tx, { ...where, id, ticketId, action: { tool: "shell", command: "true" } }),
    );
    const answered = new Promise((resolve) => {
      const stop = signals.on("call", (call) => call.id === id && resolve(stop()));
    });
    const dialled = once(server.app.server, "connection");
    const back = comeBack();
    await dialled;
    const took = await time(() => answered);
    await back;
    const { result } = await db.selectFrom("calls").select("result").where("id", "=", id).executeTakeFirstOrThrow();
    if (result.exitCode !== 0) throw new Error(result.text);
    return took;
  };

  const signal = (name) => () => daemon.child.kill(name);
  const figures = await interleave(bench.quick ? 5 : 21, {
    farhand: across(signal("SIGSTOP"), signal("SIGCONT")),
    peer: () => time(ssh.overNewConnection),
  });
  const { cold } = await interleave(3, {
    cold: across(
      () => daemon.stop(),
      () => daemon.start(),
    ),
  });
  const note = `after a sleep; ${Math.round(cold)} ms after a restart, which also reads the login shell and starts the sandbox`;
  const met = figures.farhand <= figures.peer / 2;
  return [
    { name: "resume", unit: "ms", ...figures, peerName: "a new OpenSSH connection", target: "≤ 0.5× peer", met, note },
  ];
}

import { existsSync, rmSync, watch } from "node:fs";
import { basename } from "node:path";
import { loadIdentity } from "../home/identity.ts";
import { HOME, paths, socketFolder } from "../home/paths.ts";
import { findToolchain } from "../sandbox/toolchain.ts";
import { messageOf } from "../system/errors.ts";
import { ignore } from "../system/streams.ts";
import { within } from "../system/time.ts";
import { removeWorkspace } from "../workspace/lifecycle.ts";
import { applyAnswer } from "./approvals.ts";
import { type ControlHandlers, claimHome, serveControls } from "./control-server.ts";
import { Daemon } from "./daemon.ts";
import { EXIT_REVOKED } from "./exit-codes.ts";
import { statusAtRest } from "./state.ts";
import { attach, preview } from "./visits.ts";

const PROBE_AGAIN_MS = 30_000;
const SHUTDOWN_MS = 40_000;

/** `farhand run`. */
export async function run(login: Promise<NodeJS.ProcessEnv>): Promise<void> {
  const identity = loadIdentity();
  const server = await claimHome();
  // Not wherever it was started: that folder may be deleted, or be one that a Worker can write.
  process.chdir(paths.daemon);
  process.stderr.on("error", ignore);
  let stopping: Promise<void> | undefined;
  const stop = (code: number): Promise<void> => (stopping ??= shutDown(daemon).then(() => process.exit(code)));
  const daemon: Daemon = new Daemon(identity, findToolchain(login), (reason) => {
    daemon.log(`${reason} To enrol it again, run \`farhand connect ${daemon.identity.url}\`.`);
    void stop(EXIT_REVOKED);
  });
  serveControls(
    server,
    controls(daemon, () => stop(0)),
  );
  // `disconnect`: the launcher that started this process is gone.
  for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, () => stop(0));
  if (process.connected === false) return stop(0);
  process.on("unhandledRejection", (error) => daemon.log(`Unexpected: ${messageOf(error)}`));

  // The commands that change the policy say so themselves. This is for an editor.
  const edited = setTimeout(() => daemon.reload(), 100);
  try {
    watch(HOME, (_, file) => file === basename(paths.policy) && edited.refresh()).on("error", ignore);
  } catch (error) {
    daemon.log(`Edits to ${paths.policy} will need a restart: ${messageOf(error)}`);
  }

  const probe = async (): Promise<void> => {
    if (await daemon.probeSandbox()) setTimeout(probe, PROBE_AGAIN_MS);
  };
  await probe();
  if (daemon.settings.policy.sandbox === "off") daemon.log("The sandbox is off: commands can do whatever you can.");
  await daemon.connection.dial();
}

async function shutDown(daemon: Daemon): Promise<void> {
  daemon.stopping = true;
  const { desks } = daemon.dispatcher;
  const stopped = desks.map(async (desk) => {
    await desk.stopJobs("stopped: the machine's daemon was shut down");
    await desk.workspace.runtime.stop();
  });
  daemon.connection.close();
  await within(SHUTDOWN_MS, Promise.allSettled(stopped));
  rmSync(socketFolder(), { recursive: true, force: true });
}

function controls(daemon: Daemon, stop: () => Promise<void>): ControlHandlers {
  const { dispatcher } = daemon;
  return {
    status: async () => {
      const status = statusAtRest(daemon.identity, daemon.state);
      for (const workspace of status.workspaces) {
        workspace.jobs =
          dispatcher.desks.find((desk) => desk.workspace.record.ticket === workspace.ticket)?.jobs.size ?? 0;
      }
      const { connection, reason, stopping } = daemon;
      return { ...status, running: true, pid: process.pid, online: connection.online, reason, stopping };
    },
    reload: () => daemon.reload().then(() => null),
    stop: async () => {
      setImmediate(stop);
      return null;
    },
    rotate: () => daemon.rotate().then(() => null),
    reconnect: async (server) => {
      daemon.follow(server);
      return null;
    },
    approve: async ({ id, answer }) => {
      const approval = daemon.approvals.waiting.find((waiting) => waiting.id === id);
      if (!approval) throw new Error(`No request ${id} is waiting. \`farhand approve\` lists those that are.`);
      const { ticket, text } = approval;
      await dispatcher.use(ticket, async ({ workspace }) => {
        const news = applyAnswer(workspace, approval, answer);
        daemon.approvals.remove((waiting) => waiting === approval);
        daemon.audit.record({ event: "approval", ticket, text: `${answer}: ${text}` });
        await daemon.reload();
        dispatcher.tell(workspace, news);
      });
      return `${ticket} may ${answer === "deny" ? "not " : ""}${text}.`;
    },
    clean: ({ ticket }) =>
      dispatcher.use(ticket, async ({ workspace: { record, places, runtime } }) => {
        if (!existsSync(places.work)) throw new Error(`${ticket} has no workspace on this machine.`);
        if (record.ended < record.assignment) throw new Error(`${ticket} has not ended. Stop it first.`);
        await runtime.stop();
        await removeWorkspace(places, record);
        return null;
      }),
    attach: ({ ticket, size }) => attach(daemon, ticket, size),
    resize: ({ ticket, size }) =>
      dispatcher.use(ticket, async ({ workspace }) => {
        await workspace.runtime.current?.promptly("resize", size);
        return null;
      }),
    preview: ({ ticket, port }) => preview(daemon, ticket, port),
  };
}

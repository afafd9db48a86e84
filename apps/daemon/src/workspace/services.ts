import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { privateFolder } from "../home/paths.ts";
import { shortHash } from "../system/paths.ts";
import { attempt, signalGroup } from "../system/programs.ts";
import { ignore } from "../system/streams.ts";
import { within } from "../system/time.ts";
import type { Grants } from "./grants.ts";
import type { Places } from "./record.ts";

const START_TRIES = 1200;
const POLL_MS = 100;
const STOP_MS = 30_000;

/** Holds the service until its input closes, which also happens when the daemon is killed. */
const KEEPER = `
(/bin/sh -c "$1" </dev/null 2>&1 || echo 'FARHAND: it failed') &
read -r _
trap '' PIPE
[ -z "$2" ] || /bin/sh -c "$2" </dev/null >/dev/null 2>&1
trap '' TERM; kill -TERM 0; wait`;

export interface RunningService {
  port: number;
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** Runs a command that the owner wrote into the policy: outside the sandbox, in the owner's checkout, for one Ticket. */
export async function startService(
  { name, service, cwd }: Grants["services"][number],
  places: Places,
  path: string | undefined,
  signal: AbortSignal,
): Promise<RunningService> {
  const port = await freePort();
  const data = privateFolder(join(places.private, "services", `${name}-${shortHash(cwd, 4)}`));
  const id = `farhand-${places.ticket}-${shortHash(data, 6)}`.toLowerCase();
  const env = { ...process.env, PATH: path, PORT: String(port), FARHAND_DATA: data, FARHAND_SERVICE_ID: id };
  const keeper = spawn("/bin/sh", ["-c", KEEPER, "sh", service.start, service.stop ?? ""], {
    cwd,
    env,
    detached: true,
  });
  let output = "";
  keeper.stdout.on("data", (chunk) => {
    output = (output + chunk).slice(-1000);
  });
  keeper.stderr.resume();
  keeper.stdin.on("error", ignore);
  const closed = once(keeper, "close").catch(ignore);
  const stop = async (): Promise<void> => {
    keeper.stdin.end();
    if (!(await within(STOP_MS, closed))) signalGroup(keeper.pid, "SIGKILL");
  };

  const isReady = async (): Promise<boolean> =>
    (await accepts(port)) &&
    (!service.ready || (await attempt(["/bin/sh", "-c", service.ready], { cwd, env, timeoutMs: 10_000 })).code === 0);
  for (let tries = 0; !(await isReady()); tries++) {
    if (tries === START_TRIES || signal.aborted || output.includes("FARHAND: it failed")) {
      await stop();
      throw new Error(`The service ${name} did not start. ${output.replace("FARHAND: it failed", "")}`.trim());
    }
    await sleep(POLL_MS);
  }
  const filled = Object.entries(service.env).map(([key, value]) => [
    key,
    value.replace(/\$PORT\b|\$\{PORT\}/g, String(port)),
  ]);
  return { port, env: Object.fromEntries(filled), stop };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

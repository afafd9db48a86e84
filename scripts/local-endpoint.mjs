// The Endpoint that `npm start` runs beside its server, driven through the `farhand` command.
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { bin } from "./prepare.mjs";

/** How `farhand run` exits when the server does not know the machine: it was revoked, or the database is new. */
const NOT_ENROLLED = 78;
const ONLINE_MS = 20_000;
/** The daemon passes its environment on to services and git, which have no business with the server's credentials. */
const SERVERS_OWN = /^((OPENAI|ANTHROPIC)_API_KEY|DATABASE_URL|FARHAND_(?!HOME$)\w+)$/;

const farhand = (args, options) =>
  spawnSync(process.execPath, [bin("daemon"), ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "inherit"],
    ...options,
  });

function status() {
  const { status, stdout } = farhand(["status", "--json"], { stdio: "pipe" });
  return status === 0 ? JSON.parse(stdout) : undefined;
}

/** Resolves to the machine's status. Leaves alone a daemon that belongs to another server, or that already runs. */
export async function startEndpoint({ address, enrolmentToken, folders, launch, signal }) {
  let known = status();
  // The daemon of an `npm start` that was killed may still be stopping its commands.
  for (; known?.stopping; known = status()) await sleep(250);
  const isHere = (url) => [new URL(address).hostname, "127.0.0.1", "localhost"].includes(new URL(url).hostname);
  if (known && known.server !== address && (known.running || !isHere(known.server))) {
    const remedy = isHere(known.server)
      ? `Stop that daemon (process ${known.pid}), then start again.`
      : "To keep the two apart: FARHAND_HOME=~/.farhand-local npm start";
    console.error(`This machine's daemon belongs to ${known.server}, so it does no work for this server. ${remedy}`);
    return undefined;
  }

  // Not as an argument, which the machine's other users can read.
  const env = { ...process.env, FARHAND_ENROLMENT_TOKEN: enrolmentToken };
  const enrol = () => farhand(["connect", address], { env }).status === 0;
  if (!known && !enrol()) return undefined;
  // After a change of PORT this is still the same Endpoint, with the same Tickets.
  if (known && known.server !== address) farhand(["reconnect", address]);
  for (const folder of folders) farhand(["share", folder], { stdio: "inherit" });
  if (known?.running) return status();

  /** False if the server turned it away. */
  async function run() {
    if (signal.aborted) return true;
    const daemon = launch(
      "daemon",
      ["run"],
      Object.fromEntries(Object.entries(process.env).filter(([name]) => !SERVERS_OWN.test(name))),
    );
    const deadline = Date.now() + ONLINE_MS;
    while (daemon.exitCode === null && !signal.aborted && Date.now() < deadline && !status()?.online) await sleep(250);
    return daemon.exitCode !== NOT_ENROLLED;
  }
  // Only at the start: a machine that is revoked while it runs stays revoked.
  if (!(await run()) && known) {
    console.error("Enrolling this machine again…");
    if (enrol()) await run();
  }
  return status();
}

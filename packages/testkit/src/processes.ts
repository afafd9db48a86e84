import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { createClient } from "@farhand/protocol/api/index";
import { freePort, until } from "./wait.ts";

export const ADMIN_TOKEN = "an-admin-token-for-tests-0123456789";

type Env = Record<string, string | undefined>;

/** A built app's `bin`. */
export const binOf = (app: "server" | "daemon" | "watchdog"): string =>
  path.join(import.meta.dirname, "../../../apps", app, "dist/main.js");

export const scratchFolder = (name: string): string =>
  fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `${name}-`)));

/** None of the developer's own keys or settings may reach a process under test. */
function cleanEnv(env: Env): Env {
  const { PATH, HOME, TMPDIR, LANG } = process.env;
  return { PATH, HOME, TMPDIR, LANG, ...env };
}

/** A Node program that can be stopped, killed and started again. */
export class Program {
  /** Both streams, of every run. */
  output = "";
  child: ChildProcess | undefined;

  constructor(
    readonly args: string[],
    readonly env: Env,
  ) {}

  get running(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** Starts it, and waits until `isReady`. */
  protected async launch(isReady: () => Promise<unknown>): Promise<void> {
    this.child = spawn(process.execPath, this.args, { env: cleanEnv(this.env), stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (data) => {
        this.output += data;
      });
    }
    await until(
      `${this.args.join(" ")} is ready`,
      () => {
        if (!this.running) throw new Error(`${this.args.join(" ")} exited:\n${this.output}`);
        return isReady().catch(() => false);
      },
      90_000,
    );
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (!this.child || !this.running) return;
    const exited = once(this.child, "exit");
    this.child.kill(signal);
    // A frozen process takes no signal but SIGKILL until it is thawed.
    this.child.kill("SIGCONT");
    await exited;
  }
}

export class ServerProcess extends Program {
  readonly url = `http://127.0.0.1:${this.env.PORT}`;
  readonly api = createClient({ url: this.url, token: this.env.FARHAND_ADMIN_TOKEN });

  async start(): Promise<this> {
    await this.launch(async () => (await fetch(`${this.url}/readyz`)).ok);
    return this;
  }
}

/** The built server, with a first Team. With no `DATABASE_URL` in `env` it uses the embedded database. */
export async function startServerProcess(env: Env = {}, bin = binOf("server")): Promise<ServerProcess> {
  const defaults = {
    FARHAND_HOME: scratchFolder("server"),
    PORT: String(await freePort()),
    FARHAND_ADMIN_TOKEN: ADMIN_TOKEN,
  };
  return new ServerProcess([bin], { ...defaults, ...env }).start();
}

export class DaemonProcess extends Program {
  /** Runs a `farhand` command on this machine, and returns what it printed. */
  async farhand(args: string[], cwd?: string): Promise<string> {
    const { stdout } = await promisify(execFile)(process.execPath, [this.args[0] ?? "", ...args], {
      cwd,
      env: cleanEnv(this.env),
    });
    return stdout;
  }

  async start(): Promise<this> {
    const before = this.output.length;
    const isOnline = async (): Promise<boolean> => JSON.parse(await this.farhand(["status", "--json"])).online;
    // Asking starts a process, so not before it may be worth it.
    await this.launch(async () => this.output.includes("Connected to", before) && isOnline());
    return this;
  }
}

export interface MachineOptions {
  /** The server, or a proxy in front of it. */
  url: string;
  token: string;
  name?: string;
  share?: string[];
  /** Anyone on the Team may start work on it. */
  team?: boolean;
  env?: Env;
  bin?: string;
}

/** The built daemon, enrolled and sharing, but not yet running. */
export async function enrolDaemon({
  url,
  token,
  name = "laptop",
  share = [],
  team,
  env,
  bin,
}: MachineOptions): Promise<DaemonProcess> {
  const daemon = new DaemonProcess([bin ?? binOf("daemon"), "run"], { FARHAND_HOME: scratchFolder("machine"), ...env });
  await daemon.farhand(["connect", url, "--token", token, "--name", name, ...(team ? ["--team"] : [])]);
  for (const folder of share) await daemon.farhand(["share", folder]);
  return daemon;
}

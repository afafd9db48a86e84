import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Action, Call, CallResult, Workspace } from "@farhand/protocol";
import { OWNER, RelayServer, type Sent } from "@farhand/testkit/relay-server";
import { exchange, type Status } from "../../src/control.ts";
import { shortHash } from "../../src/system/paths.ts";
import { APP, installForAll } from "./installed.ts";

const NOBODY = 65534;
const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "maintainer",
  GIT_AUTHOR_EMAIL: "maintainer@example.com",
  GIT_COMMITTER_NAME: "maintainer",
  GIT_COMMITTER_EMAIL: "maintainer@example.com",
};
/** Stand-ins that only note their arguments, so that no test reaches the real desktop or service manager. */
const DESKTOP = ["notify-send", "osascript", "systemctl", "launchctl", "xdg-open", "open"];

export function git(cwd: string, ...args: string[]): string {
  const settings = ["-c", "safe.directory=*", "-c", "protocol.file.allow=always"];
  return execFileSync("git", [...settings, ...args], { cwd, env: GIT_ENV, encoding: "utf8", stdio: "pipe" }).trim();
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export function commit(folder: string, files: Record<string, string | Buffer>, message = "Change"): string {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message", message);
  return git(folder, "rev-parse", "HEAD");
}

/** A hash of every file's name and bytes, `.git` included. */
export function fingerprint(folder: string): string {
  const hash = createHash("sha256");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    hash.update(name).update(lstatSync(join(folder, name)).isFile() ? readFileSync(join(folder, name)) : "");
  }
  return hash.digest("hex");
}

export async function until(condition: () => unknown): Promise<void> {
  for (let tries = 0; !condition(); tries++) {
    if (tries === 1200) throw new Error(`Never true: ${condition}`);
    await sleep(Math.min(5 * (tries + 1), 50));
  }
}

/** Whether any process has `marker` on its command line. */
export function isRunning(marker: string): boolean {
  return execFileSync("ps", ["-axww", "-o", "args"], { encoding: "utf8" }).includes(marker);
}

export interface Output {
  code: number;
  stdout: string;
  stderr: string;
}

/** A scratch user's machine: a home folder, the built `farhand` command, and a stand-in server to enrol with. */
export class TestMachine {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "fh-")));
  readonly home = join(this.root, "home");
  readonly farhandHome = join(this.home, ".farhand");
  readonly main: string;
  readonly env: NodeJS.ProcessEnv = {
    PATH: `${join(this.home, "bin")}:${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
    HOME: this.home,
    SHELL: "/bin/bash",
  };
  /** For the daemon alone. Extra certificates double the start-up time of every other command. */
  readonly daemonEnv: NodeJS.ProcessEnv = {};
  daemon: ChildProcess | undefined;
  log = "";
  #tickets = 0;
  readonly #app: string;

  private constructor(
    readonly server: RelayServer,
    readonly user: { uid?: number; gid?: number },
  ) {
    this.#app = user.uid ? installForAll() : APP;
    this.main = join(this.#app, "dist/main.js");
  }

  /** `unprivileged` runs farhand as `nobody` if the tests run as root. */
  static async create({ unprivileged = false, enrol = true } = {}): Promise<TestMachine> {
    const user = unprivileged && process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    const machine = new TestMachine(await RelayServer.start(), user);
    const note = `echo "$(basename "$0") $*" >>"${machine.root}/desktop.log"`;
    writeFiles(machine.root, { "desktop.log": "", "home/bin/.keep": "" });
    const program = (name: string, script: string) =>
      writeFileSync(join(machine.home, "bin", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    for (const name of DESKTOP) program(name, note);
    for (const name of ["systemd-inhibit", "caffeinate"])
      program(name, `echo awake >>"${machine.root}/desktop.log"; cat; echo free >>"${machine.root}/desktop.log"`);
    if (enrol)
      await machine.must("connect", machine.server.url, "--token", machine.server.newToken(), "--name", "laptop");
    return machine;
  }

  get desktop(): string {
    return readFileSync(join(this.root, "desktop.log"), "utf8");
  }

  /** A checkout in the home folder, with one commit. */
  repository(name: string, files: Record<string, string | Buffer> = { "README.md": "# Shop\n" }): string {
    const folder = join(this.home, name);
    git(this.root, "init", "--quiet", "--initial-branch=main", folder);
    commit(folder, files, "Start");
    return folder;
  }

  farhand(args: string[], { cwd = this.home, input = "", env = {} } = {}): Promise<Output> {
    this.#handOver();
    return new Promise((resolve) => {
      const options = { cwd, env: { ...this.env, ...env }, ...this.user };
      const child = execFile(process.execPath, [this.main, ...args], options, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code) : 0, stdout, stderr }),
      );
      child.stdin?.on("error", () => {}).end(input);
    });
  }

  async must(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.farhand(args);
    if (code !== 0) throw new Error(`farhand ${args.join(" ")}: ${stderr}`);
    return stdout;
  }

  /** Edits the policy file as its owner might, and has the daemon read it. */
  // biome-ignore lint/suspicious/noExplicitAny: tests write invalid policies too.
  async editPolicy(change: (policy: any) => unknown): Promise<void> {
    const file = join(this.farhandHome, "policy.json");
    const policy = JSON.parse(readFileSync(file, "utf8"));
    change(policy);
    writeFileSync(file, JSON.stringify(policy));
    if (this.#running) await this.#control("reload");
  }

  /** What `farhand status --json` prints, without the cost of a process. */
  status(): Promise<Status> {
    return this.#control("status");
  }

  get audit(): string {
    return readFileSync(join(this.farhandHome, "daemon/audit.jsonl"), "utf8");
  }

  get controlSocket(): string {
    const folders = [join(this.farhandHome, "daemon/run"), `/tmp/farhand-${shortHash(this.farhandHome)}`];
    const socket = folders.map((folder) => join(folder, "control")).find((path) => existsSync(path));
    if (!socket) throw new Error("The daemon is not running.");
    return socket;
  }

  launch(nodeFlags: string[] = []): ChildProcess {
    this.#handOver();
    const daemon = spawn(process.execPath, [...nodeFlags, this.main, "run"], {
      env: { ...this.env, ...this.daemonEnv },
      cwd: this.home,
      ...this.user,
    });
    daemon.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    this.daemon = daemon;
    return daemon;
  }

  async start(nodeFlags: string[] = []): Promise<void> {
    const { welcomes } = this.server;
    const daemon = this.launch(nodeFlags);
    await until(() => this.server.welcomes > welcomes || daemon.exitCode !== null);
    if (daemon.exitCode !== null) throw new Error(this.log);
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const { daemon } = this;
    if (!daemon || !this.#running) return;
    daemon.kill(signal);
    daemon.kill("SIGCONT");
    await once(daemon, "exit");
  }

  ticket(repository: string | string[], fields: Partial<Workspace> = {}): TestTicket {
    const ticket = fields.ticket ?? `T${++this.#tickets}`;
    const checkouts = [repository]
      .flat()
      .map((name) => ({ repository: name, branch: `farhand/${ticket.toLowerCase()}` }));
    const workspace = {
      ticket,
      assignment: 1,
      title: "Fix it",
      asker: OWNER,
      checkouts,
      uncommitted: false,
      untrusted: false,
    };
    return new TestTicket(this.server, { ...workspace, ...fields });
  }

  async close(): Promise<void> {
    await this.stop();
    await this.server.close();
    rmSync(this.root, { recursive: true, force: true });
    if (this.#app !== APP) rmSync(this.#app, { recursive: true, force: true });
  }

  get #running(): boolean {
    return this.daemon?.exitCode === null && !this.daemon.signalCode;
  }

  #control<Name extends "status" | "reload">(name: Name) {
    const socket = connect(this.controlSocket);
    return exchange(socket, name, {}).finally(() => socket.destroy());
  }

  /** Gives the user what the test has written. Farhand's own files are theirs already, and come and go meanwhile. */
  #handOver(path = this.root): void {
    if (!this.user.uid || path === this.farhandHome) return;
    lchownSync(path, NOBODY, NOBODY);
    if (lstatSync(path).isDirectory()) for (const name of readdirSync(path)) this.#handOver(join(path, name));
  }
}

export class TestTicket {
  tokens: Call["tokens"];

  constructor(
    readonly server: RelayServer,
    readonly workspace: Workspace,
  ) {}

  get id(): string {
    return this.workspace.ticket;
  }

  send(action: Action): Sent {
    return this.server.send({
      id: randomUUID(),
      workspace: structuredClone(this.workspace),
      action,
      tokens: this.tokens,
    });
  }

  do(action: Action): Promise<CallResult> {
    return this.send(action).last;
  }

  /** A command's text. */
  async sh(command: string): Promise<string> {
    return (await this.do({ tool: "shell", command })).text;
  }

  push(fields: Partial<Extract<Action, { tool: "push" }>> = {}): Promise<CallResult> {
    const repository = this.workspace.checkouts[0]?.repository ?? "";
    return this.do({ tool: "push", repository, message: "Fix it", remote: false, guard: "risky", ...fields });
  }

  /** What the Worker has been told, apart from results. */
  get notices(): string[] {
    return [...this.server.notices.values()].filter(({ ticket }) => ticket === this.id).map(({ text }) => text);
  }
}

import { type ChildProcessByStdio, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { constants, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";
import { constants as os, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { signalGroup } from "../system/programs.ts";
import { ignore } from "../system/streams.ts";
import { within } from "../system/time.ts";
import { OWN_MARK, stopTree, TREE_MARK } from "./tree.ts";

export interface Running {
  exited: Promise<number>;
  stop(): Promise<void>;
  /** Only a command with a terminal takes input. */
  write?(text: string): void;
  resize?(columns: number, rows: number): void;
}

/**
 * Forking a waiting shell costs a fraction of spawning one from Node. Each command gets a fresh subshell in a process
 * group of its own, and writes to a FIFO, because `/dev/stderr` cannot be opened on the sockets that Node calls pipes.
 * Job control is off while it waits, or a frozen command would look finished.
 */
const LOOP = `mkfifo -m 600 "$1" || exit; echo status 0
while IFS= read -r -d '' __command; do
  __count=$((__count + 1))
  set -m
  (set +m; export ${TREE_MARK}="$3.$__count."; cd "$2" && set -- && eval "$__command") >"$1" 2>&1 </dev/null &
  set +m
  echo group $!
  wait $!
  echo status $?
done`;
const DRAIN_MS = 200;
const MAX_IDLE = 2;

const idle: WarmShell[] = [];
/** The groups of ended commands that left something running. Linux finds those by their marks instead. */
const leftovers: number[] = [];
const buffer = Buffer.allocUnsafe(64 * 1024);

export function scratchFile(name: string): string {
  const folder = join(tmpdir(), ".farhand");
  mkdirSync(folder, { recursive: true });
  return join(folder, name);
}

class WarmShell {
  readonly #name = randomUUID();
  readonly #fifo = scratchFile(this.#name);
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #ready: Promise<number>;
  #report: (code: number) => void = ignore;
  #reportGroup: (group: number) => void = ignore;
  #count = 0;
  #dead = false;

  constructor(folder: string) {
    this.#child = spawn("bash", ["--norc", "-c", LOOP, "bash", this.#fifo, folder, `${OWN_MARK}.${this.#name}`], {
      detached: true,
      stdio: ["pipe", "pipe", "ignore"],
    });
    const died = (code: number): void => {
      this.#dead = true;
      this.#report(code);
    };
    this.#child.on("error", () => died(127));
    this.#child.on("exit", (code, signal) => died(signal ? 128 + os.signals[signal] : (code ?? 1)));
    this.#child.stdin.on("error", ignore);
    createInterface(this.#child.stdout).on("line", (line) => {
      const [kind, number] = line.split(" ");
      (kind === "group" ? this.#reportGroup : this.#report)(Number(number));
    });
    this.#ready = this.#nextStatus();
  }

  /** A command may have emptied the temporary folder. */
  get usable(): boolean {
    return !this.#dead && existsSync(this.#fifo);
  }

  start(command: string, onOutput: (chunk: Buffer) => void): Running {
    const mark = `${OWN_MARK}.${this.#name}.${++this.#count}.`;
    const group = new Promise<number>((resolve) => {
      this.#reportGroup = resolve;
    });
    const exited = this.#run(command, onOutput);
    const groups = Promise.race([
      group.then((id) => [id]),
      exited.then(
        () => [],
        () => [],
      ),
    ]);
    if (process.platform !== "linux") {
      void exited.then(async () => leftovers.push(...(await groups).filter((id) => signalGroup(id, 0))), ignore);
    }
    return { exited, stop: async () => stopTree(await groups, mark) };
  }

  async #run(command: string, onOutput: (chunk: Buffer) => void): Promise<number> {
    await this.#ready;
    if (this.#dead) throw new Error("bash could not be started in the sandbox.");
    const fd = openSync(this.#fifo, constants.O_RDONLY | constants.O_NONBLOCK);
    const status = this.#nextStatus();
    this.#child.stdin.write(`${command}\0`);
    // One buffer serves every read, so a flood of output makes no garbage.
    const onread = { buffer, callback: (size: number): void => onOutput(buffer.subarray(0, size)) };
    const pipe = new Socket({ fd, readable: true, writable: false, onread } as SocketConstructorOpts);
    const drained = new Promise((resolve) => pipe.on("end", () => resolve(true)).on("error", ignore));
    const code = await status;
    // If the pipe stays open, a background process holds it. That process lives on, and keeps the pipe to itself.
    const reusable = (await within(DRAIN_MS, drained)) && !this.#dead && idle.length < MAX_IDLE;
    if (reusable) idle.push(this);
    else this.retire();
    return code;
  }

  retire(): void {
    this.#child.stdin.end();
    rmSync(this.#fifo, { force: true });
  }

  #nextStatus(): Promise<number> {
    return new Promise((resolve) => {
      this.#report = resolve;
    });
  }
}

export function warmUp(folder: string): void {
  idle.push(new WarmShell(folder));
}

export function startCommand(command: string, folder: string, onOutput: (chunk: Buffer) => void): Running {
  let shell = idle.pop();
  for (; shell && !shell.usable; shell = idle.pop()) shell.retire();
  return (shell ?? new WarmShell(folder)).start(command, onOutput);
}

export function stopLeftovers(): Promise<void> {
  return stopTree(leftovers, OWN_MARK);
}

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CallResult } from "@farhand/protocol";
import { z } from "zod";
import type { Answer, ExecutorSettings, Operations } from "../executor/operations.ts";
import { jsonLine, onJsonLines } from "../system/lines.ts";
import { signalGroup } from "../system/programs.ts";
import { ignore } from "../system/streams.ts";
import { awakeTimeout, within } from "../system/time.ts";
import { type Confinement, confine, isNamespaced } from "./confinement.ts";
import { Gate, type Judge } from "./gate.ts";

const Reply = z.object({
  id: z.int(),
  error: z.string().max(100_000).optional(),
  answer: z
    .object({
      text: z.string().max(100_000),
      exitCode: z.int().optional(),
      offset: z.int().nonnegative().optional(),
      image: CallResult.shape.image.refine((image) => !image || image.data.length + image.mediaType.length < 6_000_000),
    })
    .optional(),
});

/** Longer than the executor waits between SIGTERM and SIGKILL. */
const STOP_MS = 4000;

export class SandboxStopped extends Error {}

export interface SandboxOptions {
  confinement: Confinement;
  judge: Judge;
  /** Whether any secret may be used. */
  secrets: boolean;
  loopback: boolean;
}

/** A running sandbox, as the daemon sees it: an executor to send requests to, and the gate in its wall. */
export class Sandbox {
  readonly gate: Gate;
  readonly #waiting = new Map<number, (reply: z.infer<typeof Reply> | undefined) => void>();
  #child: ChildProcessWithoutNullStreams | undefined;
  #exited: Promise<void> = Promise.resolve();
  #stderr = "";
  #requests = 0;
  alive = true;

  private constructor(judge: Judge) {
    this.gate = new Gate(judge, () => this.kill());
  }

  static async start(options: SandboxOptions): Promise<Sandbox> {
    const sandbox = new Sandbox(options.judge);
    await sandbox.#launch(options).catch((error) => {
      sandbox.gate.close();
      throw error;
    });
    return sandbox;
  }

  get busy(): boolean {
    return this.#waiting.size > 0;
  }

  request<Name extends keyof Operations>(name: Name, args: Operations[Name]): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const id = ++this.#requests;
      const settle = (reply: z.infer<typeof Reply> | undefined): void => {
        this.#waiting.delete(id);
        if (reply?.answer) resolve(reply.answer);
        else reject(reply ? new Error(reply.error) : new SandboxStopped(`The sandbox stopped. ${this.#stderr}`.trim()));
      };
      if (!this.alive) return settle(undefined);
      this.#waiting.set(id, settle);
      this.#child?.stdin.write(jsonLine({ id, name, args }));
    });
  }

  /** Like `request`, for what should take no time. A command can freeze the executor, and then the sandbox is ended. */
  async promptly<Name extends keyof Operations>(name: Name, args: Operations[Name], ms = 60_000): Promise<Answer> {
    const cancel = awakeTimeout(ms, () => this.kill());
    return this.request(name, args).finally(cancel);
  }

  /** Resolves when every process in it is gone. */
  async stop(): Promise<void> {
    this.alive = false;
    this.#child?.stdin.end();
    await within(STOP_MS, this.#exited);
    this.kill();
    await this.#exited;
  }

  kill(): void {
    this.alive = false;
    if (this.#child?.exitCode === null && !this.#child.signalCode) signalGroup(this.#child.pid, "SIGKILL");
  }

  async #launch({ confinement, secrets, loopback }: SandboxOptions): Promise<void> {
    const { gate } = this;
    const namespaced = isNamespaced(confinement);
    const env = await gate.open({ namespaced, secrets });
    const node = realpathSync(process.execPath);
    const executor = join(import.meta.dirname, "executor.js");
    const pty = findPty();
    const variables = Object.entries({ ...confinement.env, ...env });
    const steersNode = ([name]: [string, string]): boolean => name.startsWith("NODE_");
    const settings: ExecutorSettings = {
      env: Object.fromEntries(variables.filter(steersNode)),
      writable: [...confinement.write, namespaced ? "/tmp" : confinement.tmp],
      proxy: namespaced ? gate.proxySocket : undefined,
      callback: gate.callbackSocket,
      pty,
    };
    const [program = "", ...args] = await confine(
      {
        ...confinement,
        read: [...confinement.read, node, executor, gate.folder, ...(pty ? [pty] : [])],
        env: Object.fromEntries(variables.filter((variable) => !steersNode(variable))),
        network: { proxyPort: gate.proxyPort, sockets: gate.folder, loopback },
      },
      [node, "--no-warnings", executor, JSON.stringify(settings)],
    );
    const child = spawn(program, args, { detached: true, env: {} });
    this.#child = child;
    child.stdin.on("error", ignore);
    child.stderr.on("data", (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-500);
    });
    onJsonLines(child.stdout, (line) => {
      const reply = Reply.parse(line);
      this.#waiting.get(reply.id)?.(reply);
    });
    child.stdout.on("close", () => this.kill());
    this.#exited = new Promise<unknown>((resolve) => child.on("exit", resolve).on("error", resolve)).then(async () => {
      this.alive = false;
      // Its last answers may still be in the pipe.
      await within(
        100,
        new Promise((resolve) => (child.stdout.closed ? resolve(true) : child.stdout.on("close", resolve))),
      );
      gate.close();
      for (const settle of this.#waiting.values()) settle(undefined);
    });
  }
}

export function findPty(): string | undefined {
  try {
    return dirname(createRequire(import.meta.filename).resolve("node-pty/package.json"));
  } catch {
    return undefined;
  }
}

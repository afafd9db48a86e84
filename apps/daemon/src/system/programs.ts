import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { ignore } from "./streams.ts";
import { awakeTimeout } from "./time.ts";

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  signal?: AbortSignal;
  timeoutMs?: number;
  /** More output than this stops the program. */
  maxBytes?: number;
}

export interface Finished {
  code: number | null;
  stdout: Buffer;
  stderr: string;
  overflowed: boolean;
}

/** Runs a program in its own session, where it has no terminal to prompt on. */
export function attempt(argv: readonly string[], options: RunOptions = {}): Promise<Finished> {
  const { cwd, env, input, signal, timeoutMs = 600_000, maxBytes = 32 * 1024 * 1024 } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const [program = "", ...args] = argv;
    const child = spawn(program, args, { cwd, env, detached: true });
    const chunks: Buffer[] = [];
    let size = 0;
    let stderr = "";
    const stop = (): void => {
      // SIGTERM first: it lets git remove its lock files.
      signalGroup(child.pid, "SIGTERM");
      setTimeout(() => child.exitCode ?? child.signalCode ?? signalGroup(child.pid, "SIGKILL"), 1000).unref();
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const cancel = awakeTimeout(timeoutMs, () => {
      stderr += `\nStopped after ${timeoutMs / 1000} s.`;
      stop();
    });
    signal?.addEventListener("abort", stop);
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) stop();
    });
    child.stderr.on("data", (chunk) => {
      stderr = (stderr + chunk).slice(-2000);
    });
    child.stdin.on("error", ignore).end(input);
    child.on("error", reject).on("close", (code) => {
      cancel();
      signal?.removeEventListener("abort", stop);
      if (signal?.aborted) return reject(signal.reason);
      resolve({ code, stdout: Buffer.concat(chunks), stderr: stderr.trim(), overflowed: size > maxBytes });
    });
  });
}

/** Like `attempt`, but a failure throws what the program said. Returns its output without the last line end. */
export async function run(argv: readonly string[], options?: RunOptions): Promise<string> {
  const { code, stdout, stderr, overflowed } = await attempt(argv, options);
  if (overflowed) throw new Error(`${argv[0]} printed more than can be held.`);
  if (code !== 0) throw new Error(stderr || `${argv[0]} failed with exit code ${code}.`);
  return stdout.toString().replace(/\n$/, "");
}

/** In bytes. What cannot be read is left out. */
export async function diskUse(folder: string): Promise<number> {
  return 1024 * (Number.parseInt(String((await attempt(["du", "-sk", folder])).stdout), 10) || 0);
}

export function signalGroup(leader: number | undefined, signal: NodeJS.Signals | 0): boolean {
  return leader !== undefined && signalProcess(-leader, signal);
}

/** False if the process is gone. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

export function which(program: string, path = process.env.PATH ?? ""): string | undefined {
  return path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, program))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

export function shellQuote(...words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

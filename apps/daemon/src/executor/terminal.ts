import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import type { Size } from "./operations.ts";
import type { Running } from "./shell.ts";
import { OWN_MARK, stopTree, TREE_MARK } from "./tree.ts";

/** The part of node-pty that is used. It is an optional dependency, so its own types may be absent. */
interface Pty {
  spawn(
    program: string,
    args: string[],
    options: object,
  ): {
    pid: number;
    write(text: string): void;
    resize(columns: number, rows: number): void;
    onData(listener: (chunk: Buffer) => void): void;
    onExit(listener: (exit: { exitCode: number; signal?: number }) => void): void;
  };
}

export interface TerminalOptions {
  /** Where node-pty is installed. */
  pty: string | undefined;
  folder: string;
  size?: Size;
  env?: NodeJS.ProcessEnv;
}

export function startTerminal(args: string[], options: TerminalOptions, onOutput: (chunk: Buffer) => void): Running {
  const mark = `${OWN_MARK}.${randomUUID()}`;
  const terminal = load(options.pty).spawn("bash", args, {
    name: "xterm-256color",
    cwd: options.folder,
    cols: options.size?.columns ?? 120,
    rows: options.size?.rows ?? 40,
    encoding: null,
    env: { ...process.env, ...options.env, [TREE_MARK]: mark },
  });
  terminal.onData(onOutput);
  return {
    exited: new Promise((resolve) =>
      terminal.onExit((exit) => resolve(exit.signal ? 128 + exit.signal : exit.exitCode)),
    ),
    stop: () => stopTree([terminal.pid], mark),
    write: (text) => terminal.write(text),
    resize: (columns, rows) => terminal.resize(columns, rows),
  };
}

function load(path: string | undefined): Pty {
  try {
    return createRequire(import.meta.filename)(path ?? "node-pty");
  } catch {
    throw new Error(
      "This machine cannot open a terminal: node-pty is not built. Its owner can install a C++ compiler, then install farhand again.",
    );
  }
}

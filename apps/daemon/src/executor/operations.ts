/** What the daemon may ask of the executor, one JSON line each way. The daemon trusts none of the answers. */
export interface Operations {
  /** Answers when the command ends. `raw` keeps terminal codes in its output. */
  run: { job: string; command: string; terminal?: boolean; raw?: boolean };
  output: { job: string; offset?: number };
  input: { job: string; text: string };
  stop: { job: string };
  read: { path: string; offset?: number; limit?: number };
  write: { path: string; content: string; encoding?: "base64"; masks: Masks };
  edit: { path: string; oldText: string; newText: string; masks: Masks };
  /** Makes the machine's loopback ports reachable, through the proxy, under the same numbers. */
  forward: { ports: number[] };
  /** Calls the daemon back with `token`, and joins that connection to a port in the sandbox. */
  preview: { token: string; port: number };
  /** Calls the daemon back with `token`, and runs a person's shell on that connection. Answers when it ends. */
  attach: { token: string; size?: Size };
  resize: Size;
  mcp: { server: string; command: string[]; tool?: string; arguments?: Record<string, unknown> };
}

export interface Size {
  columns: number;
  rows: number;
}

/** From a mask that the model wrote to the value that it stands for. */
export type Masks = Record<string, string>;

export interface Answer {
  text: string;
  exitCode?: number;
  offset?: number;
  image?: { mediaType: string; data: string };
}

/** The executor's one argument. */
export interface ExecutorSettings {
  /** Variables for commands that the executor's own Node must not obey: certificates alone double its start-up time. */
  env: Record<string, string>;
  writable: string[];
  /** The daemon's sockets. `proxy` is given where the sandbox has a network of its own. */
  proxy?: string;
  callback: string;
  /** Where node-pty is installed. */
  pty?: string;
}

/** In a sandbox with a network of its own, the proxy is here. */
export const PROXY_PORT = 31280;

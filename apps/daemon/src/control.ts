import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import type { EndpointState } from "@farhand/protocol";
import type { Answer } from "./daemon/approvals.ts";
import type { Size } from "./executor/operations.ts";
import type { ServerChange } from "./home/identity.ts";
import { socketFolder } from "./home/paths.ts";
import { codeOf } from "./system/errors.ts";
import { firstLine, jsonLine } from "./system/lines.ts";
import { within } from "./system/time.ts";

// How the `farhand` command talks to the running daemon: a socket that only the owner can open, and no sandbox can see.

export interface Status extends EndpointState {
  name: string;
  server: string;
  running: boolean;
  online: boolean;
  pid?: number;
  stopping?: boolean;
  /** Why it is offline. */
  reason?: string;
  /** `kept` workspaces are of ended Tickets, and hold work that exists nowhere else. */
  workspaces: { ticket: string; title: string; path: string; kept: boolean; jobs: number; bytes?: number }[];
}

/** Each request, and its answer. After `attach` and `preview`, the socket carries the stream. */
export interface Controls {
  status: [Record<string, never>, Status];
  reload: [Record<string, never>, null];
  stop: [Record<string, never>, null];
  rotate: [Record<string, never>, null];
  reconnect: [ServerChange, null];
  approve: [{ id: string; answer: Answer }, string];
  clean: [{ ticket: string }, null];
  attach: [{ ticket: string; size?: Size }, null];
  resize: [{ ticket: string; size: Size }, null];
  preview: [{ ticket: string; port: number }, null];
}

const ANSWER_MS = 120_000;

export function controlSocket(): string {
  return join(socketFolder(), "control");
}

/** Undefined if no daemon is running. */
async function dialDaemon(): Promise<Socket | undefined> {
  const socket = connect({ path: controlSocket(), allowHalfOpen: true });
  try {
    await once(socket, "connect");
    return socket;
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ECONNREFUSED") return undefined;
    throw error;
  }
}

export async function isDaemonRunning(): Promise<boolean> {
  return (await dialDaemon())?.destroy() !== undefined;
}

export async function exchange<Name extends keyof Controls>(
  socket: Socket,
  name: Name,
  args: Controls[Name][0],
): Promise<Controls[Name][1]> {
  socket.write(jsonLine({ name, args }));
  const line = await within(name === "status" || name === "reload" ? 10_000 : ANSWER_MS, firstLine(socket));
  const { value, error } = line
    ? JSON.parse(line)
    : { value: null, error: "The daemon does not answer. Start it again." };
  if (error === undefined) return value;
  socket.destroy();
  throw new Error(error);
}

/** Undefined if no daemon is running. */
export async function tellDaemon<Name extends keyof Controls>(
  name: Name,
  args: Controls[Name][0],
): Promise<Controls[Name][1] | undefined> {
  const socket = await dialDaemon();
  return socket && exchange(socket, name, args).finally(() => socket.destroy());
}

export async function requireDaemon(): Promise<Socket> {
  const socket = await dialDaemon();
  if (!socket) throw new Error("The daemon is not running. Start it with `farhand run` or `farhand service install`.");
  return socket;
}

export async function askDaemon<Name extends keyof Controls>(
  name: Name,
  args: Controls[Name][0],
): Promise<Controls[Name][1]> {
  const socket = await requireDaemon();
  return exchange(socket, name, args).finally(() => socket.destroy());
}

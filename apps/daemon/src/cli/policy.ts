import { statSync } from "node:fs";
import { tellDaemon } from "../control.ts";
import { isOffLimits, OFF_LIMITS, paths } from "../home/paths.ts";
import { loadPolicy, type Policy, type SharePolicy, updatePolicy } from "../home/policy.ts";
import { isInside, realPath } from "../system/paths.ts";
import { say, sayJson, table } from "./terminal.ts";

/** Returns once a running daemon obeys the change. */
export async function changePolicy(change: (policy: Policy) => void): Promise<void> {
  updatePolicy(change);
  await tellDaemon("reload", {});
}

/** By its name, or by its folder or any inside it. */
export function shareAt({ shares }: Policy, where: string): SharePolicy {
  const within = shares
    .filter(({ path }) => isInside(path, realPath(where)))
    .sort((a, b) => b.path.length - a.path.length);
  const share = shares.find(({ name }) => name === where) ?? within[0];
  if (!share) throw new Error(`${where} is not shared. \`farhand status\` lists what is.`);
  return share;
}

/** The host in what a person typed or pasted: `https://example.com/simple/` is `example.com`. */
export function typedHost(text: string): string {
  const typed = text.trim().toLowerCase();
  return typed.includes("://") && URL.canParse(typed) ? new URL(typed).host : typed.replace(/\/+$/, "");
}

export async function setPaused(paused: boolean): Promise<void> {
  await changePolicy((policy) => {
    policy.paused = paused;
  });
  say(paused ? "Paused. Nothing new starts until `farhand resume`." : "Resumed.");
}

interface AllowOptions {
  share?: string;
  remove?: boolean;
  json?: boolean;
}

export async function allow(
  kind: "host" | "port" | "folder" | undefined,
  typed: string | undefined,
  options: AllowOptions,
): Promise<void> {
  if (!kind) return listAllowed(options);
  if (!typed) throw new Error(`Say which ${kind}, as in \`farhand allow host example.com\`.`);
  const value = { host: typedHost, port: Number, folder: options.remove ? realPath : readableFolder }[kind](typed);
  await changePolicy((policy) => {
    const level = options.share ? shareAt(policy, options.share) : policy;
    const list: (string | number)[] = level[`${kind}s`];
    if (options.remove && !list.includes(value))
      throw new Error(`${value} is not allowed there. \`farhand allow\` lists what is.`);
    if (options.remove) list.splice(0, list.length, ...list.filter((item) => item !== value));
    else if (!list.includes(value)) list.push(value);
  });
  say(`${options.remove ? "No longer allowed" : "Allowed"}: ${kind} ${value}.`);
}

function readableFolder(typed: string): string {
  const folder = realPath(typed);
  if (!statSync(folder, { throwIfNoEntry: false })) throw new Error(`${typed} does not exist.`);
  if (isOffLimits(folder)) throw new Error(`${folder} cannot be allowed: ${OFF_LIMITS}`);
  return folder;
}

function listAllowed({ json }: AllowOptions): void {
  const policy = loadPolicy();
  const items = [{ ...policy, name: null }, ...policy.shares].flatMap((level) =>
    (["host", "port", "folder"] as const).flatMap((kind) =>
      level[`${kind}s`].map((value) => ({ kind, value, share: level.name })),
    ),
  );
  if (json) sayJson(items);
  else say(...table(items.map(({ kind, value, share }) => [kind, String(value), share ?? "every share"])));
}

export async function config(name: keyof Policy | undefined, typed: string | undefined): Promise<void> {
  if (!name) {
    console.error(paths.policy);
    return sayJson(loadPolicy());
  }
  if (typed === undefined) return sayJson(loadPolicy()[name]);
  const text = typed.trim();
  const before = loadPolicy()[name];
  const booleans: Record<string, boolean> = { true: true, on: true, false: false, off: false };
  let value: unknown = text;
  if (Array.isArray(before)) value = text.split(/[\s,]+/).filter(Boolean);
  if (typeof before === "number") value = Number(text);
  if (typeof before === "boolean") value = booleans[text.toLowerCase()] ?? text;
  await changePolicy((policy) => Object.assign(policy, { [name]: value }));
  say(
    name === "sandbox" && value === "off"
      ? "The sandbox is off. The server, and any model it runs, can now do whatever you can."
      : `${name} is ${JSON.stringify(value)}.`,
  );
}

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Action, Call, CallResult } from "@farhand/protocol";
import { HostPattern, splitPattern } from "../home/hosts.ts";
import { isOffLimits, OFF_LIMITS } from "../home/paths.ts";
import { realPath } from "../system/paths.ts";
import { diff, pack, unpack } from "./changes.ts";
import { type Site, sync } from "./checkout.ts";
import { isDenied, mayReach } from "./grants.ts";
import { push } from "./push.ts";
import { wantFor } from "./runtime.ts";
import type { Workspace } from "./workspace.ts";

/** The Actions that need a workspace and give one result. */
export type Tool = Exclude<Action, { tool: "shell" | "end" | "diff" | `job_${string}` }>;

const MCP_MS = 300_000;

export async function useTool(
  workspace: Workspace,
  action: Tool,
  call: Call,
  signal: AbortSignal,
): Promise<CallResult> {
  const { runtime } = workspace;
  const site = (name: string): Promise<Site> => workspace.site(name, call.tokens, signal);
  switch (action.tool) {
    case "read":
      return { status: "done", ...(await (await runtime.sandbox()).promptly("read", action)) };
    case "write": {
      const masks = workspace.masker.restore(action.content);
      return done((await (await runtime.sandbox()).promptly("write", { ...action, masks })).text);
    }
    case "edit": {
      const masks = workspace.masker.restore(`${action.oldText}\n${action.newText}`);
      return done((await (await runtime.sandbox()).promptly("edit", { ...action, masks })).text);
    }
    case "mcp": {
      const { mcp } = workspace.grants;
      const command = Object.hasOwn(mcp, action.server) ? mcp[action.server] : undefined;
      if (!command)
        throw new Error(
          `This machine has no MCP server of that name. It has: ${Object.keys(mcp).join(", ") || "none"}.`,
        );
      const request = { server: action.server, command, tool: action.name, arguments: action.arguments };
      return { status: "done", ...(await (await runtime.sandbox()).promptly("mcp", request, MCP_MS)) };
    }
    case "request_access":
      return done(requestAccess(workspace, action));
    case "sync":
      return done(await sync(await site(action.repository)).finally(() => workspace.save()));
    case "push":
      return push(await site(action.repository), action, () => workspace.save());
    case "pack":
      return { ...done("Packed."), bundle: await pack(await site(action.repository)) };
    case "unpack": {
      const here = await site(action.repository);
      const take = (): Promise<string> => unpack(here, action.bundle, call.workspace.assignment);
      // The bundle may build on a newer base than this machine has seen.
      return done(
        await take()
          .catch(() => sync(here).then(take))
          .finally(() => workspace.save()),
      );
    }
  }
}

export function done(text: string): CallResult {
  return { status: "done", text };
}

export async function diffOf(workspace: Workspace): Promise<string> {
  const { checkouts } = workspace.record;
  if (!workspace.shared) throw new Error("This Ticket's repository is no longer shared on this machine.");
  const parts: string[] = [];
  for (const checkout of checkouts) {
    const repository = workspace.repository(checkout);
    if (!existsSync(repository.path)) continue;
    const inside = checkout.stage === "absent" ? undefined : await workspace.inside(checkout);
    parts.push(await diff(repository, inside, checkouts.length > 1 ? `${checkout.folder}/` : ""));
  }
  return parts.join("");
}

function requestAccess(
  { runtime, grants, machine }: Workspace,
  { kind, value }: Extract<Action, { tool: "request_access" }>,
): string {
  const allowed = "That is allowed already.";
  if (kind === "folder") {
    // Whether it exists is not looked at: the answer would tell the server about unshared folders.
    if (!/^(~\/|\/)[^\p{C}]*$/u.test(value)) throw new Error("Give the folder's absolute path.");
    const folder = resolve(value.replace(/^~/, () => realPath(homedir())));
    if (isOffLimits(folder)) throw new Error(`That folder is never shared: ${OFF_LIMITS}`);
    return grants.folders.includes(folder) ? allowed : runtime.request({ kind, value: folder });
  }
  const pattern = HostPattern.safeParse(kind === "port" ? `localhost:${value}` : value).data;
  const { host, port = 443 } = splitPattern(pattern ?? "");
  if (!host || host.startsWith("*") || port < 1 || port > 65535)
    throw new Error(`Give one ${kind}, such as ${kind === "port" ? "5432" : "example.com"}.`);
  const { policy } = machine.settings;
  if (isDenied(policy, { host, port })) throw new Error("The machine's policy forbids it.");
  return mayReach(policy, grants, { host, port }) ? allowed : runtime.request(wantFor({ host, port }));
}

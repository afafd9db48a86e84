import { type Command, getTrigger, type Trigger } from "@farhand/engine";
import { defineTool, type Entry, type Tool, type ToolDefinition, type ToolOutcome, type ToolUse } from "@farhand/loop";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import type { Viewer } from "../context/viewer.ts";
import type { Services } from "../services.ts";

export interface RouterContext extends Services {
  readonly viewer: Viewer;
}

export type RouterUse = RouterContext & ToolUse;

export const RECALL_TOKENS = 1500;

export const routerTool = <Arguments>(tool: ToolDefinition<Arguments, RouterContext>): Tool<RouterContext> =>
  defineTool(tool);

/** Ids as models write them. */
export const Id = z.string().trim().toUpperCase();

/** The Triggers that the Router is deciding now. */
export function currentBatch(log: readonly Entry[]): string[] {
  const input = log.findLast((entry) => entry.kind === "input" && entry.refs);
  return (input?.kind === "input" && input.refs) || [];
}

/** Carries out a decision, exactly once, and ends the turn. */
export function act(use: RouterUse, work: (c: Command) => Promise<string>): Promise<ToolOutcome> {
  return use.commit(async (tx) => ({ text: await use.engine.within(tx, use.session.teamId, work), final: true }));
}

/** Authority comes only from a Member's Trigger of the current batch. */
export function actOn(
  use: RouterUse,
  triggerId: string,
  work: (c: Command, trigger: Trigger) => Promise<string>,
): Promise<ToolOutcome> {
  const batch = currentBatch(use.session.log);
  if (!batch.includes(triggerId))
    throw new Refusal(`Cite one of the triggers that you are deciding now: ${batch.join(", ")}.`);
  return act(use, async (c) => work(c, await getTrigger(c, triggerId)));
}

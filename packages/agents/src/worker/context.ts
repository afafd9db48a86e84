import {
  type Command,
  getTicket,
  markUntrusted,
  noteShown,
  refuseIfKnowsTooMuch,
  type Ticket,
  widen,
} from "@farhand/engine";
import {
  defineTool,
  type Tool,
  type ToolDefinition,
  type ToolOutcome,
  type ToolResult,
  type ToolUse,
} from "@farhand/loop";
import { type Audience, atLeast, type Policy, Refusal, ScopeLevel } from "@farhand/protocol";
import type { Services } from "../services.ts";

/** A Worker's view of its Ticket. Good enough to plan by: the engine and the relay check again before any effect. */
export interface Work {
  ticket: Ticket;
  policy: Policy;
  /** The Assignment that is known to have answered a Call. */
  running?: number;
  maxResultTokens: number;
}

export interface WorkerContext extends Services {
  readonly work: Work;
}

export type WorkerUse = WorkerContext & ToolUse;
export type WorkerTool = Tool<WorkerContext>;

export const workerTool = <Arguments>(tool: ToolDefinition<Arguments, WorkerContext>): WorkerTool => defineTool(tool);

/** Changes the Ticket and records the call's result in one commit. */
export function act(use: WorkerUse, change: (c: Command, ticket: Ticket) => Promise<ToolResult>): Promise<ToolOutcome> {
  const { id, teamId } = use.work.ticket;
  return use.commit((tx) =>
    use.engine.within(tx, teamId, async (c) => {
      use.work.ticket = await getTicket(c, id);
      const result = await change(c, use.work.ticket);
      use.work.ticket = await getTicket(c, id);
      return result;
    }),
  );
}

export async function refreshTicket({ store, work }: WorkerContext): Promise<Ticket> {
  work.ticket = await getTicket({ db: store.db, teamId: work.ticket.teamId }, work.ticket.id);
  return work.ticket;
}

/** Checks the Mandate as it stands now. Returns the repository meant: the named one, or the Ticket's first. */
export async function requireScope(use: WorkerContext, level: ScopeLevel, named?: string): Promise<string> {
  const ticket = await refreshTicket(use);
  if (ticket.outcome) throw new Refusal("This Ticket has ended.");
  if (!atLeast(ScopeLevel, ticket.level, level)) {
    throw new Refusal(
      `That needs scope "${level}", and this Ticket has "${ticket.level}". If a Member's message asks for that, hand_back the message: it can come again with the scope.`,
    );
  }
  const wanted = named?.trim().toLowerCase();
  const repository = ticket.repositories.find((name) => !wanted || `/${name.toLowerCase()}`.endsWith(`/${wanted}`));
  if (!repository)
    throw new Refusal(`This Ticket's repositories are: ${ticket.repositories.join(", ") || "none yet"}.`);
  return repository;
}

/** Call before a result shows outsiders' text. The machine then withholds secrets from this Ticket. */
export async function noteUntrusted({ engine, work }: WorkerContext): Promise<void> {
  const { id, teamId, untrusted } = work.ticket;
  if (!untrusted) work.ticket = await engine.command(teamId, (c) => markUntrusted(c, id));
}

/** Call before a result shows what only `audience` may see. */
export async function noteAudience({ engine, work }: WorkerContext, audience: Audience): Promise<void> {
  const { id, teamId, shown } = work.ticket;
  if (audience === "public" || shown.includes(audience)) return;
  work.ticket = await engine.command(teamId, (c) => noteShown(c, id, [audience]).then(() => getTicket(c, id)));
}

/** Call before each write outside: a Ticket's audience is the widest place that it writes to. */
export async function beforeWriting({ engine, work, session }: WorkerUse, readers: Audience): Promise<void> {
  const { id, teamId } = work.ticket;
  work.ticket = await engine.command(teamId, async (c) => widen(c, await getTicket(c, id), readers));
  session.signal.throwIfAborted();
  refuseIfKnowsTooMuch(work.ticket);
}

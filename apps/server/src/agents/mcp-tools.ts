import type { Stage } from "@farhand/protocol";
import { type Client, Id, type Message, Text, type Ticket } from "@farhand/protocol/api/index";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { VERSION } from "../version.ts";

export interface McpCaller {
  /** The HTTP API, with the caller's own token: an agent can do exactly what its owner can. */
  api: Client;
  signal: AbortSignal;
  /** Yields at once and after each change, for that long. */
  watch(seconds: number): AsyncIterable<void>;
}

const INSTRUCTIONS =
  "Farhand is the team's agent. It works on the team's own machines and opens pull requests. " +
  "Hand it work with `ask`, then call `follow` until the state is no longer `working`.";

const NEEDS_INPUT: Stage[] = ["waiting_for_answer", "blocked", "failed"];
const DONE: Stage[] = ["ended", "awaiting_review"];
const MAX_DIFF = 50_000;

/** Below the minute after which most clients give up on a call. */
const wait = z.number().min(0).max(50).default(25).describe("Seconds to wait for news");
const ticket = Id.describe("Such as T12");
const reads = { readOnlyHint: true };

const Brief = z.object({
  id: z.string(),
  title: z.string(),
  stage: z.string(),
  outcome: z.string().nullable(),
  question: z.string().nullable(),
  pullRequests: z.array(z.object({ url: z.string(), state: z.string(), checks: z.string().nullable() })),
});

const Progress = z.object({
  thread: z.string(),
  state: z.enum(["working", "needs_input", "done"]),
  replies: z.array(z.object({ id: z.string(), text: z.string() })),
  tickets: z.array(Brief),
});
type Progress = z.infer<typeof Progress>;

function result(value: Record<string, unknown>): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value };
}

export function mcpServer(caller: McpCaller): McpServer {
  const { api } = caller;
  const server = new McpServer({ name: "farhand", version: VERSION }, { instructions: INSTRUCTIONS });

  server.registerTool(
    "ask",
    {
      description: "Ask Farhand for work or an answer, in the user's name. The whole Team can read it.",
      inputSchema: z.object({
        text: Text.describe("The request, complete in itself: Farhand cannot see your conversation"),
        thread: Id.optional().describe("To go on in a Thread, or answer a question there"),
        idempotency_key: z.string().max(200).optional().describe("A repeat with the same key asks only once"),
        wait_seconds: wait,
      }),
      outputSchema: Progress,
    },
    async ({ text, thread, idempotency_key: idempotencyKey, wait_seconds }) => {
      const posted = await api.postMessage({ body: { text, thread }, idempotencyKey });
      return result(await follow(caller, posted.thread, posted.trigger, wait_seconds));
    },
  );

  server.registerTool(
    "follow",
    {
      description: "Wait for Farhand's next reply in a Thread, and see how its Tickets stand.",
      inputSchema: z.object({
        thread: Id.describe("Such as H7"),
        after: Id.optional().describe("The last reply that you have seen"),
        wait_seconds: wait,
      }),
      outputSchema: Progress,
      annotations: reads,
    },
    async ({ thread, after, wait_seconds }) => result(await follow(caller, thread, after, wait_seconds)),
  );

  server.registerTool(
    "list_tickets",
    {
      description: "List the Team's Tickets, newest first.",
      inputSchema: z.object({
        query: z.string().optional().describe("Words to search for"),
        open: z.boolean().optional(),
        cursor: z.string().optional().describe("The `next` of the page before"),
      }),
      annotations: reads,
    },
    async ({ query: q, open, cursor }) => {
      const { items, next } = await api.listTickets({ query: { q, open, cursor, limit: 20 } });
      return result({ tickets: Brief.array().parse(items), next });
    },
  );

  server.registerTool(
    "get_ticket",
    {
      description: "Read a Ticket: its brief, latest report, branches and pull requests.",
      inputSchema: z.object({ ticket }),
      annotations: reads,
    },
    async ({ ticket: id }) => {
      const detail = await api.getTicket({ id });
      const { brief, thread, reportText: report, branches, endpointName: machine } = detail;
      return result({ ...Brief.parse(detail), brief, thread, report, branches, machine });
    },
  );

  server.registerTool(
    "get_diff",
    {
      description: "Read the changes that a Ticket has made. Its machine must be online.",
      inputSchema: z.object({ ticket }),
      annotations: reads,
    },
    async ({ ticket: id }) => {
      const { diff, problem } = await api.getDiff({ id });
      if (diff === null) throw new Error(problem ?? "There are no changes.");
      const rest = diff.length > MAX_DIFF ? `\n[Cut. Run \`farhand fetch ${id}\` for all of it.]` : "";
      return { content: [{ type: "text", text: diff.slice(0, MAX_DIFF) + rest }] };
    },
  );

  server.registerTool(
    "message_ticket",
    {
      description: "Answer, instruct or reopen a Ticket, wherever it was asked for.",
      inputSchema: z.object({ ticket, text: Text, wait_seconds: wait }),
      outputSchema: Progress,
    },
    async ({ ticket: id, text, wait_seconds }) => {
      const posted = await api.messageTicket({ id, body: { text } });
      return result(await follow(caller, posted.thread, posted.trigger, wait_seconds));
    },
  );

  server.registerTool(
    "stop_ticket",
    {
      description: "Stop a Ticket and its commands.",
      inputSchema: z.object({ ticket }),
      annotations: { destructiveHint: true, idempotentHint: true },
    },
    async ({ ticket: id }) => result(Brief.parse(await api.stopTicket({ id }))),
  );

  return server;
}

async function follow(
  caller: McpCaller,
  thread: string,
  after: string | undefined,
  seconds: number,
): Promise<Progress> {
  let progress: Progress = { thread, state: "working", replies: [], tickets: [] };
  try {
    for await (const _ of caller.watch(seconds)) {
      progress = await read(caller.api, thread, after);
      if (progress.state !== "working" || progress.replies.length > 0) break;
    }
  } catch (error) {
    // This replica is closing. The agent follows again, and reaches another.
    if (!caller.signal.aborted) throw error;
  }
  return progress;
}

async function read(api: Client, id: string, after: string | undefined): Promise<Progress> {
  const ticketsOf = (messages: Message[]): string[] => [...new Set(messages.flatMap((each) => each.ticket ?? []))];
  const before = await api.getThread({ id });
  const tickets = await Promise.all(ticketsOf(before.messages).map((each) => api.getTicket({ id: each })));
  // Read again, so that a Ticket is never seen to be over without the reply that says how.
  const { messages, thinking } = await api.getThread({ id });
  const settled = !thinking && !before.thinking && messages.length === before.messages.length;
  const replies = messages
    .slice(messages.findIndex((each) => each.id === after) + 1)
    .filter(({ from, kind }) => from === "farhand" && kind !== "ack")
    .map(({ id, text }) => ({ id, text }));
  return { thread: id, state: settled ? stateOf(tickets) : "working", replies, tickets: Brief.array().parse(tickets) };
}

function stateOf(tickets: Ticket[]): Progress["state"] {
  if (tickets.some(({ stage }) => NEEDS_INPUT.includes(stage))) return "needs_input";
  return tickets.every(({ stage }) => DONE.includes(stage)) ? "done" : "working";
}

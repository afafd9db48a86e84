import { z } from "zod";
import { Outcome, ReportStatus, ScopeLevel, Stage, Strength } from "../words.ts";
import { Flag, Id, Named, PageQuery, pageOf, type Route, Text, Time } from "./route.ts";
import { Message, Posted, ThreadSummary } from "./threads.ts";

export const PullRequest = z.object({
  repository: z.string(),
  number: z.int(),
  url: z.string(),
  state: z.enum(["open", "merged", "closed"]),
  checks: z.enum(["pending", "passed", "failed"]).nullable(),
});
export type PullRequest = z.infer<typeof PullRequest>;

export const Ticket = z.object({
  id: z.string(),
  title: z.string(),
  stage: Stage,
  outcome: Outcome.nullable(),
  /** The Endpoint that it runs on, or last ran on. */
  endpoint: z.string().nullable(),
  endpointName: z.string().nullable(),
  /** Null when a rule opened it. */
  asker: Named.nullable(),
  audience: z.string(),
  repositories: z.array(z.string()),
  silent: z.boolean(),
  /** It needs a machine, and none fits. */
  unplaced: z.boolean(),
  report: ReportStatus.nullable(),
  reportText: z.string().nullable(),
  question: z.string().nullable(),
  /** A push that waits for a Member. */
  approval: z.object({ head: z.string(), reason: z.string() }).nullable(),
  pullRequests: z.array(PullRequest),
  /** Dollars, for the requests whose prices are known. */
  cost: z.number(),
  tokens: z.number(),
  stageAt: Time,
  updatedAt: Time,
  createdAt: Time,
});
export type Ticket = z.infer<typeof Ticket>;

export const Mandate = z.object({
  trigger: z.string(),
  /** The Trigger's words, or null if the caller may not see them. */
  text: z.string().nullable(),
  member: Named.nullable(),
  strength: Strength,
  rule: z.string().nullable(),
  level: ScopeLevel,
  repositories: z.array(z.string()),
  policyVersion: z.int(),
  createdAt: Time,
});
export type Mandate = z.infer<typeof Mandate>;

export const TicketDetail = Ticket.extend({
  brief: z.string(),
  level: ScopeLevel,
  /** It has read outsiders' text or code. */
  untrusted: z.boolean(),
  /** Where it was asked for. */
  thread: z.string(),
  threads: z.array(ThreadSummary.extend({ subscribed: z.boolean() })),
  branches: z.array(z.object({ repository: z.string(), branch: z.string() })),
  mandates: z.array(Mandate),
  assignments: z.array(
    z.object({
      number: z.int(),
      endpoint: Named,
      state: z.enum(["pending", "running", "ended"]),
      endReason: z.string().nullable(),
      createdAt: Time,
    }),
  ),
  usage: z.object({
    requests: z.int(),
    inputTokens: z.number(),
    cachedTokens: z.number(),
    outputTokens: z.number(),
    unpricedTokens: z.number(),
  }),
});
export type TicketDetail = z.infer<typeof TicketDetail>;

export const TranscriptEntry = z.object({
  position: z.int(),
  kind: z.enum(["input", "answer", "result", "summary"]),
  text: z.string(),
  /** On an answer. `arguments` is as the model wrote them, so it may not be JSON. */
  calls: z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() })),
  /** On a result: the call that it answers. */
  call: z.string().nullable(),
  isError: z.boolean(),
  createdAt: Time,
});
export type TranscriptEntry = z.infer<typeof TranscriptEntry>;

export const Job = z.object({
  id: z.string(),
  command: z.string(),
  running: z.boolean(),
  exitCode: z.int().nullable(),
  output: z.string(),
  createdAt: Time,
  finishedAt: Time.nullable(),
});
export type Job = z.infer<typeof Job>;

export const NeedKind = z.enum([
  "question",
  "approval",
  "machine_approval",
  "review",
  "blocked",
  "failed",
  "my_machine",
  "unplaced",
]);
export type NeedKind = z.infer<typeof NeedKind>;

export const Need = z.object({
  key: z.string(),
  kind: NeedKind,
  /** The question, the reason or the report. */
  text: z.string(),
  /** The caller asked for it, or owns its machine. */
  mine: z.boolean(),
  ticket: Ticket,
  since: Time,
});
export type Need = z.infer<typeof Need>;

/** To count them all would cost more with every day of history. */
export const MAX_ENDED_COUNT = 100;

const TicketFilter = z.object({
  /** Words, or an id. */
  q: z.string().trim().max(200).optional(),
  /** Repeat it for several. */
  stage: z.union([Stage.transform((stage) => [stage]), z.array(Stage)]).optional(),
  open: Flag.optional(),
  outcome: Outcome.optional(),
  asker: Id.optional(),
  endpoint: Id.optional(),
  repository: z.string().trim().max(300).optional(),
});

export const ticketRoutes = {
  listNeeds: {
    method: "GET",
    path: "/needs",
    role: "viewer",
    summary: "List what waits for a person",
    query: PageQuery.extend({ mine: Flag.optional() }),
    response: pageOf(Need),
  },
  listTickets: {
    method: "GET",
    path: "/tickets",
    role: "viewer",
    summary: "List or search Tickets",
    query: PageQuery.extend(TicketFilter.shape),
    response: pageOf(Ticket),
  },
  countTickets: {
    method: "GET",
    path: "/tickets/counts",
    role: "viewer",
    summary: `Count Tickets by stage. Ended ones are counted up to ${MAX_ENDED_COUNT}`,
    query: TicketFilter,
    response: z.partialRecord(Stage, z.int()),
  },
  getTicket: { method: "GET", path: "/tickets/:id", role: "viewer", summary: "Read a Ticket", response: TicketDetail },
  getTimeline: {
    method: "GET",
    path: "/tickets/:id/timeline",
    role: "viewer",
    summary: "List what was said about a Ticket, in all its Threads",
    query: PageQuery,
    response: pageOf(Message),
  },
  getTranscript: {
    method: "GET",
    path: "/tickets/:id/transcript",
    role: "viewer",
    summary: "Read the Worker's steps. `after` keeps only those past a position",
    query: PageQuery.extend({ after: z.coerce.number<number>().pipe(z.int32()).optional() }),
    response: pageOf(TranscriptEntry),
  },
  getDiff: {
    method: "GET",
    path: "/tickets/:id/diff",
    role: "viewer",
    summary: "Ask the Ticket's machine for its changes",
    /** With no `diff`, `problem` says why. */
    response: z.object({ diff: z.string().nullable(), problem: z.string().nullable() }),
  },
  listJobs: {
    method: "GET",
    path: "/tickets/:id/jobs",
    role: "viewer",
    summary: "List a Ticket's background jobs",
    query: PageQuery,
    response: pageOf(Job),
  },
  messageTicket: {
    method: "POST",
    path: "/tickets/:id/messages",
    role: "member",
    status: 202,
    summary: "Answer, instruct or reopen a Ticket. Takes an `Idempotency-Key` header",
    body: z.object({ text: Text }),
    response: Posted,
  },
  stopTicket: { method: "POST", path: "/tickets/:id/stop", role: "member", summary: "Stop a Ticket", response: Ticket },
  retryTicket: {
    method: "POST",
    path: "/tickets/:id/retry",
    role: "member",
    summary: "Retry a blocked or failed Ticket",
    response: Ticket,
  },
  approveTicket: {
    method: "POST",
    path: "/tickets/:id/approve",
    role: "member",
    summary: "Approve or refuse the push of the commit `head`",
    body: z.object({ head: z.string().max(64), approve: z.boolean().default(true) }),
    response: Ticket,
  },
  moveTicket: {
    method: "POST",
    path: "/tickets/:id/move",
    role: "member",
    summary: "Move a Ticket to another Endpoint",
    body: z.object({ endpoint: Id }),
    response: Ticket,
  },
  acceptTicket: {
    method: "POST",
    path: "/tickets/:id/accept",
    role: "member",
    summary: "Take an unplaced Ticket onto one's own machine",
    response: Ticket,
  },
  openTerminal: {
    method: "POST",
    path: "/tickets/:id/terminal",
    role: "member",
    status: 201,
    summary: "Open a shell in the Ticket's sandbox, if its machine allows that and is the caller's or the Team's",
    response: z.object({ terminal: z.string() }),
  },
  exchangeTerminal: {
    method: "POST",
    path: "/tickets/:id/terminal/:terminal",
    role: "member",
    summary: "Type `text` into a terminal, and read its raw output from `offset` on",
    body: z.object({ text: z.string().max(10_000).default(""), offset: z.int().nonnegative().default(0) }),
    response: z.object({ text: z.string(), offset: z.int(), ended: z.boolean() }),
  },
  closeTerminal: {
    method: "DELETE",
    path: "/tickets/:id/terminal/:terminal",
    role: "member",
    summary: "Close a terminal",
  },
} as const satisfies Record<string, Route>;

import { z } from "zod";
import { ReportStatus, Strength, Verdict } from "../words.ts";
import { Flag, Id, PageQuery, pageOf, type Route, Text, Time } from "./route.ts";

export const ThreadSummary = z.object({
  id: z.string(),
  /** The kind of its Source: `github`, `email`, `api`… */
  channel: z.string(),
  label: z.string(),
  title: z.string(),
  url: z.string().nullable(),
  audience: z.string(),
});
export type ThreadSummary = z.infer<typeof ThreadSummary>;

/** A Trigger (`E…`) or one of Farhand's replies (`R…`). */
export const Message = z.object({
  id: z.string(),
  /** `farhand` on its replies, else the sender's name. */
  from: z.string(),
  text: z.string(),
  kind: z.enum(["message", "event", "note", "ack", "status", "notice", "answer", "report"]),
  thread: z.string(),
  ticket: z.string().nullable(),
  /** Null for outsiders, bots and Farhand. */
  member: z.string().nullable(),
  status: z.union([ReportStatus, z.literal("question")]).nullable(),
  delivery: z.enum(["pending", "sent", "undeliverable"]).nullable(),
  createdAt: Time,
});
export type Message = z.infer<typeof Message>;

export const Thread = ThreadSummary.extend({
  /** The latest, oldest first. */
  messages: z.array(Message),
  /** The `cursor` for earlier messages. */
  next: z.string().nullable(),
  /** The Router still owes a message here its outcome. */
  thinking: z.boolean(),
});
export type Thread = z.infer<typeof Thread>;

export const Trigger = z.object({
  id: z.string(),
  source: z.string(),
  thread: z.string(),
  text: z.string(),
  strength: Strength,
  /** Null while it is being made. */
  decision: Verdict.nullable(),
  reason: z.string().nullable(),
  rule: z.string().nullable(),
  ticket: z.string().nullable(),
  /** A rule matched while the Policy only observed, so `acceptTrigger` can open its Ticket. */
  observed: z.boolean(),
  kind: z.enum(["message", "event", "note"]),
  from: z.string(),
  member: z.string().nullable(),
  bot: z.boolean(),
  where: ThreadSummary,
  createdAt: Time,
});
export type Trigger = z.infer<typeof Trigger>;

export const UndeliveredReply = z.object({
  id: z.string(),
  where: ThreadSummary,
  ticket: z.string().nullable(),
  text: z.string(),
  problem: z.string().nullable(),
  attempts: z.int(),
  createdAt: Time,
});
export type UndeliveredReply = z.infer<typeof UndeliveredReply>;

export const Posted = z.object({ trigger: z.string(), thread: z.string() });
export type Posted = z.infer<typeof Posted>;

export const threadRoutes = {
  postMessage: {
    method: "POST",
    path: "/messages",
    role: "member",
    status: 202,
    summary: "Ask for something, in a new or given Thread that the Team can see. Takes an `Idempotency-Key` header",
    body: z.object({ text: Text, thread: Id.nullish() }),
    response: Posted,
  },
  getChat: {
    method: "GET",
    path: "/chat",
    role: "member",
    summary: "Read one's private chat with Farhand",
    query: PageQuery,
    /** Null until the first message. */
    response: z.object({ thread: Thread.nullable() }),
  },
  postChat: {
    method: "POST",
    path: "/chat",
    role: "member",
    status: 202,
    summary: "Write in one's private chat. Takes an `Idempotency-Key` header",
    body: z.object({ text: Text }),
    response: Posted,
  },
  listThreads: {
    method: "GET",
    path: "/threads",
    role: "viewer",
    summary: "List Threads",
    query: PageQuery,
    response: pageOf(ThreadSummary),
  },
  getThread: {
    method: "GET",
    path: "/threads/:id",
    role: "viewer",
    summary: "Read a Thread",
    query: PageQuery.extend({ limit: PageQuery.shape.limit.unwrap().default(200) }),
    response: Thread,
  },
  listTriggers: {
    method: "GET",
    path: "/triggers",
    role: "viewer",
    summary: "List Triggers with their Decisions",
    query: PageQuery.extend({
      strength: Strength.optional(),
      decision: Verdict.optional(),
      source: Id.optional(),
      thread: Id.optional(),
      observed: Flag.optional(),
    }),
    response: pageOf(Trigger),
  },
  getTrigger: {
    method: "GET",
    path: "/triggers/:id",
    role: "viewer",
    summary: "Read a Trigger",
    response: Trigger.extend({
      quoted: z.string().nullable(),
      attachments: z.array(z.object({ id: z.string(), name: z.string(), mediaType: z.string(), bytes: z.int() })),
    }),
  },
  acceptTrigger: {
    method: "POST",
    path: "/triggers/:id/accept",
    role: "member",
    summary: "Open the Ticket that an observed rule would have",
    response: z.object({ ticket: z.string() }),
  },
  listUndelivered: {
    method: "GET",
    path: "/replies/undeliverable",
    role: "viewer",
    summary: "List replies that could not be delivered",
    query: PageQuery,
    response: pageOf(UndeliveredReply),
  },
  retryReply: {
    method: "POST",
    path: "/replies/:id/retry",
    role: "member",
    summary: "Try an undeliverable reply again",
  },
} as const satisfies Record<string, Route>;

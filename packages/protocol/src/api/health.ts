import { z } from "zod";
import { Rule } from "../policy.ts";
import { Named, PageQuery, pageOf, type Route, Time } from "./route.ts";

export const IncidentKind = z.enum([
  "server",
  "database",
  "leases",
  "model",
  "source",
  "outbox",
  "router",
  "stuck",
  "circling",
  "off_mandate",
]);
export type IncidentKind = z.infer<typeof IncidentKind>;

export const Remedy = z.enum(["nudge", "restart", "pause", "reconnect"]);
export type Remedy = z.infer<typeof Remedy>;

export const Incident = z.object({
  id: z.uuid(),
  kind: IncidentKind,
  /** The id of a Ticket or a Source. */
  subject: z.string().nullable(),
  /** Made by code, from ids and numbers alone. */
  summary: z.string().max(1000),
  /** A service's or a model's own words. Never part of an alert. */
  detail: z.string().max(2000).nullable(),
  remedies: z.array(z.object({ remedy: Remedy, at: Time })),
  /** How it ended. */
  ending: z.string().max(1000).nullable(),
  openedAt: Time,
  closedAt: Time.nullable(),
});
export type Incident = z.infer<typeof Incident>;

/** All that the Watchdog can propose. Nothing here widens a scope, a budget or the Gate. */
export const Proposal = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("prompt"),
    agent: z.enum(["router", "worker", "assessor"]),
    text: z.string().trim().max(4000),
  }),
  z.object({ kind: z.literal("rule"), ...Rule.pick({ name: true, when: true, brief: true }).shape }),
]);
export type Proposal = z.infer<typeof Proposal>;

export const WatchdogQuestion = z.object({
  id: z.string(),
  asker: Named.nullable(),
  text: z.string(),
  /** Null until the Watchdog has answered. */
  answer: z.string().nullable(),
  change: z
    .object({
      title: z.string(),
      before: z.string(),
      after: z.string(),
      /** The Policy version that approving it made. */
      version: z.int().nullable(),
    })
    .nullable(),
  createdAt: Time,
});
export type WatchdogQuestion = z.infer<typeof WatchdogQuestion>;

export const Health = z.object({
  /** False if no Watchdog has reported lately: then nobody is checking. */
  watched: z.boolean(),
  watchedAt: Time.nullable(),
  replicas: z.int(),
  openIncidents: z.int(),
  /** Set after a restore, until an admin releases the Team's work and replies. */
  heldSince: Time.nullable(),
});
export type Health = z.infer<typeof Health>;

export const healthRoutes = {
  getHealth: { method: "GET", path: "/health", role: "admin", summary: "Read the server's health", response: Health },
  releaseHold: {
    method: "POST",
    path: "/health/release",
    role: "admin",
    summary: "Release the work and replies that a restore has held",
    response: Health,
  },
  listIncidents: {
    method: "GET",
    path: "/incidents",
    role: "admin",
    summary: "List the Watchdog's incidents",
    query: PageQuery,
    response: pageOf(Incident),
  },
  listQuestions: {
    method: "GET",
    path: "/questions",
    role: "admin",
    summary: "List what admins have asked the Watchdog",
    query: PageQuery,
    response: pageOf(WatchdogQuestion),
  },
  askWatchdog: {
    method: "POST",
    path: "/questions",
    role: "admin",
    status: 202,
    summary: "Ask the Watchdog why something failed, or for a change to a rule or a prompt",
    body: z.object({ text: z.string().trim().min(1).max(2000) }),
    response: WatchdogQuestion,
  },
  approveChange: {
    method: "POST",
    path: "/questions/:id/approve",
    role: "admin",
    summary: "Approve the change that the Watchdog proposed, as a new Policy version",
    response: WatchdogQuestion,
  },
} as const satisfies Record<string, Route>;

import { z } from "zod";
import { ModelChoice, ModelProbe, ModelSettings } from "../model-settings.ts";
import { Policy, Rule } from "../policy.ts";
import { Name, Named, PageQuery, pageOf, type Route, Time } from "./route.ts";
import { Trigger } from "./threads.ts";

/** What a first run still lacks. */
export const Setup = z.object({
  model: z.boolean(),
  /** Why no model request can succeed, until a person mends it. */
  modelProblem: z.string().nullable(),
  /** Since when a restore has held all work and replies. */
  heldSince: Time.nullable(),
  endpoint: z.boolean(),
  share: z.boolean(),
  source: z.boolean(),
  ticket: z.boolean(),
});
export type Setup = z.infer<typeof Setup>;

export const PolicyVersion = z.object({
  version: z.int(),
  policy: Policy,
  author: Named.nullable(),
  note: z.string(),
  createdAt: Time,
});
export type PolicyVersion = z.infer<typeof PolicyVersion>;

export const Fact = z.object({
  id: z.string(),
  text: z.string(),
  audience: z.string(),
  trigger: z.string().nullable(),
  author: Named.nullable(),
  createdAt: Time,
});
export type Fact = z.infer<typeof Fact>;

const keyless = { apiKey: true } as const;

export const ModelState = z.object({
  /** The Team's own settings win over the server's environment. */
  origin: z.enum(["team", "environment", "none"]),
  settings: ModelSettings.omit(keyless)
    .extend({ fallback: ModelChoice.omit(keyless).optional() })
    .nullable(),
  hasKey: z.boolean(),
  hasFallbackKey: z.boolean(),
  problem: z.string().nullable(),
});
export type ModelState = z.infer<typeof ModelState>;

const Values = z.record(z.string(), z.unknown());

export const Channel = z.object({
  kind: z.string(),
  title: z.string(),
  /** JSON Schema of a flat object. Each property has `title` and `description`, and may have `secret: true`. */
  form: Values,
  /** Markdown. */
  guide: z.string(),
  hookUrl: z.string(),
});
export type Channel = z.infer<typeof Channel>;

export const Source = z.object({
  id: z.string(),
  kind: z.string(),
  name: z.string(),
  /** Without the secret fields. `secrets` names those that are set. */
  settings: Values,
  secrets: z.array(z.string()),
  hookUrl: z.string(),
  problem: z.string().nullable(),
  /** When it was last known to have read everything. */
  readAt: Time.nullable(),
  lastTriggerAt: Time.nullable(),
  pendingReplies: z.int(),
  createdAt: Time,
});
export type Source = z.infer<typeof Source>;

export const UsageDay = z.object({
  /** In UTC. */
  day: z.iso.date(),
  opened: z.int(),
  done: z.int(),
  /** Of the Tickets that ended that day. */
  mergedPullRequests: z.int(),
  medianSecondsToResult: z.number().nullable(),
  requests: z.int(),
  /** Includes the cached tokens. */
  inputTokens: z.number(),
  cachedTokens: z.number(),
  outputTokens: z.number(),
  cost: z.number(),
});
export type UsageDay = z.infer<typeof UsageDay>;

export const Usage = z.object({
  /** Oldest first, with no gaps. */
  days: z.array(UsageDay),
  month: z.object({ cost: z.number(), budget: z.number(), unpricedTokens: z.number(), tokenBudget: z.number() }),
});
export type Usage = z.infer<typeof Usage>;

const FactText = z.string().trim().min(1).max(500);

export const settingsRoutes = {
  getSetup: {
    method: "GET",
    path: "/setup",
    role: "viewer",
    summary: "Say what a first run still lacks",
    response: Setup,
  },
  getPolicy: { method: "GET", path: "/policy", role: "viewer", summary: "Read the Policy", response: PolicyVersion },
  savePolicy: {
    method: "PUT",
    path: "/policy",
    role: "admin",
    summary: "Save a new Policy version. Refused if `basedOn` is no longer the latest",
    body: z.object({ policy: Policy, note: z.string().trim().max(300).default(""), basedOn: z.int().optional() }),
    response: PolicyVersion,
  },
  listPolicies: {
    method: "GET",
    path: "/policy/versions",
    role: "viewer",
    summary: "List Policy versions",
    query: PageQuery,
    response: pageOf(PolicyVersion),
  },
  rollBackPolicy: {
    method: "POST",
    path: "/policy/rollback",
    role: "admin",
    summary: "Save an earlier Policy as a new version",
    body: z.object({ version: z.int32().positive() }),
    response: PolicyVersion,
  },
  tryRule: {
    method: "POST",
    path: "/policy/try",
    role: "admin",
    summary: "Ask the model which recent Triggers a rule would match. Changes nothing",
    body: z.object({ rule: Rule, limit: z.int().min(1).max(50).default(20) }),
    response: z.object({ results: z.array(z.object({ trigger: Trigger, matched: z.boolean() })) }),
  },
  listFacts: {
    method: "GET",
    path: "/memory",
    role: "viewer",
    summary: "List remembered facts",
    query: PageQuery,
    response: pageOf(Fact),
  },
  addFact: {
    method: "POST",
    path: "/memory",
    role: "member",
    status: 201,
    summary: "Remember a fact",
    body: z.object({ text: FactText, audience: z.enum(["public", "team", "me"]).default("team") }),
    response: Fact,
  },
  editFact: {
    method: "PATCH",
    path: "/memory/:id",
    role: "member",
    summary: "Edit a fact",
    body: z.object({ text: FactText }),
    response: Fact,
  },
  deleteFact: { method: "DELETE", path: "/memory/:id", role: "member", summary: "Forget a fact" },
  getModel: {
    method: "GET",
    path: "/model",
    role: "admin",
    summary: "Read the model settings, without their keys",
    response: ModelState,
  },
  saveModel: {
    method: "PUT",
    path: "/model",
    role: "admin",
    summary: "Save model settings. A key that is left out is kept while its address stays the same",
    body: ModelSettings,
    response: ModelState,
  },
  resetModel: {
    method: "DELETE",
    path: "/model",
    role: "admin",
    summary: "Go back to the server's own model settings",
    response: ModelState,
  },
  testModel: {
    method: "POST",
    path: "/model/test",
    role: "admin",
    summary: "Try these model settings, or with none, those in use",
    body: z.object({ settings: ModelSettings.optional() }),
    response: ModelProbe,
  },
  listChannels: {
    method: "GET",
    path: "/channels",
    role: "admin",
    summary: "List the channels, with forms and guides",
    response: pageOf(Channel),
  },
  listSources: {
    method: "GET",
    path: "/sources",
    role: "admin",
    summary: "List Sources and their health",
    query: PageQuery,
    response: pageOf(Source),
  },
  addSource: {
    method: "POST",
    path: "/sources",
    role: "admin",
    status: 201,
    summary: "Connect a Source",
    body: z.object({ kind: z.string().max(40), name: Name, settings: Values }),
    response: Source,
  },
  updateSource: {
    method: "PATCH",
    path: "/sources/:id",
    role: "admin",
    summary: "Change a Source. A setting that is left out is kept, and null clears one",
    body: z.object({ name: Name.optional(), settings: Values.default({}) }),
    response: Source,
  },
  removeSource: { method: "DELETE", path: "/sources/:id", role: "admin", summary: "Disconnect a Source" },
  checkSource: {
    method: "POST",
    path: "/sources/:id/check",
    role: "admin",
    summary: "Test a Source",
    response: z.object({ ok: z.boolean(), message: z.string() }),
  },
  getUsage: {
    method: "GET",
    path: "/usage",
    role: "viewer",
    summary: "Read Tickets, tokens and cost by day",
    query: z.object({ days: z.coerce.number<number>().int().min(1).max(366).default(30) }),
    response: Usage,
  },
} as const satisfies Record<string, Route>;

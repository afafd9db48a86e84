import { z } from "zod";
import { ScopeLevel } from "./words.ts";

export const GateLevel = z.enum(["explicit", "candidate", "ignore"]);
export type GateLevel = z.infer<typeof GateLevel>;

const names = z.array(z.string().trim().min(1).max(300)).max(500).default([]);
const prose = z.string().trim().max(4000);

export const Rule = z.strictObject({
  name: z.string().trim().min(1).max(60),
  /** In plain language: which events the rule is for. */
  when: prose.min(1),
  /** What the Worker is told to do. */
  brief: prose.min(1),
  scope: ScopeLevel.exclude(["merge"]).default("propose"),
  /** Empty: the repository of the Thread, or the only shared one. */
  repositories: names,
  /** Speaks only with something confirmed, and yields to requested work. */
  silent: z.boolean().default(false),
  /** Lets this rule act while the Policy as a whole only observes. */
  auto: z.boolean().default(false),
});
export type Rule = z.infer<typeof Rule>;

/** Dollars where the model's prices are known, else tokens. */
const budget = (dollars: number, tokens: number) =>
  z
    .strictObject({
      dollars: z.number().positive().default(dollars),
      tokens: z.int().positive().default(tokens),
    })
    .prefault({});

export const Policy = z.strictObject({
  gate: z
    .strictObject({
      default: GateLevel.default("explicit"),
      /** By repository, chat or Source id. The narrowest that is listed counts. */
      places: z.record(z.string().max(300), GateLevel).default({}),
      /** Outsiders whose messages may match a rule, by their channel's id. `*` is everyone. Members always may. */
      people: names,
      /** Bots whose messages may match a rule, by id or name. */
      bots: names,
    })
    .prefault({}),
  mode: z.enum(["off", "observe", "auto"]).default("observe"),
  rules: z
    .array(Rule)
    .max(50)
    .refine((rules) => new Set(rules.map(({ name }) => name)).size === rules.length, "Each rule needs its own name.")
    .default([]),
  /** Added to each agent's own prompt. */
  prompts: z
    .strictObject({ router: prose.default(""), worker: prose.default(""), assessor: prose.default("") })
    .prefault({}),
  /** The widest scope that any Mandate may have. */
  maxScope: ScopeLevel.default("propose"),
  budgets: z
    .strictObject({
      ticket: budget(10, 50_000_000),
      month: budget(500, 2_000_000_000),
      silentTicket: budget(2, 10_000_000),
      silentMonth: budget(50, 200_000_000),
    })
    .prefault({}),
  /** Tickets that work at once. One more is kept for a person's follow-up. */
  slots: z.int().min(1).max(10_000).default(20),
  /** After waiting this long for a machine, a Ticket asks whether to go on. */
  waitDays: z.number().positive().default(14),
  /** Hosts that `web_fetch` may read; `*.example.org` covers subdomains. */
  documentationHosts: names,
});
export type Policy = z.infer<typeof Policy>;
export type Budget = Policy["budgets"]["ticket"];

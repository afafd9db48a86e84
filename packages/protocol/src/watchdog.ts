import { z } from "zod";
import { Incident, Proposal, Remedy } from "./api/health.ts";
import { Policy } from "./policy.ts";
import { Stage } from "./words.ts";

/** The admin API, between the Watchdog and the server. It spans all Teams, so it has a token of its own. */

export const WATCHDOG_PREFIX = "/watchdog/v1";

/** Ages are seconds by the database's clock, so the Watchdog's own need not agree with it. */
const age = z.number();
const ofTeam = { team: z.string() };

export const WatchedTicket = z.object({
  id: z.string(),
  ...ofTeam,
  stage: Stage,
  /** The length of its Worker's log. A step adds about two. */
  position: z.int(),
  /** Since the log last grew, or the stage changed. */
  quietFor: age,
  /** A command, a subagent or a pause after a model's error explains its quiet. */
  waiting: z.boolean(),
});
export type WatchedTicket = z.infer<typeof WatchedTicket>;

export const Survey = z.object({
  /** How long the oldest due Session has gone without a replica. */
  unclaimedFor: age,
  models: z.array(z.object({ ...ofTeam, problem: z.string(), age })),
  /** Those that poll or hold a socket. */
  sources: z.array(z.object({ id: z.string(), ...ofTeam, kind: z.string(), problem: z.string().nullable(), lag: age })),
  outboxes: z.array(z.object({ ...ofTeam, count: z.int(), age })),
  routers: z.array(z.object({ ...ofTeam, count: z.int(), age })),
  /** Those that work or cannot be loaded, and those asked for. */
  tickets: z.array(WatchedTicket),
  /** The ids of admins' questions that wait for an answer. */
  questions: z.array(z.string()),
});
export type Survey = z.infer<typeof Survey>;

export const Step = z.object({
  tool: z.string(),
  arguments: z.string(),
  /** The same for two steps with the same tool and arguments, however those were cut. */
  fingerprint: z.string(),
  result: z.string(),
  failed: z.boolean(),
});
export type Step = z.infer<typeof Step>;

/** What a Worker was asked for, and what it has done lately, oldest first. */
export const Trail = z.object({
  id: z.string(),
  title: z.string(),
  stage: z.string(),
  brief: z.string(),
  /** Members' own words. */
  asked: z.array(z.string()),
  report: z.string().nullable(),
  steps: z.array(Step),
});
export type Trail = z.infer<typeof Trail>;

/** A question, with evidence that the whole Team may see. */
export const Case = z.object({
  ...ofTeam,
  text: z.string(),
  policy: Policy,
  policyVersion: z.int(),
  tickets: z.array(Trail),
  decisions: z.array(z.object({ id: z.string(), text: z.string(), decision: z.string() })),
  incidents: z.array(Incident),
});
export type Case = z.infer<typeof Case>;

export const ReportedIncident = Incident.extend({ team: z.string().nullable() });
export type ReportedIncident = z.infer<typeof ReportedIncident>;

const byId = z.object({ id: z.string() });
const done = z.object({ done: z.boolean() });

/** Each is a POST to its name, below `WATCHDOG_PREFIX`. */
export const watchdogCalls = {
  survey: { input: z.object({ tickets: z.array(z.string()) }), output: Survey },
  trail: { input: byId, output: Trail },
  remedy: {
    input: byId.extend({ remedy: Remedy, cause: Incident.shape.kind }),
    output: done,
  },
  /** One request to the Team's own model, against its budget. So the Watchdog holds no model key. */
  consult: {
    input: z.object({
      ...ofTeam,
      system: z.string(),
      text: z.string(),
      tool: z.object({ name: z.string(), description: z.string(), parameters: z.record(z.string(), z.unknown()) }),
    }),
    output: z.object({ text: z.string(), arguments: z.unknown().optional() }),
  },
  case: { input: byId, output: Case },
  answer: {
    input: byId.extend({ answer: z.string().max(20_000), proposal: Proposal.optional(), basedOn: z.int() }),
    output: done,
  },
  /** Copies changed incidents for the console, and shows that the Watchdog lives. */
  report: { input: z.object({ incidents: z.array(ReportedIncident), everySeconds: z.number() }), output: done },
};
export type WatchdogCall = keyof typeof watchdogCalls;
export type WatchdogInput<Name extends WatchdogCall> = z.infer<(typeof watchdogCalls)[Name]["input"]>;
export type WatchdogOutput<Name extends WatchdogCall> = z.infer<(typeof watchdogCalls)[Name]["output"]>;

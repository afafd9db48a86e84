import type { Step, Survey, WatchedTicket } from "@farhand/protocol/watchdog";
import type { Config } from "./config.ts";
import type { Finding } from "./ledger.ts";

/** What code alone can tell. Nothing here costs a token. */

const UNCLAIMED_SECONDS = 60;
const MODEL_SECONDS = 120;
export const CIRCLE_STEPS = 8;

const minutes = (seconds: number): string => `${Math.max(1, Math.round(seconds / 60))} min`;

export function outage(kind: "server" | "database", detail: string): Finding {
  const summary =
    kind === "server" ? "The server does not answer the Watchdog." : "The server cannot reach its database.";
  return { kind, team: null, subject: null, summary, detail };
}

export function findings(survey: Survey, { lagSeconds }: Config): Finding[] {
  const found: Finding[] = [];
  const add = (finding: Pick<Finding, "kind" | "summary"> & Partial<Finding>): void =>
    void found.push({ team: null, subject: null, detail: null, ...finding });

  if (survey.unclaimedFor > UNCLAIMED_SECONDS)
    add({ kind: "leases", summary: `Work has been due for ${minutes(survey.unclaimedFor)}, and no replica takes it.` });
  for (const { team, problem, age } of survey.models) {
    if (age > MODEL_SECONDS)
      add({ kind: "model", team, detail: problem, summary: `Team ${team} cannot use its model.` });
  }
  for (const { id, team, kind, problem, lag } of survey.sources) {
    const summary = `The ${kind} Source ${id} has not been read for ${minutes(lag)}.`;
    if (lag > lagSeconds) add({ kind: "source", team, subject: id, detail: problem, summary });
  }
  for (const { team, count, age } of survey.outboxes) {
    const summary = `Team ${team} has unsent replies (${count}), the oldest for ${minutes(age)}.`;
    if (age > lagSeconds) add({ kind: "outbox", team, summary });
  }
  for (const { team, count, age } of survey.routers) {
    const summary = `Team ${team} has unanswered requests (${count}), the oldest for ${minutes(age)}.`;
    // With no model, that is to be expected, and has been said.
    if (age > lagSeconds && !survey.models.some((model) => model.team === team)) add({ kind: "router", team, summary });
  }
  return found;
}

/** A long build is not stuck: its Call explains the quiet, and has a time limit of its own. */
export function isStuck({ stage, waiting, quietFor }: WatchedTicket, { quietSeconds }: Config): boolean {
  return (stage === "working" || stage === "input_undelivered") && !waiting && quietFor > quietSeconds;
}

/** Editing between failing tests makes new steps, and polling a job does not fail. Neither is a circle. */
export function looksCircular(steps: Step[]): boolean {
  const last = steps.slice(-CIRCLE_STEPS);
  const distinct = new Set(last.map(({ fingerprint }) => fingerprint)).size;
  return last.length === CIRCLE_STEPS && distinct <= 3 && last.filter(({ failed }) => failed).length >= 3;
}

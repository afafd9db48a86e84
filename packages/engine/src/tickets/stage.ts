import type { Outcome, ReportStatus, Stage } from "@farhand/protocol";

export interface TicketFacts {
  outcome: Outcome | null;
  report: ReportStatus | null;
  slot: boolean;
  takenOver: boolean;
  /** Its Session fails to load. */
  broken: boolean;
  /** A question, a push or a request on the machine waits for a person. */
  asking: boolean;
  /** One of its Sessions runs, or is due to. */
  thinking: boolean;
  /** A Call or a job is under way, or no machine fits. */
  needsMachine: boolean;
  machineAvailable: boolean;
  openPulls: number;
}

/** Whether the Ticket could use a slot. */
export function hasWork(facts: TicketFacts): boolean {
  if (facts.outcome || facts.takenOver) return false;
  return facts.thinking || (facts.needsMachine && facts.machineAvailable);
}

export function stageOf(facts: TicketFacts): Stage {
  if (facts.outcome) return "ended";
  if (facts.takenOver) return "taken_over";
  if (facts.broken) return "input_undelivered";
  if (facts.report === "blocked" || facts.report === "failed") return facts.report;
  if (facts.asking) return "waiting_for_answer";
  if (hasWork(facts)) return facts.slot ? "working" : "queued";
  if (facts.needsMachine) return "waiting_for_endpoint";
  return facts.report === "ready" && facts.openPulls > 0 ? "awaiting_review" : "waiting_for_trigger";
}

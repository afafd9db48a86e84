import type { Audience, Checkout, Outcome, ReportStatus, ScopeLevel, Stage, Strength } from "@farhand/protocol";
import type { Generated, GeneratedAlways } from "kysely";
import type { Created, Json, OfTeam, ShortId } from "./columns.ts";

/** What a Ticket asks of its machine. */
export interface Needs {
  endpoint?: string;
  /** `endpoint` is where it moved by itself, and no person's choice. */
  drifted?: boolean;
  labels?: string[];
  uncommitted?: boolean;
  /** A recurring run's first `authorisedSeq`. Until a Member writes to it, finding nothing to do is no news. */
  routineAt?: number;
  /** Fixed at the first Assignment, or earlier by a pull request that the Ticket works on. */
  checkouts?: Checkout[];
}

export interface TicketTables {
  tickets: ShortId &
    OfTeam &
    Created & {
      title: string;
      brief: string;
      audience: Audience;
      /** Where the work was asked for. */
      threadId: string;
      /** Null until a Member asks: a rule opened it. */
      askerId: string | null;
      /** A Member who accepted the work onto their own machine. */
      hostId: string | null;
      sessionId: Generated<number>;
      /** With `repositories`, the scope of its Mandates under today's Policy. No repositories: none chosen yet. */
      level: ScopeLevel;
      repositories: string[];
      needs: Needs;
      silent: boolean;
      untrusted: Generated<boolean>;
      /** The newest Trigger with authority over it. Outsiders' text after this has not been pointed to. */
      authorisedSeq: number;
      /** The audiences of what its Worker has been shown, apart from what Members released to it. */
      shown: Generated<Audience[]>;
      /** Its log before this position was written for a narrower audience. */
      logFrom: Generated<number>;
      /** Members' messages that it owes an answer, along with the other Tickets of their Thread. */
      overheard: Generated<string[]>;
      /** The live Assignment's Endpoint. */
      endpointId: string | null;
      assignment: Generated<number>;
      /** It needs a machine, and none fits. */
      unplaced: Generated<boolean>;
      report: ReportStatus | null;
      reportText: string | null;
      question: string | null;
      /** A push that waits for a Member, or has been approved by one. */
      approval: { head: string; reason: string; by?: string } | null;
      /** What the Worker is told at `wakeAt`. */
      timer: { text: string; reminder?: boolean } | null;
      wakeAt: Date | null;
      slot: Generated<boolean>;
      queuedAt: Date | null;
      /** A person is waiting on it, so it may take the reserved slot. */
      followUp: Generated<boolean>;
      /** Derived by `stageOf`, and stored so that lists can filter by it. */
      stage: Generated<Stage>;
      stageAt: Generated<Date>;
      outcome: Outcome | null;
      cost: Generated<number>;
      tokens: Generated<number>;
      unpricedTokens: Generated<number>;
      /** How many budgets it has been given. */
      allowances: Generated<number>;
      /** When it first reported `ready`. */
      resultAt: Date | null;
      endedAt: Date | null;
      updatedAt: Generated<Date>;
    };
  mandates: OfTeam &
    Created & {
      seq: GeneratedAlways<number>;
      ticketId: string;
      triggerId: string;
      memberId: string | null;
      strength: Strength;
      rule: string | null;
      level: ScopeLevel;
      repositories: string[];
      policyVersion: number;
    };
  assignments: OfTeam &
    Created & {
      ticketId: string;
      number: number;
      endpointId: string;
      state: Generated<"pending" | "running" | "ended">;
      endReason: string | null;
      endedAt: Date | null;
    };
  subscriptions: OfTeam & { threadId: string; ticketId: string };
  correlations: OfTeam & { threadId: string; ticketId: string };
  pullRequests: OfTeam &
    Created & {
      ticketId: string;
      threadId: string;
      repository: string;
      number: number;
      url: string;
      /** The commit that Farhand last pushed. */
      head: string;
      state: Generated<"open" | "merged" | "closed">;
      checks: "pending" | "passed" | "failed" | null;
      /** From before the Ticket was last reopened. */
      past: Generated<boolean>;
      /** The channel's own notes. */
      data: Generated<Json>;
    };
}

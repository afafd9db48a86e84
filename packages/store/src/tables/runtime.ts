import type { Action, CallResult, EndpointState, PublicKey } from "@farhand/protocol";
import type { Generated, GeneratedAlways } from "kysely";
import type { Created, OfTeam, ShortId } from "./columns.ts";

/** `job`: it answered `running`, and its last result will arrive as an event. */
export type CallState = "queued" | "sent" | "job" | "done" | "withdrawn";

export interface RuntimeTables {
  replicas: { id: string; lock: GeneratedAlways<number>; seenAt: Generated<Date> };
  serverSecrets: { name: string; sealed: string };
  sessions: OfTeam & {
    id: GeneratedAlways<number>;
    kind: string;
    /** What it is for: a Ticket's id, or a Router's audience. */
    subject: string;
    /** With `fence`, the lease. */
    replica: string | null;
    fence: Generated<number>;
    /** The model is shown the log from here on. */
    start: Generated<number>;
    length: Generated<number>;
    /** When it next has something to do. */
    dueAt: Date | null;
    /** Not to be run, even if due. */
    held: Generated<boolean>;
    /** The inbox holds something to read before acting further. */
    urgent: Generated<boolean>;
    /** At rest with no tool call open, so its next claim can take the inbox too. */
    idle: Generated<boolean>;
    unread: Generated<number>;
    /** Tool calls before this position were cut short by a stop, and are not taken up again. */
    abandoned: Generated<number>;
    /** Failed attempts since the model last answered. */
    failures: Generated<number>;
    /** The last attempt failed in Farhand itself, not at the model. */
    broken: Generated<boolean>;
  };
  log: OfTeam & Created & { sessionId: number; position: number; entry: object };
  inbox: OfTeam & { sessionId: number; seq: GeneratedAlways<number>; entry: object };
  endpoints: ShortId &
    OfTeam &
    Created & {
      ownerId: string;
      name: string;
      key: PublicKey;
      /** As last heard, so shares are remembered while it is offline. */
      state: EndpointState | null;
      /** The replica that holds its socket; null while offline. */
      replica: string | null;
      connection: string | null;
      /** When it last came or went. */
      presenceAt: Generated<Date>;
      revokedAt: Date | null;
    };
  presence: OfTeam & Created & { endpointId: string; seq: GeneratedAlways<number>; online: boolean };
  /** A pairing has no Team until a Member confirms its `code`. */
  enrolments: {
    tokenHash: string;
    teamId: string | null;
    memberId: string | null;
    code: string | null;
    name: string | null;
    expiresAt: Date;
  };
  /** The ids of daemons' notices that were passed on, so that a repeat is dropped. */
  notices: OfTeam & { id: string };
  /** Machines started on demand. `assignment` is the Ticket's when it found none. */
  environments: OfTeam &
    Created & {
      name: string;
      ticketId: string;
      assignment: number;
      state: "wanted" | "started" | "removed";
      holdsWork: Generated<boolean>;
    };
  calls: OfTeam &
    Created & {
      id: string;
      seq: GeneratedAlways<number>;
      endpointId: string;
      ticketId: string;
      assignment: number;
      /** Null when a person or the engine asked, and no agent waits. */
      sessionId: number | null;
      action: Action;
      state: CallState;
      /** The daemon's journal when it was sent. */
      journal: string | null;
      /** The connection that it was last sent on, or on which its job will report. */
      connection: string | null;
      interim: CallResult | null;
      result: CallResult | null;
      /** A job that outlives a hand-off: it holds no slot and wakes nobody. */
      quiet: Generated<boolean>;
      finishedAt: Date | null;
    };
}

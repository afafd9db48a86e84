import type { Audience } from "@farhand/protocol";
import type { Incident, Proposal } from "@farhand/protocol/api/index";
import type { GeneratedAlways } from "kysely";
import type { Created, OfTeam, ShortId } from "./columns.ts";

export interface OperationsTables {
  /** When something last happened: the Watchdog's report, an export of traces, a restore not yet acted on. */
  marks: { name: "watchdog" | "traces" | "restored"; at: Date; expiresAt: Date | null };
  /** Copies, for the console. The Watchdog's own file is the record. */
  incidents: {
    id: string;
    seq: GeneratedAlways<number>;
    /** Null if it concerns the whole server. */
    teamId: string | null;
    /** Who may read its `detail`. */
    audience: Audience;
    document: Incident;
    closedAt: Date | null;
  };
  questions: ShortId &
    OfTeam &
    Created & {
      askerId: string;
      text: string;
      answer: string | null;
      proposal: Proposal | null;
      /** The Policy version that the Watchdog saw. */
      basedOn: number | null;
      /** The one that approving the proposal made. */
      version: number | null;
    };
}

import type { ScopeLevel } from "@farhand/protocol";
import type { Generated } from "kysely";
import type { Created, OfTeam, ShortId } from "./columns.ts";

export interface MailTables {
  /** The newest OAuth refresh token. `origin` is the hash of the one in the settings, from which it descends. */
  mailGrants: OfTeam & { sourceId: string; origin: string; sealedToken: string };
  /** Every Message-ID that a Source has seen or seen cited, and the Thread that it belongs to. */
  mailIds: OfTeam & { sourceId: string; messageId: string; threadKey: string };
  /** What each DKIM signature covered, and the key of its Trigger: a replay is then no new message. */
  mailSeals: OfTeam & { sourceId: string; seal: string; key: string };
  /** Mail that bears a Member's address, held until that Member confirms it. */
  mailClaims: OfTeam & {
    triggerId: string;
    memberId: string;
    /** Of the Trigger that it becomes. */
    key: string;
    reason: string;
    addressed: boolean;
    dismissed: Generated<boolean>;
  };
  schedules: ShortId &
    OfTeam &
    Created & {
      creatorId: string;
      /** Where it speaks. */
      threadId: string;
      /** The message that asked for it, if one did. */
      triggerId: string | null;
      kind: "reminder" | "work" | "summary";
      text: string;
      /** Null if it runs once. */
      cron: string | null;
      timeZone: string;
      /** What each run's Ticket asks for. */
      work: { scope?: ScopeLevel; repositories?: string[] };
      /** `waiting`: a run is due, and starts once the model answers again. `paused`: until a person resumes it. */
      state: Generated<"active" | "waiting" | "paused" | "ended">;
      problem: string | null;
      nextAt: Date | null;
      lastAt: Date | null;
      /** Of the latest run. */
      ticketId: string | null;
    };
  /** The coming occurrences in each calendar feed, as last read. */
  calendarEvents: OfTeam & {
    sourceId: string;
    uid: string;
    recurrenceId: string;
    summary: string;
    startsAt: Date;
    endsAt: Date;
    busy: boolean;
  };
}

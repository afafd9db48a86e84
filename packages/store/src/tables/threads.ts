import type { Audience, ReportStatus, Strength, Verdict } from "@farhand/protocol";
import type { Generated } from "kysely";
import type { Created, Json, OfTeam, ShortId } from "./columns.ts";

/** A person's words; an event that needs action, such as a failed check; or one that is only recorded. */
export type TriggerKind = "message" | "event" | "note";

export interface Sender {
  realm: string;
  id: string;
  name: string;
  bot: boolean;
}

/**
 * `ack`: the request was taken on. `status`: how the work stands; shown only where it can be edited in place.
 * `notice`: made by code. `answer`: the Router's own. `report`: a Worker's result or question.
 */
export type ReplyKind = "ack" | "status" | "notice" | "answer" | "report";

export interface ThreadTables {
  sources: ShortId &
    OfTeam &
    Created & {
      kind: string;
      name: string;
      sealedSettings: string | null;
      /** Rises when the settings change. */
      revision: Generated<number>;
      cursor: Json | null;
      /** The replica that listens to it. */
      replica: string | null;
      problem: string | null;
      /** When it was last known to have read everything. */
      readAt: Date | null;
      /** Each change of a Ticket's stage is queued for it in `ticketEvents`. */
      followsTickets: Generated<boolean>;
      removedAt: Date | null;
    };
  threads: ShortId &
    OfTeam &
    Created & {
      sourceId: string;
      key: string;
      /** Made by code, so any agent may see it: `acme/shop#12`. */
      label: string;
      /** May be an outsider's text. */
      title: string;
      audience: Audience;
      /** The repository or chat, as the Gate's settings name it. */
      place: string | null;
      repository: string | null;
      url: string | null;
      /** What its channel needs to reply there. */
      address: Json;
      /** Replies are kept short. */
      chat: boolean;
      /** About no one topic, so never subscribed. */
      openEnded: boolean;
    };
  triggers: ShortId &
    OfTeam &
    Created & {
      sourceId: string;
      key: string;
      threadId: string;
      audience: Audience;
      kind: TriggerKind;
      sender: Sender;
      /** Set if the sender spoke with a Member's authority. */
      memberId: string | null;
      text: string;
      /** Quoted or forwarded: never the sender's own words. */
      quoted: string | null;
      data: Json;
      strength: Strength;
      /** The Decision, with `reason`, `rule` and `ticketId`. Null while it is being made. */
      verdict: Verdict | null;
      reason: string | null;
      rule: string | null;
      ticketId: string | null;
      /** Who owes it an outcome: `router`, `assessor` or a Ticket's id. */
      owner: string | null;
      attempts: Generated<number>;
      /** How many it has. */
      attachments: Generated<number>;
      /** Tickets that handed it back. */
      declinedBy: Generated<string[]>;
    };
  attachments: ShortId & OfTeam & { triggerId: string; name: string; mediaType: string; content: Buffer };
  /** The Outbox. */
  replies: ShortId &
    OfTeam &
    Created & {
      /** Travels with the reply, so that a doubtful send can be looked up. */
      uid: Generated<string>;
      threadId: string;
      ticketId: string | null;
      /** What it answers. */
      triggerId: string | null;
      kind: ReplyKind;
      status: ReportStatus | "question" | null;
      text: string;
      /** Added by code after the wording: links and commands that must not be lost. */
      footer: string | null;
      /** A Worker's own words, or worded from a Ticket that has read outsiders' text. The Router is not shown it. */
      raw: Generated<boolean>;
      /** A Thread gets one reply with this key. */
      once: string | null;
      state: "wording" | "pending" | "sent" | "undeliverable";
      /** The replica that is wording or sending it. */
      replica: string | null;
      attempts: Generated<number>;
      externalId: string | null;
      problem: string | null;
      sentAt: Date | null;
    };
}

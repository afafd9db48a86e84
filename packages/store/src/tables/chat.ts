import type { ScopeLevel } from "@farhand/protocol";
import type { Generated, GeneratedAlways } from "kysely";
import type { Created, Json, OfTeam } from "./columns.ts";

/** Marks a Member as another Team's agent, and bounds what it can ask for. */
export interface Peer {
  source: string;
  level: ScopeLevel;
  repositories: string[];
}

export interface ChatTables {
  /** Members who have spoken in a closed room, under that `account`, and are still in it. */
  roomMembers: OfTeam & { memberId: string; sourceId: string; room: string; account: string };
  /** A repository or chat by its service's id, with the names that it has had. The last is the newest seen. */
  places: OfTeam & { sourceId: string; key: string; names: string[] };
  /** Changes of stage that a Source has yet to send on. */
  ticketEvents: OfTeam &
    Created & {
      sourceId: string;
      seq: GeneratedAlways<number>;
      uid: Generated<string>;
      ticketId: string;
      type: string;
      data: Json;
    };
  /** What a Worker has asked of a peer. */
  peerRequests: OfTeam &
    Created & {
      id: string;
      sourceId: string;
      ticketId: string;
      text: string;
      /** The peer's own id for the work. */
      taskId: string | null;
      /** `asking`: the peer has a question, which the Worker has been given. */
      state: "unsent" | "sent" | "asking" | "closed";
      checkedAt: Date | null;
    };
}

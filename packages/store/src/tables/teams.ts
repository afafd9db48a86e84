import type { Audience, Policy, Role } from "@farhand/protocol";
import type { Generated, GeneratedAlways } from "kysely";
import type { Peer } from "./chat.ts";
import type { Created, OfTeam, ShortId } from "./columns.ts";

export interface TeamTables {
  teams: ShortId &
    Created & {
      name: string;
      policyVersion: Generated<number>;
      sealedModel: string | null;
      /** Why no model request can succeed, until a person mends it. */
      modelProblem: string | null;
      modelProblemAt: Date | null;
      /** Set by a restore, until an admin releases the Team's work and replies. */
      heldAt: Date | null;
      /** Pruning has been through the Triggers up to this one. */
      prunedSeq: Generated<number>;
    };
  members: ShortId &
    OfTeam &
    Created & {
      name: string;
      role: Role;
      /** Never invited: a Member only where a channel vouches for them, such as in a repository they can write to. */
      vouched: Generated<boolean>;
      peer: Peer | null;
      timeZone: string | null;
      removedAt: Date | null;
    };
  /** `realm` is whoever issues the id: `email`, `github.com`, `slack:T024…`. */
  identities: OfTeam & Created & { realm: string; externalId: string; memberId: string; handle: string };
  policies: OfTeam & Created & { version: number; document: Policy; authorId: string | null; note: string };
  facts: ShortId &
    OfTeam &
    Created & { audience: Audience; text: string; triggerId: string | null; memberId: string | null };
  searchIndex: OfTeam & Created & { id: string; audience: Audience; words: string };
  usage: OfTeam &
    Created &
    Tokens & {
      seq: GeneratedAlways<number>;
      ticketId: string | null;
      agent: string;
      model: string;
      cost: number | null;
    };
  dailyUsage: OfTeam & Tokens & { day: Date; silent: boolean; requests: number; unpricedTokens: number; cost: number };
}

interface Tokens {
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

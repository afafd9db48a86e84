import type { Role } from "@farhand/protocol";
import type { Generated, GeneratedAlways } from "kysely";
import type { Created, Json, OfTeam, ShortId } from "./columns.ts";

export interface AccessTables {
  /** One browser's cookie has a row for each Team that it is signed in to. The last chosen is on show. */
  signIns: OfTeam & Created & { tokenHash: string; memberId: string; chosenAt: Generated<Date>; expiresAt: Date };
  apiTokens: ShortId &
    OfTeam &
    Created & {
      memberId: string;
      name: string;
      tokenHash: string;
      /** It works only until this Endpoint is revoked. */
      endpointId: string | null;
      /** It is `FARHAND_ADMIN_TOKEN`. */
      fromEnvironment: Generated<boolean>;
      usedAt: Date | null;
      revokedAt: Date | null;
      expiresAt: Date | null;
    };
  invitations: ShortId &
    OfTeam &
    Created & {
      name: string;
      email: string | null;
      role: Role;
      /** The vouched Member whom it is for. */
      memberId: string | null;
      inviterId: string;
      expiresAt: Date;
    };
  /** One-time secrets. */
  links: OfTeam & {
    tokenHash: string;
    purpose: "sign_in" | "invitation" | "address" | "identity";
    memberId: string | null;
    invitationId: string | null;
    /** It was sent only there, so using it proves the address. */
    email: string | null;
    expiresAt: Date;
  };
  /** Accounts that posted a Member's code. Anyone who saw it could have, so the Member picks their own. */
  identityClaims: OfTeam & Created & { tokenHash: string; realm: string; externalId: string; handle: string };
  audit: OfTeam &
    Created & {
      seq: GeneratedAlways<number>;
      actorId: string | null;
      action: string;
      target: string | null;
      detail: Json;
      address: string | null;
    };
}

import type { ApiToken, Identity, Member } from "@farhand/protocol/api/index";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import type { Reader } from "../http/handlers.ts";
import { iso } from "../time.ts";

export const selectMembers = ({ db, teamId }: Pick<Reader, "db" | "teamId">) =>
  db
    .selectFrom("members")
    .where("teamId", "=", teamId)
    .where("removedAt", "is", null)
    .selectAll()
    .select(
      sql<Identity[]>`(
        select coalesce(json_agg(json_build_object('realm', realm, 'id', external_id, 'handle', handle) order by created_at), '[]')
        from identities where member_id = members.id)`.as("identities"),
    );

export function toMember({
  id,
  name,
  role,
  vouched,
  timeZone,
  identities,
  createdAt,
}: Row<"members"> & { identities: Identity[] }): Member {
  return { id, name, role, vouched, timeZone, identities, createdAt: iso(createdAt) };
}

export function toToken({ id, name, endpointId, usedAt, expiresAt, createdAt }: Row<"apiTokens">): ApiToken {
  return { id, name, endpoint: endpointId, usedAt: iso(usedAt), expiresAt: iso(expiresAt), createdAt: iso(createdAt) };
}

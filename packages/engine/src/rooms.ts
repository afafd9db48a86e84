import { type Audience, visibleTo } from "@farhand/protocol";
import { type Db, statement } from "@farhand/store";
import type { Member } from "./command.ts";

export const chatRoom = (sourceId: string, room: string): Audience => `room:${sourceId}/${room}`;

const rooms = statement<{ audience: Audience }>(`
  select 'room:' || r.source_id || '/' || r.room as audience
  from room_members r join sources s on s.id = r.source_id where r.member_id = $2 and s.removed_at is null
  union all select 'room:' || id from sources where team_id = $1 and kind = 'a2a'`);

/** What a person may read in the console: also the closed rooms that they are in, and all that peers have asked. */
export async function readableBy(db: Db, { id, teamId }: Pick<Member, "id" | "teamId">): Promise<Audience[]> {
  return [...visibleTo(id as Audience), ...(await rooms(db, teamId, id)).map(({ audience }) => audience)];
}

import { chatRoom, getTicket, type InboundThread } from "@farhand/engine";
import { sql } from "kysely";
import { z } from "zod";
import { type Outgoing, type Source, Undeliverable } from "../channel.ts";
import type { Person } from "./intake.ts";
import { unlessGone } from "./listen.ts";

export interface Room {
  id: string;
  /** As people write it: `#support`. */
  name: string;
  /** `open`: anyone in the workspace can join. `shared`: with another organisation. */
  kind: "open" | "private" | "shared" | "direct";
}

export const teamChats = z
  .string()
  .trim()
  .default("")
  .meta({
    title: "Private chats of the whole Team",
    description:
      "Chat ids, separated by commas. In any other private chat, Farhand says nothing of the Team's work, " +
      "because it may hold guests.",
  });

/** Who may see what is said in a room, and what it is called. */
export function placeOf(
  source: Source<{ teamChats: string }>,
  { id, name, kind }: Room,
  from?: Person,
): Pick<InboundThread, "audience" | "label" | "place" | "openEnded"> {
  const own = chatRoom(source.id, id);
  if (kind === "direct") return { audience: from?.insider ? "sender" : own, label: "direct message", openEnded: true };
  const listed = kind === "private" && source.settings.teamChats.split(/[\s,，]+/).includes(id);
  return { audience: kind === "open" || listed ? "team" : own, label: name, place: name };
}

/** A chat can be opened to another organisation while work that knows the Team's affairs still answers there. */
export async function withholdIfShared(
  { engine, teamId }: Source,
  { reply, thread }: Outgoing,
  room: () => Promise<Room>,
): Promise<void> {
  if (thread.openEnded) return;
  const ticket = reply.ticketId ? await getTicket({ db: engine.store.db, teamId }, reply.ticketId) : undefined;
  if ([thread.audience, ticket?.audience].includes("team") && (await room()).kind === "shared")
    throw new Undeliverable(`This was written for the Team, and ${thread.label} is now shared with outsiders.`);
}

/** A Member who speaks in a closed room may read it in the console. */
export async function noteSpeaker({ engine }: Source, triggerId: string, room: string): Promise<void> {
  await sql`
    insert into room_members (team_id, member_id, source_id, room, account)
    select team_id, member_id, source_id, ${room}, sender ->> 'id' from triggers
    where id = ${triggerId} and member_id is not null
    on conflict do nothing`.execute(engine.store.db);
}

/** Ends that right for those who have left, or whose presence can no longer be seen. */
export async function forgetLeavers(source: Source, present: (room: string) => Promise<string[]>): Promise<void> {
  const { db } = source.engine.store;
  const rooms = await db
    .selectFrom("roomMembers")
    .select("room")
    .distinct()
    .where("sourceId", "=", source.id)
    .execute();
  for (const { room } of rooms) {
    const accounts = (await present(room).catch(unlessGone)) ?? [];
    await db
      .deleteFrom("roomMembers")
      .where("sourceId", "=", source.id)
      .where("room", "=", room)
      .where(sql<boolean>`account <> all(${accounts})`)
      .execute();
  }
}

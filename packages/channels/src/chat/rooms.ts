import type { InboundThread } from "@farhand/engine";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Source } from "../channel.ts";
import type { Person } from "./intake.ts";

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
  const own = `room:${source.id}/${id}` as const;
  if (kind === "direct") return { audience: from?.insider ? "sender" : own, label: "direct message", openEnded: true };
  const listed = kind === "private" && source.settings.teamChats.split(/[\s,，]+/).includes(id);
  return { audience: kind === "open" || listed ? "team" : own, label: name, place: name };
}

/** Remembers answers for a minute: that is how long a change of membership or privacy can go unseen. */
export function briefly<Value extends object>(look: (id: string) => Promise<Value>): (id: string) => Promise<Value> {
  const cache = new LRUCache<string, Value>({ max: 5000, ttl: 60_000, ignoreFetchAbort: true, fetchMethod: look });
  return (id) => cache.forceFetch(id);
}

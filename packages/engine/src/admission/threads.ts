import { isDeepStrictEqual } from "node:util";
import type { Audience } from "@farhand/protocol";
import { statement } from "@farhand/store";
import type { Command, Thread } from "../command.ts";
import type { InboundThread } from "../inbound.ts";
import { widenSubscribers } from "../tickets/links.ts";

const MAX_TITLE = 300;

/** `followed`: an open Ticket is subscribed to it. */
export type FoundThread = Thread & { followed: boolean };

/**
 * SQL for a Source's ($1) Threads by key ($2), as `h`. The limit keeps it to one probe a key, whatever the statistics
 * say. The inner select hides how many keys there are, or Postgres would plan again for each short list.
 */
export const THREADS_BY_KEY = `unnest((select $2::text[])) as wanted,
  lateral (select * from threads where source_id = $1 and key = wanted limit 1) h`;

/** SQL for the open Tickets that are subscribed to `h`, as `t`. As a plain join it can start from all open Tickets. */
export const FOLLOWERS = `subscriptions s, lateral (select level, outcome from tickets where id = s.ticket_id limit 1) t
  where s.thread_id = h.id and t.outcome is null`;

const byKeys = statement<FoundThread>(
  `select h.*, (select count(*) > 0 from ${FOLLOWERS}) as followed from ${THREADS_BY_KEY}`,
);

export function findThreads(c: Command, sourceId: string, threads: InboundThread[]): Promise<FoundThread[]> {
  return byKeys(c.db, sourceId, [...new Set(threads.map(({ key }) => key))]);
}

/** Creates the Threads that are new and updates those that changed. Returns them all by key. */
export async function saveThreads(
  c: Command,
  sourceId: string,
  sightings: { thread: InboundThread; memberId?: string | null }[],
  found?: Thread[],
): Promise<Map<string, Thread>> {
  const stored =
    found ??
    (await findThreads(
      c,
      sourceId,
      sightings.map(({ thread }) => thread),
    ));
  const threads = new Map(stored.map((thread) => [thread.key, thread]));

  const changed = new Map<string, ReturnType<typeof columns>>();
  for (const { thread, memberId } of sightings) {
    const before = changed.get(thread.key) ?? threads.get(thread.key);
    const after = columns(thread, before, memberId);
    const same = Object.entries(after).every(([name, value]) =>
      isDeepStrictEqual(value, before?.[name as keyof Columns]),
    );
    if (!same) changed.set(thread.key, after);
  }
  if (changed.size === 0) return threads;

  const saved = await c.db
    .insertInto("threads")
    .values([...changed].map(([key, fields]) => ({ teamId: c.teamId, sourceId, key, ...fields })))
    .onConflict((conflict) =>
      conflict.columns(["sourceId", "key"]).doUpdateSet(({ ref }) => ({
        label: ref("excluded.label"),
        title: ref("excluded.title"),
        audience: ref("excluded.audience"),
        place: ref("excluded.place"),
        repository: ref("excluded.repository"),
        url: ref("excluded.url"),
        address: ref("excluded.address"),
      })),
    )
    .returningAll()
    .execute();
  for (const thread of saved) {
    const before = threads.get(thread.key);
    if (before && before.audience !== "public" && thread.audience === "public") await widenSubscribers(c, thread);
    threads.set(thread.key, thread);
  }
  return threads;
}

type Columns = Omit<Thread, "id" | "seq" | "teamId" | "sourceId" | "key" | "createdAt">;

function columns(thread: InboundThread, before: Columns | undefined, memberId: string | null | undefined): Columns {
  const ofSender = memberId ?? before?.audience ?? `room:${thread.key}`;
  return {
    label: thread.label,
    title: thread.title.slice(0, MAX_TITLE) || (before?.title ?? ""),
    audience: thread.audience === "sender" ? (ofSender as Audience) : thread.audience,
    place: thread.place ?? before?.place ?? null,
    repository: thread.repository ?? before?.repository ?? null,
    url: thread.url ?? before?.url ?? null,
    address: { ...before?.address, ...thread.address },
    chat: before?.chat ?? thread.chat ?? false,
    openEnded: before?.openEnded ?? thread.openEnded ?? false,
  };
}

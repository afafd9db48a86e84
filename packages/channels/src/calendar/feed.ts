import { createHash } from "node:crypto";
import type { Inbound } from "@farhand/engine";
import type { Row } from "@farhand/store";
import { z } from "zod";
import type { Source } from "../channel.ts";
import { describeEvent } from "./describe.ts";
import { type Occurrence, readFeed } from "./ics.ts";
import type { CalendarSettings } from "./index.ts";

export const WINDOW_DAYS = 90;
const DAY_MS = 86_400_000;
const ROWS_AT_ONCE = 1000;

/** `round` counts reads, so that an event that is moved and moved back is news both times. */
const Cursor = z.object({ feed: z.string(), until: z.number(), round: z.number() });

type Seen = Pick<Row<"calendarEvents">, "uid" | "recurrenceId" | "summary" | "startsAt" | "endsAt">;

const hash = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
const stateOf = ({ recurrenceId, summary, startsAt, endsAt }: Seen): string =>
  hash([recurrenceId, summary, startsAt, endsAt]);

export function comingIn(ics: string, { timeZone }: CalendarSettings, now: Date): Occurrence[] {
  return readFeed(ics, now, new Date(now.getTime() + WINDOW_DAYS * DAY_MS), timeZone)
    .filter(({ cancelled }) => !cancelled)
    .sort((one, other) => one.startsAt.getTime() - other.startsAt.getTime());
}

/** Makes Triggers of what has changed since the last read, and of what starts soon. The first read finds no changes. */
export async function takeFeed(source: Source<CalendarSettings>, ics: string, now: Date): Promise<void> {
  const { store } = source.engine;
  const { url, timeZone, leadMinutes = 0 } = source.settings;
  const feed = hash([url, timeZone]);
  const cursor = Cursor.safeParse(await source.readCursor()).data;
  const coming = comingIn(ics, source.settings, now);
  const stored = await store.db
    .selectFrom("calendarEvents")
    .selectAll()
    .where("sourceId", "=", source.id)
    .where("endsAt", ">=", now)
    .orderBy("startsAt")
    .execute();
  const changes = cursor?.feed === feed ? changesBetween(stored, coming, cursor.until) : [];
  const soon = coming.filter(
    ({ startsAt, allDay }) => !allDay && startsAt > now && startsAt.getTime() <= now.getTime() + leadMinutes * 60_000,
  );

  const events: Inbound[] = [];
  for (const [news, event] of changes) events.push(await toInbound(source, news, event, cursor?.round));
  for (const event of soon) events.push(await toInbound(source, "Starts soon", event));
  if (events.length > 0) await source.ingest(events);

  const contents = (all: (Seen & { busy: boolean })[]): string =>
    hash(all.map((event) => `${event.uid} ${event.busy} ${stateOf(event)}`).sort());
  if (contents(stored) !== contents(coming)) {
    const rows = coming.map(({ uid, recurrenceId, summary, startsAt, endsAt, busy }) => ({
      ...{ sourceId: source.id, teamId: source.teamId },
      ...{ uid, recurrenceId, summary, startsAt, endsAt, busy },
    }));
    await store.transaction(async ({ db }) => {
      await db.deleteFrom("calendarEvents").where("sourceId", "=", source.id).execute();
      for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) {
        await db
          .insertInto("calendarEvents")
          .values(rows.slice(at, at + ROWS_AT_ONCE))
          .execute();
      }
    });
  }
  await source.saveCursor({ feed, until: now.getTime() + WINDOW_DAYS * DAY_MS, round: (cursor?.round ?? 0) + 1 });
}

/** At most one for a series: its first day that differs. Days that have only now come into view are no change. */
function changesBetween(before: Seen[], after: Occurrence[], seenUntil: number): [string, Occurrence][] {
  const idOf = (event: Seen): string => `${event.uid}/${event.recurrenceId}`;
  const known = new Map(before.map((event) => [idOf(event), stateOf(event)]));
  const series = new Set(before.map(({ uid }) => uid));
  const kept = new Set(after.map(idOf));
  const changes = new Map<string, [string, Occurrence]>();

  for (const event of after) {
    const state = known.get(idOf(event));
    const expected = state ? state === stateOf(event) : series.has(event.uid) && event.startsAt.getTime() >= seenUntil;
    if (!expected && !changes.has(event.uid))
      changes.set(event.uid, [series.has(event.uid) ? "Changed" : "New", event]);
  }
  for (const event of before) {
    if (kept.has(idOf(event)) || changes.has(event.uid)) continue;
    const blank = { sequence: 0, description: "", location: "", organiser: "", allDay: false, busy: false };
    changes.set(event.uid, ["Cancelled", { ...event, ...blank, cancelled: true }]);
  }
  return [...changes.values()];
}

async function toInbound(
  source: Source<CalendarSettings>,
  news: string,
  event: Occurrence,
  round?: number,
): Promise<Inbound> {
  const facts = await describeEvent(source.engine.store.db, source.teamId, news, event, source.settings.timeZone);
  return {
    key: hash([news, event.uid, stateOf(event), round]),
    thread: { key: hash(event.uid), label: "calendar", title: event.summary, audience: "team" },
    // Anyone who sends an invitation can write in a calendar, so this is an outsider's text.
    kind: "message",
    sender: { realm: "calendar", id: "calendar", name: "calendar", bot: true },
    standing: "unproved",
    text: `${facts}\n\n${event.description}`.trim(),
    addressed: false,
  };
}

import type { Db } from "@farhand/store";
import { showTime } from "../schedule/timing.ts";
import type { Occurrence } from "./ics.ts";

const MAX_CLASHES = 5;

/** An event in a few lines, with what it overlaps in the Team's calendar feeds. */
export async function describeEvent(
  db: Db,
  teamId: string,
  news: string,
  event: Occurrence,
  zone: string,
): Promise<string> {
  const span = ({ startsAt, endsAt }: Pick<Occurrence, "startsAt" | "endsAt">): string =>
    `${showTime(startsAt, zone)}, ${Math.round((endsAt.getTime() - startsAt.getTime()) / 60_000)} minutes`;
  const days = Math.round((event.endsAt.getTime() - event.startsAt.getTime()) / 86_400_000);
  const clashes = event.cancelled || event.allDay ? [] : await clashesWith(db, teamId, event);
  return [
    `${news}: ${event.summary}`,
    `When: ${event.allDay ? `${showTime(event.startsAt, zone).slice(0, 14)}, ${days} whole day(s)` : span(event)}`,
    event.location && `Where: ${event.location}`,
    event.organiser && `Organiser: ${event.organiser}`,
    ...clashes.map((clash) => `Clashes with: ${clash.summary} (${clash.calendar}; ${span(clash)})`),
  ]
    .filter(Boolean)
    .join("\n");
}

function clashesWith(
  db: Db,
  teamId: string,
  { uid, startsAt, endsAt }: Occurrence,
): Promise<{ calendar: string; summary: string; startsAt: Date; endsAt: Date }[]> {
  return db
    .selectFrom("calendarEvents as event")
    .innerJoin("sources", "sources.id", "event.sourceId")
    .select(["sources.name as calendar", "summary", "startsAt", "endsAt"])
    .where("event.teamId", "=", teamId)
    .where("sources.removedAt", "is", null)
    .where("busy", "=", true)
    .where("uid", "!=", uid)
    .where("startsAt", "<", endsAt)
    .where("endsAt", ">", startsAt)
    .orderBy("startsAt")
    .limit(MAX_CLASHES)
    .execute();
}

import ICAL from "ical.js";
import { Temporal } from "temporal-polyfill";
import { bounded } from "../bounded.ts";
import { isTimeZone } from "../schedule/timing.ts";

const MAX_OCCURRENCES = 5000;
const DAY_MS = 86_400_000;

/** One meeting on one day. */
export interface Occurrence {
  uid: string;
  /** Which day of a series this is, even if it has been moved. Empty for a single event. */
  recurrenceId: string;
  sequence: number;
  summary: string;
  description: string;
  location: string;
  organiser: string;
  startsAt: Date;
  endsAt: Date;
  allDay: boolean;
  busy: boolean;
  cancelled: boolean;
}

export interface Invitation extends Occurrence {
  method: string;
  repeats: string | undefined;
}

/** The first event of a mailed invitation, update, cancellation or answer (RFC 5546). */
export function readInvitation(ics: string): Invitation | undefined {
  return bounded(2000, () => {
    const calendar = parse(ics);
    const method = String(calendar.getFirstPropertyValue("method") ?? "").toUpperCase();
    const component = calendar.getFirstSubcomponent("vevent");
    if (!component?.hasProperty("dtstart") || !["REQUEST", "CANCEL", "REPLY"].includes(method)) return undefined;
    const event = new ICAL.Event(component, { exceptions: [] });
    const occurrence = occurrenceOf(event, event.startDate, event.endDate, event.recurrenceId, "UTC");
    const repeats = component.getFirstPropertyValue("rrule")?.toString().slice(0, 200);
    return { ...occurrence, method, repeats, cancelled: occurrence.cancelled || method === "CANCEL" };
  });
}

/** Every occurrence that touches the window. A time with no zone is read in `zone`. */
export function readFeed(ics: string, from: Date, until: Date, zone: string, timeoutMs = 5000): Occurrence[] {
  // A rule that never matches, such as every 30 February, keeps ical.js searching for ever.
  return bounded(timeoutMs, () => {
    const events = parse(ics)
      .getAllSubcomponents("vevent")
      .filter((component) => component.hasProperty("dtstart"))
      .map((component) => new ICAL.Event(component, { exceptions: [] }));
    const found = new Map<string, Occurrence>();
    // A changed day replaces the series' own, so it comes last.
    for (const event of events.sort((one, other) => rank(one) - rank(other))) {
      for (const each of occurrencesOf(event, from, until, zone)) found.set(`${each.uid}/${each.recurrenceId}`, each);
    }
    const inside = [...found.values()].filter(({ startsAt, endsAt }) => endsAt >= from && startsAt < until);
    if (inside.length > MAX_OCCURRENCES) throw new Error(`It has more than ${MAX_OCCURRENCES} coming events.`);
    return inside;
  });
}

const rank = (event: ICAL.Event): number => (event.isRecurrenceException() ? 2 ** 31 : 0) + (event.sequence ?? 0);

function* occurrencesOf(event: ICAL.Event, from: Date, until: Date, zone: string): Generator<Occurrence> {
  // Zones cost far more than counting days, and most of a feed is in the past.
  const roughly = (time: ICAL.Time): number => Date.UTC(time.year, time.month - 1, time.day);
  const earliest = from.getTime() - 2 * DAY_MS;
  if (!event.isRecurring() || event.isRecurrenceException()) {
    if (Math.max(roughly(event.endDate), roughly(event.recurrenceId ?? event.endDate)) < earliest) return;
    yield occurrenceOf(event, event.startDate, event.endDate, event.recurrenceId, zone);
    return;
  }
  const { duration } = event;
  const starts = event.iterator();
  for (let start = starts.next(); start && roughly(start) < until.getTime() + DAY_MS; start = starts.next()) {
    if (roughly(start) + duration.toSeconds() * 1000 < earliest) continue;
    const end = start.clone();
    end.addDuration(duration);
    yield occurrenceOf(event, start, end, start, zone);
  }
}

function occurrenceOf(
  event: ICAL.Event,
  start: ICAL.Time,
  end: ICAL.Time,
  recurrenceId: ICAL.Time | null,
  fallback: string,
): Occurrence {
  const text = (name: string, limit: number): string =>
    String(event.component.getFirstPropertyValue(name) ?? "")
      .trim()
      .slice(0, limit);
  const zoneOf = (name: string): string | undefined =>
    event.component.getFirstProperty(name)?.getFirstParameter("tzid");
  const zone = zoneOf("dtstart") ?? fallback;
  const startsAt = instantOf(start, zone);
  const endsAt = instantOf(end, (event.isRecurring() ? undefined : zoneOf("dtend")) ?? zone);
  if (![startsAt, endsAt].every((time) => /^\d{4}$/.test(String(time.getUTCFullYear())))) {
    throw new Error("It has an event at an impossible time.");
  }
  return {
    uid: text("uid", 300) || `${text("summary", 200)}@${event.startDate}`,
    recurrenceId: recurrenceId ? instantOf(recurrenceId, zoneOf("recurrence-id") ?? zone).toISOString() : "",
    sequence: Number(event.sequence) || 0,
    summary: text("summary", 200) || "(no title)",
    description: text("description", 4000),
    location: text("location", 300),
    organiser: text("organizer", 300)
      .replace(/^mailto:/i, "")
      .toLowerCase(),
    startsAt,
    endsAt,
    allDay: start.isDate,
    busy: !start.isDate && text("transp", 20).toUpperCase() !== "TRANSPARENT",
    cancelled: text("status", 20).toUpperCase() === "CANCELLED",
  };
}

/** ical.js knows only the zones that the file defines, which covers Outlook's names. Others go by IANA name. */
function instantOf(time: ICAL.Time, zone: string): Date {
  if (!time.isDate && time.zone !== ICAL.Timezone.localTimezone) return new Date(time.toUnixTime() * 1000);
  if (!isTimeZone(zone)) throw new Error(`It uses the time zone "${zone.slice(0, 60)}" without defining it.`);
  return new Date(Temporal.PlainDateTime.from(time.toString()).toZonedDateTime(zone).epochMilliseconds);
}

function parse(ics: string): ICAL.Component {
  // A space at the end of a line counts only where the next line continues it.
  const text = ics
    .trim()
    .replace(/\r\n?/g, "\n")
    .replace(/(?<![ \t])[ \t]+\n(?![ \t])/g, "\n");
  if (!/^BEGIN:VCALENDAR/i.test(text)) throw new Error("It is not an iCalendar file.");
  return ICAL.Component.fromString(text);
}

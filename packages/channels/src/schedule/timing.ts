import { Refusal } from "@farhand/protocol";
import { Cron } from "croner";
import { Temporal } from "temporal-polyfill";

const MIN_GAP_MINUTES = 5;

/** One of `at` and `cron`. */
export interface When {
  /** A time on the zone's clocks, `2027-03-05T09:00`; or from now, `+90m`, `+2h`, `+3d`. */
  at?: string | undefined;
  cron?: string | undefined;
}

class BadTiming extends Refusal {
  constructor(message: string) {
    super(message, 400);
  }
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(Temporal.Now.zonedDateTimeISO(timeZone));
  } catch {
    return false;
  }
}

/** A time that the clocks skip runs when they have jumped, and one that they repeat runs once. */
const cronOf = (pattern: string, timezone: string): Cron =>
  new Cron(pattern, { timezone, mode: "5-part", fixedTimeRule: "no-wildcard" });

export function nextRun(cron: string, zone: string, after: Date): Date | null {
  return cronOf(cron, zone).nextRun(after);
}

/** Refuses in words that tell a person or a model what to change. */
export function firstRun({ at, cron }: When, zone: string, now: Date): Date {
  if (!isTimeZone(zone)) throw new BadTiming(`"${zone}" is not a time zone. Use a name such as Europe/Paris.`);
  if (Boolean(at) === Boolean(cron)) throw new BadTiming("Give either `at` or `cron`.");
  const first = at ? instantOf(at.trim(), zone, now) : firstOf(cron ?? "", zone, now);
  if (first <= now) throw new BadTiming(`${showTime(first, zone)} has passed. It is now ${showTime(now, zone)}.`);
  return first;
}

function instantOf(at: string, zone: string, now: Date): Date {
  const [, count, unit] = /^\+(\d{1,6})([mhd])$/.exec(at) ?? [];
  try {
    if (unit) {
      const field = unit === "d" ? "days" : unit === "h" ? "hours" : "minutes";
      return new Date(zoned(now, zone).add({ [field]: Number(count) }).epochMilliseconds);
    }
    const hasOffset = /:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/i.test(at);
    const local = at.length === 10 ? `${at}T09:00` : at;
    const time = hasOffset ? Temporal.Instant.from(at) : Temporal.PlainDateTime.from(local).toZonedDateTime(zone);
    return new Date(time.epochMilliseconds);
  } catch {
    throw new BadTiming(`"${at}" is not a time. Write 2027-03-05T09:00, or +90m, +2h or +3d.`);
  }
}

function firstOf(cron: string, zone: string, now: Date): Date {
  let runs: Date[];
  try {
    // Croner would take a date for a pattern.
    if (cron.includes(":")) throw new Error("it is a date");
    runs = cronOf(cron, zone).nextRuns(62, now);
  } catch {
    throw new BadTiming(
      `"${cron}" is not five cron fields (minute, hour, day, month, weekday), such as "0 9 * * MON".`,
    );
  }
  const [first] = runs;
  if (!first) throw new BadTiming(`"${cron}" never comes.`);
  if (runs.some((run, at) => at > 0 && run.getTime() - Number(runs[at - 1]) < MIN_GAP_MINUTES * 60_000)) {
    throw new BadTiming(`Runs must be at least ${MIN_GAP_MINUTES} minutes apart.`);
  }
  return first;
}

const zoned = (time: Date, zone: string): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(time.getTime()).toZonedDateTimeISO(zone);

/** `Fri 2027-03-05 09:00 Europe/Paris`: plain to a person of any country, and to a model. */
export function showTime(time: Date, zone: string): string {
  const local = zoned(time, zone);
  const day = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][local.dayOfWeek - 1];
  return `${day} ${local.toPlainDate()} ${local.toPlainTime().toString({ smallestUnit: "minute" })} ${local.timeZoneId}`;
}

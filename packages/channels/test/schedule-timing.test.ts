import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { firstRun, nextRun, showTime } from "../src/schedule/timing.ts";

function runs(cron, zone, after, count) {
  let last = new Date(after);
  return Array.from({ length: count }, () => {
    last = nextRun(cron, zone, last) as Date;
    return last;
  });
}
const utc = (times) => times.map((time) => time.toISOString().slice(5, 16));

describe("across daylight-saving changes", () => {
  test.each([
    ["Monday at 9 stays at 9", "0 9 * * MON", "America/New_York", "2027-03-02", ["03-08T14:00", "03-15T13:00"]],
    [
      "a skipped time runs after the jump",
      "30 2 * * *",
      "America/New_York",
      "2027-03-13",
      ["03-13T07:30", "03-14T07:00", "03-15T06:30"],
    ],
    [
      "a repeated time runs once",
      "30 2 * * *",
      "Europe/Paris",
      "2027-10-30",
      ["10-30T00:30", "10-31T00:30", "11-01T01:30"],
    ],
    ["so does one in a list", "30 2,14 * * *", "Europe/Paris", "2027-10-31", ["10-31T00:30", "10-31T13:30"]],
    [
      "hourly stays hourly",
      "0 * * * *",
      "Europe/Paris",
      "2027-10-30T23:30Z",
      ["10-31T00:00", "10-31T01:00", "10-31T02:00"],
    ],
    ["a half-hour change", "0 9 * * *", "Australia/Lord_Howe", "2027-04-02", ["04-02T22:00", "04-03T22:30"]],
  ])("%s", (_, cron, zone, after, expected) => {
    expect(utc(runs(cron, zone, after, expected.length))).toEqual(expected);
  });

  test("a daily schedule runs once on each local day, and never early", () => {
    const changes = fc.constantFrom(
      ...[
        ["America/New_York", "03-12"],
        ["America/New_York", "11-05"],
        ["Europe/London", "03-26"],
        ["Europe/London", "10-29"],
      ],
      ...[
        ["America/Santiago", "04-01"],
        ["America/Santiago", "09-03"],
        ["Australia/Lord_Howe", "10-01"],
        ["Asia/Kolkata", "01-01"],
      ],
    );
    fc.assert(
      fc.property(changes, fc.constantFrom(0, 1, 2, 3, 9, 23), fc.nat(59), ([zone, day], hour, minute) => {
        const local = runs(`${minute} ${hour} * * *`, zone, `2027-${day}`, 5).map((run) =>
          showTime(run, zone).split(" "),
        );
        const days = local.map(([, date]) => Date.parse(date) / 86_400_000);
        expect(days.map((each) => each - days[0])).toEqual([0, 1, 2, 3, 4]);
        const asked = [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");
        expect(local.filter(([, , time]) => time === asked).length).toBeGreaterThanOrEqual(4);
        expect(local.filter(([, , time]) => time < asked)).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});

describe("the first run", () => {
  const now = new Date("2027-03-13T17:00Z");
  test.each([
    ["2027-03-19T09:00", "03-19T13:00"],
    [" 2027-03-19 09:00:00 ", "03-19T13:00"],
    ["2027-03-19", "03-19T13:00"],
    ["2027-03-19T09:00Z", "03-19T09:00"],
    ["2027-03-19T09:00+08:00", "03-19T01:00"],
    ["+90m", "03-13T18:30"],
    ["+24h", "03-14T17:00"],
    ["+1d", "03-14T16:00"],
  ])("%j in New York", (at, expected) => {
    expect(utc([firstRun({ at }, "America/New_York", now)])).toEqual([expected]);
  });

  test.each([
    [{ at: "2027-03-01T09:00" }, /has passed. It is now Sat 2027-03-13 17:00 UTC/],
    [{ at: "Friday" }, /is not a time/],
    [{ at: "2027-04-31T09:00" }, /is not a time/],
    [{ cron: "0 9 * *" }, /five cron fields/],
    [{ cron: "0 0 9 * * *" }, /five cron fields/],
    [{ cron: "2027-03-19T09:00" }, /five cron fields/],
    [{ cron: "0 9 30 2 *" }, /never comes/],
    [{ cron: "* * * * *" }, /5 minutes apart/],
    [{ cron: "0 9 * * *", at: "+1h" }, /either/],
    [{}, /either/],
  ])("%j is refused", (when, message) => {
    expect(() => firstRun(when, "UTC", now)).toThrow(message);
  });

  test("an unknown zone is refused", () => {
    expect(() => firstRun({ at: "+1h" }, "Mars/Olympus", now)).toThrow(/not a time zone/);
  });
});

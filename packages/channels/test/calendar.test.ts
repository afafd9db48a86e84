import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createTeam, Engine } from "@farhand/engine";
import { openTestStore, testLog } from "@farhand/testkit";
import { icsOf } from "@farhand/testkit/mail/index";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { download } from "../src/calendar/download.ts";
import { takeFeed } from "../src/calendar/feed.ts";
import { readFeed } from "../src/calendar/ics.ts";
import { calendar } from "../src/calendar/index.ts";

const WEEKLY =
  "UID:w | SUMMARY:Weekly | DTSTART;TZID=America/New_York:20200106T090000 | DURATION:PT1H | RRULE:FREQ=WEEKLY";
const OUTLOOK_ZONE = `BEGIN:VTIMEZONE | TZID:W. Europe Standard Time | ${[
  "BEGIN:STANDARD | DTSTART:16010101T030000 | TZOFFSETFROM:+0200 | TZOFFSETTO:+0100 | RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10 | END:STANDARD",
  "BEGIN:DAYLIGHT | DTSTART:16010101T020000 | TZOFFSETFROM:+0100 | TZOFFSETTO:+0200 | RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3 | END:DAYLIGHT",
].join(" | ")} | END:VTIMEZONE`;

describe("reading a feed", () => {
  const [from, until] = [new Date("2027-03-01"), new Date("2027-03-31")];
  const starts = (ics) =>
    readFeed(ics, from, until, "Asia/Tokyo", 50_000)
      .map(({ startsAt }) => startsAt.toISOString().slice(5, 16))
      .sort();

  test.each(["\n", "\r", " \r\n"])("lines may end in %j", (end) => {
    const ics = icsOf(["UID:a | DTSTART:20270310T090000Z"]);
    expect(starts(ics.replace(/\r?\n/g, end))).toEqual(["03-10T09:00"]);
  });

  test("a series keeps its local time, less its removed days, with its moved ones", () => {
    const moved = "UID:w | RECURRENCE-ID:20270322T130000Z | DTSTART:20270323T100000Z | DURATION:PT1H";
    const ics = icsOf([moved, `${WEEKLY} | EXDATE;TZID=America/New_York:20270308T090000`]);
    expect(starts(ics)).toEqual(["03-01T14:00", "03-15T13:00", "03-23T10:00", "03-29T13:00"]);
  });

  test("Outlook's zone names, floating times and whole days", () => {
    const events = [
      "UID:a | DTSTART;TZID=W. Europe Standard Time:20270329T090000",
      "UID:b | DTSTART:20270310T090000",
      "UID:c | DTSTART;VALUE=DATE:20270312",
    ];
    expect(starts(icsOf(events, OUTLOOK_ZONE))).toEqual(["03-10T00:00", "03-11T15:00", "03-29T07:00"]);
  });

  test("a byte order mark and other line endings change nothing", () => {
    expect(starts(`\uFEFF\n${icsOf([WEEKLY]).replaceAll("\r\n", "\n")}`)).toEqual(starts(icsOf([WEEKLY])));
  });

  test("what cannot be read is refused with its cause", () => {
    expect(() => starts("<html>Sign in</html>")).toThrow(/not an iCalendar/);
    expect(() => starts(icsOf(["UID:a | DTSTART;TZID=Nowhere:20270310T090000"]))).toThrow(/"Nowhere"/);
    const endless = icsOf(["UID:a | DTSTART:20270310T090000Z | RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"]);
    expect(() => readFeed(endless, from, until, "UTC", 100)).toThrow(/too long/);
  });
});

describe("fetching a feed", () => {
  const requests: unknown[] = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    if (url === "/moved") response.writeHead(302, { location: "/feed" }).end();
    else if (url === "/elsewhere") response.writeHead(302, { location: `http://localhost:${port}/feed` }).end();
    else if (url === "/huge") response.end(Buffer.alloc(11 * 1024 * 1024));
    else response.writeHead(url === "/feed" ? 200 : 404).end("the feed");
  });
  let port: number;
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    ({ port } = server.address() as AddressInfo);
  });
  afterAll(() => void server.close().closeAllConnections());

  test.each(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])("%s is private", async (host) => {
    await expect(download(`http://${host}:${port}/feed`)).rejects.toThrow(/is a private address/);
    expect(requests).toEqual([]);
  });

  test("the operator can allow it; errors keep the address secret", async () => {
    const fetched = (path) => download(`http://127.0.0.1:${port}${path}`);
    vi.stubEnv("FARHAND_ALLOW_PRIVATE_HOSTS", "127.0.0.1");
    expect(await fetched("/moved")).toBe("the feed");
    await expect(fetched("/elsewhere")).rejects.toThrow(/localhost is a private address/);
    await expect(fetched("/huge")).rejects.toThrow(/over 10 MB/);
    await expect(fetched("/secret")).rejects.toThrow(/^(?!.*secret).*HTTP 404/);
  });

  test("only web addresses are settings", () => {
    expect(calendar.settings.parse({ url: " webcal://team.test/a.ics" }).url).toBe("https://team.test/a.ics");
    expect(calendar.settings.safeParse({ url: "file:///a.ics" }).success).toBe(false);
  });
});

test("a feed's news become Triggers, once each, and its past does not", async () => {
  const engine = new Engine(await openTestStore());
  const { db } = engine.store;
  const { team } = await engine.store.transaction((tx) => createTeam(tx, "Team", "owner"));
  const row = await db
    .insertInto("sources")
    .values({ teamId: team.id, kind: "calendar", name: "Ours" })
    .returningAll()
    .executeTakeFirstOrThrow();
  let cursor = null;
  const source = {
    ...{ ...row, engine, log: testLog, serverUrl: "" },
    settings: calendar.settings.parse({ url: "https://team.test/a.ics", leadMinutes: 30 }),
    ingest: (events) => engine.ingest(row, events),
    readCursor: async () => cursor,
    async saveCursor(next) {
      cursor = next;
    },
  };
  let seen = 0;
  async function read(events, now = "2027-03-02") {
    await takeFeed(source, icsOf(events), new Date(now));
    const fresh = await db.selectFrom("triggers").select("text").orderBy("seq").offset(seen).execute();
    seen += fresh.length;
    return fresh.map(({ text }) => text);
  }
  const review = (time) => `UID:r | SUMMARY:Review | DTSTART:20270315T${time}00Z | DURATION:PT30M`;

  expect(await read([WEEKLY])).toEqual([]);
  expect(await read([WEEKLY, review("1330")])).toEqual([
    "New: Review\nWhen: Mon 2027-03-15 13:30 UTC, 30 minutes\nClashes with: Weekly (Ours; Mon 2027-03-15 13:00 UTC, 60 minutes)",
  ]);
  expect(await read([WEEKLY, review("1330")], "2027-03-12")).toEqual([]);
  for (const time of ["1400", "1500", "1400"]) {
    expect(await read([WEEKLY, review(time)], "2027-03-12")).toEqual([
      expect.stringMatching(/^Changed: Review\n.*minutes$/),
    ]);
  }
  expect(await read([review("1400")], "2027-03-12")).toEqual([expect.stringMatching(/^Cancelled: Weekly/)]);
  expect(await read([review("1400")], "2027-03-15T13:40Z")).toEqual([expect.stringMatching(/^Starts soon: Review/)]);
  expect(await read([review("1400")], "2027-03-15T13:45Z")).toEqual([]);
  expect(await read([review("1400")], "2027-03-16")).toEqual([]);
  await engine.store.close();
});

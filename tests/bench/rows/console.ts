import { setTimeout as sleep } from "node:timers/promises";
import { openTestStore } from "@farhand/testkit";
import { sql } from "kysely";
import { startWorld } from "../../console/world.ts";
import { interleave, median, percentile } from "../frame.ts";
import { seedHistory } from "../history.ts";

export const names = ["console.open", "console.live"];

const TICKETS = 10_000;
const STEPS = 5000;

/** A Team with this many Tickets, the newest of which has this many steps: a call and its 2 KB result. */
async function teamWith(bench, tickets: number, steps: number) {
  const database = await bench.database();
  const world = await startWorld({ env: { DATABASE_URL: database.url, FARHAND_SECRET_KEY: "a secret for tests" } });
  bench.defer(world.close);
  const store = await openTestStore(database);
  await seedHistory(store.db, tickets);
  await sql`delete from log`.execute(store.db);
  await sql`
    insert into log (session_id, position, team_id, entry)
    select ${tickets}, n, 'G1', case when n % 2 = 0
      then json_build_object('kind', 'answer', 'text', case when n % 6 = 0 then 'Next I will look at **this** part.' else '' end,
        'calls', json_build_array(json_build_object('id', 'c' || n, 'name', 'shell', 'arguments', '{"command":"npm test"}')))
      else json_build_object('kind', 'result', 'call', 'c' || n - 1, 'text', repeat('A line of output.' || chr(10), 110)) end
    from generate_series(0, ${2 * steps - 1}::int) n`.execute(store.db);
  // One Thread grows with the rest.
  await sql`update triggers set thread_id = 'H1' where seq % 100 = 5 and audience = 'team'`.execute(store.db);
  await store.close();
  return world;
}

/** The time of the first frame in which `selector` matches. */
function frameWith(page, selector: string): Promise<number> {
  return page.evaluate(async (selector) => {
    const deadline = Date.now() + 30_000;
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector) && Date.now() < deadline);
    if (!document.querySelector(selector)) throw new Error(`Nothing matches ${selector}.`);
    return Date.now();
  }, selector);
}

/** Seconds from the start of a page load, with the browser's cache warm, until nothing on it is still loading. */
async function open({ page }, address: string, landmark: string, rest = true): Promise<number> {
  await page.goto("about:blank");
  const began = Date.now();
  await page.goto(address, { waitUntil: "commit" });
  const ready = `main:has(${landmark}):not(:has([aria-label=Loading]))`;
  const seconds = ((await frameWith(page, ready)) - began) / 1000;
  if (rest) await page.waitForLoadState("networkidle");
  return seconds;
}

const board = (world) => open(world, "/tickets?view=board", "[aria-label=Ended]");
const ticket = (world, id) => open(world, `/tickets/${id}?tab=transcript`, "ol[aria-label=Transcript]");

/** Each page's address, and what it shows once it has its data. `LAST` is the newest Ticket. */
const PAGES = {
  "/": "textarea",
  "/ask": "textarea",
  "/tickets": "li",
  "/tickets?q=checkout": "li",
  "/tickets?view=board": "[aria-label=Ended]",
  "/tickets/LAST": "[aria-label=Messages]",
  "/tickets/LAST?tab=transcript": "[aria-label=Transcript]",
  "/threads/H1": "[aria-label=Messages]",
  "/endpoints": "li",
  "/endpoints/P1": "dl",
  "/events": "li",
  "/events/E1": "dl",
  "/schedules": "h1",
  "/usage": ".recharts-bar",
  "/settings/policy": "fieldset",
  "/settings/memory": "li",
  "/settings/channels": "h2",
  "/settings/model": "form",
  "/settings/members": "li",
  "/health": "li",
  "/settings/audit": "li",
  "/settings/account": "li",
};

/** Logs each page's time at the usual size and at ten times it, and returns a sentence on the worst. */
async function everyPage(bench, sizes: [world: unknown, tickets: number][]): Promise<string> {
  const pages = [];
  for (const [address, landmark] of Object.entries(PAGES)) {
    const samples = sizes.map(() => []);
    // The first visit fills the browser's cache, so the quicker of two counts.
    for (let round = 0; round < 2; round++) {
      for (const [index, [world, tickets]] of sizes.entries())
        samples[index].push(await open(world, address.replace("LAST", `T${tickets}`), landmark, false));
    }
    const [usual, grown] = samples.map((times) => Math.min(...times));
    bench.log(`${address.padEnd(30)}${usual.toFixed(2)} s, and at ten times the size ${grown.toFixed(2)} s`);
    pages.push({ address, grown, growth: grown / usual });
  }
  const [slowest, worst] = ["grown", "growth"].map((key) => pages.toSorted((a, b) => b[key] - a[key])[0]);
  return `Of ${pages.length} pages the slowest is ${slowest.address} (${slowest.grown.toFixed(2)} s), and ${worst.address} grew most from a tenth of the size (${worst.growth.toFixed(2)}×)`;
}

/** Milliseconds from sending a request that stops a Ticket until its card has left its lane on an open board. */
async function change({ page, api }): Promise<number> {
  const lane = "[aria-label='Needs a person']";
  const link = await page.locator(`${lane} a`).first().getAttribute("href");
  const shown = frameWith(page, `${lane}:not(:has(a[href='${link}']))`);
  await sleep(500);
  const began = Date.now();
  await api.stopTicket({ id: link.split("/").at(-1) });
  return (await shown) - began;
}

export async function run(bench) {
  const [empty, full] = [await teamWith(bench, 1, 0), await teamWith(bench, TICKETS, STEPS)];
  const seconds = await interleave(bench.quick ? 3 : 11, {
    board: () => board(full),
    emptyBoard: () => board(empty),
    ticket: () => ticket(full, `T${TICKETS}`),
    emptyTicket: () => ticket(empty, "T1"),
  });
  const pairs = [
    [seconds.board, seconds.emptyBoard],
    [seconds.ticket, seconds.emptyTicket],
  ];
  const [[slowest, floor]] = pairs.toSorted((a, b) => b[0] - a[0]);
  const [onBoard, onTicket] = pairs.map((pair) => pair.map((each) => each.toFixed(2)).join(" s against "));

  const others = await everyPage(bench, [
    [await teamWith(bench, TICKETS / 10, STEPS / 10), TICKETS / 10],
    [full, TICKETS],
  ]);

  await board(full);
  const changes = [];
  // Each round uses up one of the lane's 33 cards.
  for (let round = 0; round < (bench.quick ? 7 : 25); round++) changes.push(await change(full));
  return [
    {
      name: "console.open",
      unit: "s",
      farhand: slowest,
      floor,
      target: "≤ 1, and ≤ 1.5× floor",
      met: pairs.every(([loaded, bare]) => loaded <= 1 && loaded <= 1.5 * bare),
      note: `The slower of two page loads, with a warm browser cache: the board of 10,000 Tickets (${onBoard} with one), and a 5,000-step transcript (${onTicket} with none). ${others}`,
    },
    {
      name: "console.live",
      unit: "ms",
      farhand: median(changes),
      target: "≤ 250",
      met: median(changes) <= 250,
      note: `From sending a stop to its card leaving its lane, on the board of 10,000 Tickets; p95 ${percentile(changes, 0.95)} ms`,
    },
  ];
}

import { startTestServer } from "../../../apps/server/test/harness.ts";
import { readPaths, tourWrites } from "../api-tour.ts";
import { median, percentile, time } from "../frame.ts";
import { seedHistory } from "../history.ts";
import { grown, watchPlans } from "../plans.ts";

export const names = ["api.growth"];

/** Tickets, each with ten Triggers. */
const SIZES = [1000, 10_000];
const TARGET = 1.5;
const SUSPECTS = 4;

async function read({ server, reads }, index) {
  const response = await server.owner.fetch(reads[index].path);
  const body = await response.text();
  if (!response.ok) throw new Error(`${reads[index].path}: ${body}`);
}

/** For each read, the samples at both sizes. The sizes take turns, and turns at going first. */
async function sample(sides, indexes, rounds) {
  const samples = indexes.map((index) => ({ index, times: [[], []] }));
  for (let round = 0; round < rounds; round++)
    for (const { index, times } of samples)
      for (const side of round % 2 ? [0, 1] : [1, 0]) times[side].push(await time(() => read(sides[side], index)));
  return samples;
}

const growth = (statistic) => (a, b) =>
  statistic(b.times[1]) / statistic(b.times[0]) - statistic(a.times[1]) / statistic(a.times[0]);
const p95 = (times) => percentile(times, 0.95);

/** The routes, writes too, whose statements read more at the larger size. */
async function readingMore(sides, log) {
  const costs = [];
  for (const side of sides) {
    const plans = watchPlans(side.server.store.backend.pool);
    for (const [index, { label }] of side.reads.entries()) await plans.watch(label, () => read(side, index));
    await tourWrites(side.server, side.tickets, plans.watch);
    costs.push(plans.costs);
  }
  const growing = new Set();
  for (const { label, text, before, after } of grown(...costs)) {
    log(`${label}: from ${before.rows} to ${after.rows} rows, and ${before.pages} to ${after.pages} pages: ${text}`);
    growing.add(label);
  }
  return { growing: [...growing], of: costs[1].size };
}

export async function run(bench) {
  const sides = [];
  for (const tickets of SIZES) {
    const server = await startTestServer({ FARHAND_API_RATE: "10000000" });
    bench.defer(server.close);
    // Its sweeps would be counted with the routes.
    await server.core.stop();
    await seedHistory(server.db, tickets);
    sides.push({ server, tickets, reads: readPaths(tickets) });
  }
  // The worst of some sixty p95s would be the unluckiest one. So suspects are picked first, then measured afresh, and longer.
  const all = [...sides[0].reads.keys()];
  await sample(sides, all, 5);
  const first = await sample(sides, all, bench.quick ? 15 : 60);
  const picked = [median, p95].flatMap((statistic) => first.toSorted(growth(statistic)).slice(0, SUSPECTS));
  const suspects = [...new Set(picked.map(({ index }) => index))];
  const [worst] = (await sample(sides, suspects, bench.quick ? 200 : 600)).sort(growth(p95));
  const [floor, farhand] = worst.times.map(p95);
  const slowest = Math.max(...first.map(({ times }) => median(times[1])));

  const { growing, of } = await readingMore(sides, bench.log);
  return [
    {
      name: "api.growth",
      unit: "ms",
      farhand,
      floor,
      target: "≤ 1.5× floor, and no route reads more",
      met: farhand <= TARGET * floor && growing.length === 0,
      note:
        `p95 of the read that grew most, of ${all.length} (${sides[0].reads[worst.index].label}), at 10,000 Tickets and ` +
        `100,000 Triggers; the floor is at a tenth. The slowest median is ${slowest.toFixed(1)} ms. By their plans, ` +
        `${growing.join(", ") || "none"} of ${of} reads and writes read more`,
    },
  ];
}

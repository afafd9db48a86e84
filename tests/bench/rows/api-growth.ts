import { API_PREFIX, type Route, routes } from "@farhand/protocol/api/index";
import { ADMIN_TOKEN, startTestServer } from "../../../apps/server/test/harness.ts";
import { percentile, time } from "../frame.ts";
import { seedHistory } from "../history.ts";

export const names = ["api.growth"];

/** Tickets, each with ten Triggers. */
const SIZES = [1000, 10_000];

const FILTERED = [
  "/tickets?open=true",
  "/tickets?stage=ended",
  "/tickets?stage=working",
  "/tickets?outcome=stopped",
  "/tickets?asker=M1",
  "/tickets?endpoint=P1",
  "/tickets?endpoint=P20",
  "/tickets?repository=github.com/acme/repo1",
  "/tickets?repository=github.com/acme/none",
  "/tickets?q=checkout",
  "/tickets?q=part1000",
  "/tickets?q=nothing",
  "/tickets?cursor=100",
  "/tickets/counts?q=checkout",
  "/triggers?strength=explicit",
  "/triggers?strength=inferred",
  "/triggers?decision=stop",
  "/triggers?observed=true",
  "/triggers?thread=H1",
  "/triggers?source=S9",
  "/triggers?cursor=100",
];

/** Every route that reads, and the lists again under filters that match many rows, few and none. */
function readPaths(tickets: number): string[] {
  const ids: Record<string, string> = { tickets: `T${tickets}`, threads: "H1", triggers: "E1", endpoints: "P1" };
  const reads = Object.values<Route>(routes).filter(
    ({ method, browserOnly, throttled }) => method === "GET" && !browserOnly && !throttled,
  );
  return [...reads.map(({ path }) => path.replace(":id", ids[path.split("/")[1] ?? ""] ?? "")), ...FILTERED].map(
    (path) => API_PREFIX + path,
  );
}

async function read(url: string): Promise<void> {
  const response = await fetch(url, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  const body = await response.text();
  if (!response.ok) throw new Error(`${url}: ${body}`);
}

export async function run(bench) {
  const sides = [];
  for (const tickets of SIZES) {
    const server = await startTestServer();
    bench.defer(server.close);
    await seedHistory(server.db, tickets);
    sides.push(readPaths(tickets).map((path) => ({ path, url: server.address + path, samples: [] as number[] })));
  }
  const [usual, grown] = sides;
  for (let round = -3; round < (bench.quick ? 20 : 200); round++) {
    for (const { url, samples } of usual.flatMap((each, index) => [each, grown[index]])) {
      const ms = await time(() => read(url));
      if (round >= 0) samples.push(ms);
    }
  }
  const [worst] = grown
    .map(({ path, samples }, index) => ({
      path,
      p95: percentile(samples, 0.95),
      before: percentile(usual[index].samples, 0.95),
    }))
    .sort((a, b) => b.p95 / b.before - a.p95 / a.before);
  const slowest = Math.max(...grown.map(({ samples }) => percentile(samples, 0.95)));
  return [
    {
      name: "api.growth",
      unit: "ms",
      farhand: worst.p95,
      floor: worst.before,
      target: "≤ 1.5× floor",
      met: worst.p95 <= 1.5 * worst.before,
      note: `p95 of the read that grew most, of ${grown.length} (${worst.path}), at 10,000 Tickets and 100,000 Triggers; the floor is at a tenth. The slowest took ${slowest.toFixed(1)} ms`,
    },
  ];
}

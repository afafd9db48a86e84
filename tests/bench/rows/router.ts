import { holdTeam, remember } from "@farhand/engine";
import { call, triggersIn } from "@farhand/testkit";
import { dice, seedPast } from "../../agents/past.ts";
import { launch, routerTurns } from "../day/farhand.ts";
import { play } from "../day/workload.ts";
import { mean, median, percentile } from "../frame.ts";

export const names = ["router.window", "router.load"];

/** The Team is held: Tickets open, but no Worker runs. */
async function routerAlone(bench, script) {
  const farhand = await launch(bench, script);
  await farhand.command(holdTeam);
  return farhand;
}

const batchOf = ({ messages }) => triggersIn(messages.findLast(({ role }) => role === "user").text);
const open = ({ id, text }) => call("open_ticket", { trigger: id, title: text.slice(0, 120), brief: "As asked." });

/** All that can swell a request at once: a long past, full memory and board, bursts of long messages, and a model that reads on. */
async function largestRequest(bench) {
  const { next, pick } = dice(bench.seed);
  const farhand = await routerAlone(bench, (request) => {
    const batch = batchOf(request);
    if (next() < 0.4) return batch.map(open);
    const { id, text } = pick(batch);
    return [call("search", { query: text.slice(0, 200) }), call("recall", { id }), call("recall", { id: "H7" })];
  });
  const past = await seedPast(farhand.db, bench.quick ? 250 : 5000, { seed: bench.seed });
  const words = (length) => Array.from({ length }, () => pick(pick(past).messages)).join(" ");
  await farhand.command(async (c) => {
    for (let n = 0; n < 40; n++) await remember(c, { audience: "team", memberId: "M1" }, words(12).slice(0, 500));
  });
  for (let burst = 0; burst < (bench.quick ? 6 : 20); burst++) {
    const texts = Array.from({ length: 12 }, () => words(pick([1, 1, 3, 30, 300])));
    await farhand.live(() => Promise.all(texts.map((text) => farhand.ask(text))));
  }
  const sizes = (await farhand.usage()).map(({ inputTokens }) => inputTokens);
  const largest = Math.max(...sizes);
  return {
    name: "router.window",
    unit: "tokens",
    farhand: largest,
    target: "≤ 16,000",
    met: largest <= 16_000,
    note: `largest of ${sizes.length} requests, after ${(past.length * 20).toLocaleString("en")} Triggers`,
  };
}

/** Requests for new work, the longest decision to write, arrive at random. */
async function underLoad(bench, perMinute, count) {
  const { next } = dice(bench.seed);
  const farhand = await routerAlone(bench, (request) => batchOf(request).map(open));
  const { clock } = farhand;
  const requests = [];
  for (let n = 0, at = 0; n < count; n++, at += (-Math.log(1 - next()) * 60) / perMinute)
    requests.push({ at, text: `Please fix the layout of settings page ${n}.` });
  await farhand.live(play(requests, clock, ({ text }) => farhand.ask(text)));

  const turns = await routerTurns(farhand.db);
  const seconds = turns.map(({ began, ended }) => clock.at(ended) - clock.at(began));
  const delays = turns.flatMap(({ began, arrivals }) => arrivals.map((date) => clock.at(began) - clock.at(date)));
  const batch = mean(turns.map(({ ids }) => ids.length));
  const delay = `queue delay p50 ${median(delays).toFixed(1)} s, p95 ${percentile(delays, 0.95).toFixed(1)} s`;
  return {
    name: `router.load.${perMinute}`,
    unit: "s/decision",
    farhand: mean(seconds) / batch,
    target: "",
    note: `${count} at ${perMinute} a minute: batch ${batch.toFixed(1)}, request ${mean(seconds).toFixed(1)} s, ${delay}`,
  };
}

export async function run(bench) {
  const rows = [];
  if (bench.wanted("router.window")) rows.push(await largestRequest(bench));
  if (!bench.wanted("router.load")) return rows;
  const counts = bench.quick ? { 1: 5, 40: 30, 400: 100 } : { 1: 15, 40: 120, 400: 400 };
  for (const [rate, count] of Object.entries(counts)) rows.push(await underLoad(bench, Number(rate), count));
  return rows;
}

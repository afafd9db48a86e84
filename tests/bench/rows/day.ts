import { BASELINES, runBaseline } from "../day/baselines.ts";
import { runFarhand, WATCHING } from "../day/farhand.ts";
import { realModel } from "../day/model.ts";
import { teamDay, waits } from "../day/workload.ts";
import { median, percentile } from "../frame.ts";

export const names = ["router.requests", "day.tokens", "day.p95"];

const total = (usage, field) => usage.reduce((sum, each) => sum + each[field], 0);
const whole = (value) => Math.round(value).toLocaleString("en");

function summarise(day, { usage, said, finished, decisions }) {
  const minutes = waits(day, finished, said).map((seconds) => seconds / 60);
  const of = (...agents) => usage.filter(({ agent }) => agents.includes(agent));
  return {
    p50: median(minutes),
    p95: percentile(minutes, 0.95),
    unanswered: minutes.filter((each) => each === Infinity).length,
    tokens: total(usage, "inputTokens"),
    uncached: total(usage, "inputTokens") - total(usage, "cachedTokens"),
    desk: of("router", "assessor", "wording"),
    routed: of("router").length,
    worded: of("wording").length,
    decisions,
    messages: said.length,
  };
}

function logTable(bench, results) {
  bench.log(
    "| Contender | p50 min | p95 min | No result | Input tokens | Uncached | Router requests | Router tokens | Messages |",
  );
  bench.log("|---|---|---|---|---|---|---|---|---|");
  for (const [name, { p50, p95, unanswered, tokens, uncached, desk, messages }] of Object.entries(results)) {
    const counts = [unanswered, tokens, uncached, desk.length, total(desk, "inputTokens"), messages].map(whole);
    bench.log(`| ${[name, p50.toFixed(1), p95.toFixed(1), ...counts].join(" | ")} |`);
  }
}

export async function run(bench) {
  const day = teamDay(bench.seed);
  const began = Date.now();
  const results = { Farhand: summarise(day, await runFarhand(bench, day, WATCHING)) };
  const speed = whole((day.events.at(-1).at * 1000) / (Date.now() - began));
  bench.log(`${day.events.length} messages, on ${realModel?.model ?? "the scripted model"}`);
  if (!bench.quick) {
    const asked = { ...day, jobs: day.jobs.filter(({ byCi }) => !byCi) };
    results["Farhand, default Gate"] = summarise(asked, await runFarhand(bench, asked));
  }
  for (const [name, baseline] of Object.entries(BASELINES))
    results[name] = summarise(day, await runBaseline(baseline, day));
  logTable(bench, results);

  const { Farhand: ours, "resident Router": resident, "one Session": single, delegating } = results;
  const work = percentile(
    day.jobs.filter(({ cancelled }) => !cancelled).map(({ seconds }) => seconds / 60),
    0.95,
  );
  const answered = ours.unanswered === 0;
  const requests = ours.routed / ours.decisions;
  return [
    {
      name: "router.requests",
      unit: "requests/decision",
      farhand: requests,
      floor: 1,
      target: "≤ 1.2",
      met: requests <= 1.2,
      note: `${ours.decisions} decisions; ${ours.worded} more requests worded results`,
    },
    {
      name: "day.tokens",
      unit: "input tokens",
      farhand: ours.tokens,
      peer: resident.tokens,
      peerName: "resident Router",
      target: "≤ 0.5× peer, ≤ delegating",
      met: answered && ours.tokens <= resident.tokens / 2 && ours.tokens <= delegating.tokens,
      note: `delegating ${whole(delegating.tokens)}; uncached ${whole(ours.uncached)} against the peer's ${whole(resident.uncached)}`,
    },
    {
      name: "day.p95",
      unit: "min",
      farhand: ours.p95,
      peer: single.p95,
      peerName: "one Session",
      floor: work,
      target: "≤ 0.5× peer, ≤ 1.1× floor",
      met: answered && ours.p95 <= single.p95 / 2 && ours.p95 <= work * 1.1,
      note: `${work > single.p95 / 2 ? "the work alone takes over half the peer's time; " : ""}run at ${speed}× by skipping waits`,
    },
  ];
}

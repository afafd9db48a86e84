import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "@farhand/testkit";
import { carefulAgent } from "./agent.ts";
import { check, isAtRest } from "./checker.ts";
import { startFaults, WEIGHTS } from "./faults.ts";
import { startLoad } from "./load.ts";
import { setStage } from "./stage.ts";

/** Long enough for a reply that was going to be doubled to arrive. */
const GRACE_MS = 2000;
/** A replica that thaws may post a copy. Farhand looks for those until 65 s after it, and deletes them. */
const COPY_SECONDS = 70;
const PROGRESS_MS = 15_000;

async function listTickets(api) {
  const tickets = [];
  for (let page = { next: undefined }; page.next !== null; tickets.push(...page.items))
    page = await api.listTickets({ query: { limit: 200, cursor: page.next }, signal: AbortSignal.timeout(20_000) });
  return tickets;
}

/** Loads the cluster under faults until both counts or `seconds` are reached, lets it settle, and checks the evidence. */
export async function runChaos(options, defer) {
  const { seed, seconds, settleSeconds = 130, weights = WEIGHTS, bins = {}, log = () => {} } = options;
  const evidenceFile = path.join(scratchFolder("evidence"), "commands");
  fs.writeFileSync(evidenceFile, "");
  const [agent, armed] = [carefulAgent(seed, evidenceFile), []];
  const struck = new Set();
  function script(request) {
    // Once for each step: a model that fails time after time rightly fails its Ticket.
    const step = `${request.agent} ${request.step} ${request.messages[0].text}`;
    if (armed.length === 0 || struck.has(step)) return agent.script(request);
    struck.add(step);
    return armed.shift()();
  }
  const stage = await setStage({ script, bins, smallDisk: "disk full" in weights }, defer);
  if ("disk full" in weights && !stage.disk) log("A full disk is left out: this user cannot mount a small one.");

  const over = new AbortController();
  defer(() => over.abort());
  const load = startLoad(stage, seed, over.signal);
  const faults = startFaults(stage, armed, seed, weights, options.first);
  const began = Date.now();
  const elapsed = () => Math.round((Date.now() - began) / 1000);
  const enough = () =>
    over.signal.aborted ||
    elapsed() >= seconds ||
    (load.asks.length >= options.tickets && faults.total() >= options.faults);
  const progress = setInterval(() => {
    stage.model.requests.length = 0;
    log(`${elapsed()} s: ${load.asks.length} requests (${load.pending()} unanswered), ${faults.total()} faults`);
  }, PROGRESS_MS);
  defer(() => clearInterval(progress));
  // Faults keep pace with the work. Otherwise a slow machine would do nothing but restart processes.
  const isAhead = () => faults.total() / options.faults > load.asks.length / options.tickets;
  await Promise.all([load.run(enough, 4), faults.run(enough, 8, isAhead)]);
  log("The faults are over. Waiting for the work to come to rest…");

  armed.length = 0;
  const faultSeconds = elapsed();
  const api = () => stage.replicas.find(({ running }) => running).api;
  const atRest = async () => load.isIdle() && (await listTickets(api()).catch(() => [{}])).every(isAtRest);
  while (elapsed() < faultSeconds + settleSeconds && !(await atRest())) await sleep(500);
  await sleep(GRACE_MS);
  const bodiesOf = (ask) => ask.issue.state.comments.map(({ body }) => body);
  const freezes = Object.entries(faults.counts).reduce((sum, [kind, n]) => sum + (kind.includes("frozen") ? n : 0), 0);
  const hasCopies = () => load.asks.map(bodiesOf).some((bodies) => new Set(bodies).size < bodies.length);
  for (const end = elapsed() + COPY_SECONDS; freezes > 0 && elapsed() < end && hasCopies(); ) await sleep(500);

  const evidence = {
    asks: load.asks.map((ask) => ({ ...ask, bodies: bodiesOf(ask) })),
    deleted: stage.github.requests.filter(({ route, status }) => /^DELETE .*comments/.test(route) && status === 204)
      .length,
    freezes,
    lines: fs.readFileSync(evidenceFile, "utf8").split("\n").filter(Boolean),
    told: agent.told,
    pulls: stage.repository.pulls.map(({ state }) => state.title),
    tickets: await listTickets(api()),
  };
  const crashed = [...stage.replicas, ...stage.daemons].filter(({ running }) => !running);
  const broken = [
    ...check(evidence),
    ...crashed.map(({ args, output }) => `crashed: ${args.join(" ")}: ${output.slice(-1000)}`),
    ...faults.failures.map((message) => `did not come back: ${message.slice(-1000)}`),
    ...stage.model.rejections.map((message) => `bad model request: ${message}`),
  ];
  const counts = {
    requests: evidence.asks.length,
    followUps: evidence.asks.filter(({ marks }) => marks.length > 1).length,
    stops: evidence.asks.filter(({ stops }) => stops > 0).length,
    tickets: evidence.tickets.length,
    commands: evidence.lines.length,
    replies: evidence.asks.flatMap(({ replies }) => replies).length,
    deleted: evidence.deleted,
    pulls: evidence.pulls.length,
    faults: faults.total(),
    faultSeconds,
    settleSeconds: elapsed() - faultSeconds,
  };
  return { stage, broken, counts, faults: faults.counts };
}

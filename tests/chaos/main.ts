import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { findPostgres } from "@farhand/testkit";
import { Command, InvalidArgumentError, Option } from "commander";
import { runChaos } from "./chaos.ts";
import { WEIGHTS } from "./faults.ts";
import { copyApp, MUTANTS } from "./mutants.ts";

function whole(text) {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

const { without, keep, ...options } = new Command("npm run chaos --")
  .description("Runs three replicas and three daemons under faults, and checks the invariants from outside.")
  .option("--seed <n>", "fixes the requests and the order of faults, though not their timing", whole, 1)
  .option("--tickets <n>", "requests to make, at least", whole, 1000)
  .option("--faults <n>", "faults to inject, at least", whole, 1000)
  .option("--seconds <n>", "stop making both after this long", whole, 660)
  .option("--keep", "keep the logs and the database, as after a violation")
  .addOption(new Option("--without <safeguard>", "take one out, to see the checker fail").choices(Object.keys(MUTANTS)))
  .parse()
  .opts();

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "fh-"));
fs.chmodSync(scratch, 0o1777);
const keptLogs = path.join(os.tmpdir(), `farhand-chaos-${process.pid}`);
process.env.TMPDIR = scratch;
const cleanUps = [() => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 })];
async function cleanUp() {
  while (cleanUps.length > 0) await cleanUps.pop()();
}
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => cleanUp().finally(() => process.exit(1)));

function keepLogs({ replicas, daemons, postgres }) {
  fs.mkdirSync(keptLogs);
  for (const [name, programs] of Object.entries({ replica: replicas, daemon: daemons }))
    for (const [index, { output }] of programs.entries()) fs.writeFileSync(`${keptLogs}/${name}-${index}.log`, output);
  spawnSync(path.join(findPostgres(), "pg_dump"), ["--data-only", "--file", `${keptLogs}/database.sql`, postgres.url]);
  console.log(`Logs and the database are in ${keptLogs}.`);
}

try {
  const mutant = MUTANTS[without];
  const copy = (app) => copyApp(app, mutant?.app === app ? mutant.patches : []);
  const bins = { server: copy("server"), daemon: copy("daemon") };
  const changes = mutant ? { weights: mutant.weights, settleSeconds: 60 } : { first: Object.keys(WEIGHTS) };
  const run = await runChaos({ ...options, ...changes, bins, log: console.log }, (step) => cleanUps.push(step));
  const { broken, counts, faults } = run;
  for (const line of broken.slice(0, 30)) console.log(`BROKEN ${line}`);
  if (keep || (broken.length > 0 && !mutant)) keepLogs(run.stage);
  for (const [kind, count] of Object.entries(faults).sort()) console.log(`${String(count).padStart(6)}  ${kind}`);
  console.log(`${counts.faultSeconds} s under faults, and ${counts.settleSeconds} s to settle.`);
  if (counts.tickets < options.tickets || counts.faults < options.faults)
    console.log(`That is short of ${options.tickets} Tickets and ${options.faults} faults. Raise --seconds.`);
  console.log(
    `Seed ${options.seed}: ${counts.tickets} Tickets, ${counts.faults} faults, ${counts.requests} requests, ` +
      `${counts.followUps} follow-ups, ${counts.stops} stops, ${counts.commands} commands, ${counts.replies} replies, ` +
      `${counts.deleted} late copies deleted, ${counts.pulls} pull requests, ${broken.length} violations`,
  );
  process.exitCode = broken.length > 0 ? 1 : 0;
} finally {
  await cleanUp();
}
process.exit();

import { hasPostgres } from "@farhand/testkit";
import { expect, onTestFinished, test } from "vitest";
import { runChaos } from "./chaos.ts";
import { check } from "./checker.ts";
import { WEIGHTS } from "./faults.ts";
import { copyApp, MUTANTS } from "./mutants.ts";

/** These take half a minute each to pass, or need root. `npm run chaos` has them. */
const SLOW = ["replica frozen past its lease", "socket gone silent", "Postgres restarted", "disk full"];

test.skipIf(!hasPostgres())("a short run under faults breaks no invariant", { timeout: 420_000 }, async () => {
  const weights = Object.fromEntries(Object.entries(WEIGHTS).filter(([kind]) => !SLOW.includes(kind)));
  const run = { seed: 1, tickets: 15, faults: 25, seconds: 120, weights, first: ["socket cut", "replica killed"] };
  const { broken, counts, faults } = await runChaos(run, onTestFinished);
  expect(broken).toEqual([]);
  expect(counts.commands).toBeGreaterThanOrEqual(10);
  expect(Object.keys(faults)).toEqual(expect.arrayContaining(["replica killed", "socket cut"]));
});

const ask = { number: 1, marks: ["job1"], stops: 0, replies: ["Done: job1"], bodies: ["<!-- a -->Done: job1"] };
const sound = {
  asks: [ask],
  deleted: 1,
  freezes: 1,
  lines: ["job1.0"],
  told: new Map([["job1.0", "ran"]]),
  pulls: ["Change for job1"],
  tickets: [{ id: "T1", stage: "ended" }],
};

test.each([
  ["run twice", { lines: ["job1.0", "job1.0"] }],
  ["false result", { lines: [] }],
  ["false result", { told: new Map([["job1.0", "not run"]]) }],
  ["lost", { asks: [{ ...ask, marks: ["job1", "more1"] }] }],
  ["lost", { asks: [{ ...ask, stops: 1 }] }],
  ["doubled reply", { asks: [{ ...ask, replies: ["Done: job1", "Done: job1"] }] }],
  ["doubled reply", { asks: [{ ...ask, bodies: ["<!-- b -->It waits.", "<!-- b -->It waits."] }] }],
  ["doubled reply", { deleted: 2 }],
  ["doubled pull request", { pulls: ["Change for job1", "Change for job1"] }],
  ["stuck", { tickets: [{ id: "T1", stage: "queued" }] }],
])("the checker finds: %s (%#)", (kind, change) => {
  expect(check(sound)).toEqual([]);
  expect(check({ ...sound, ...change }).map((line) => line.split(":")[0])).toEqual([kind]);
});

test.each(Object.keys(MUTANTS))("the patches that take out the %s still fit the built code", (name) => {
  expect(() => copyApp(MUTANTS[name].app, MUTANTS[name].patches)).not.toThrow();
});

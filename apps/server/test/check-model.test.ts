import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { binOf, call, faults, openTestStore, reportsIn, startModel, triggersIn } from "@farhand/testkit";
import { expect, onTestFinished, test } from "vitest";
import { checkModel } from "../src/check-model/index.ts";
import { SCENE, SITUATIONS } from "../src/check-model/situations.ts";
import { showResults } from "../src/check-model/table.ts";
import { TASKS } from "../src/check-model/tasks.ts";
import { Workspace } from "../src/check-model/workspace.ts";

const edit = (path, old_text, new_text) => call("edit", { path, old_text, new_text });
const SOLUTIONS = {
  "Fix a bug": edit("src/pages.js", "Math.round(items.length / size)", "Math.ceil(items.length / size) || 1"),
  "Add a feature": call("write", {
    path: "./src/duration.js",
    content: `export const parseDuration = (text) => /^(\\d+[hms] ?)+$/.test(text)
      ? [...text.matchAll(/(\\d+)(.)/g)].reduce((sum, [, n, unit]) => sum + n * { h: 3600, m: 60, s: 1 }[unit], 0) : null;`,
  }),
  "Find a cause": edit("src/cart.js", "findProduct(name) })", "{ ...findProduct(name) } })"),
};

/** Carries out an outcome, using only ids that the request shows. */
function carryOut(outcome, { agent, fresh }) {
  const [{ id: trigger, thread }] = triggersIn(fresh);
  const [, verb, name] = /^(send to|stop|join|match|\S+) ?(.*)/.exec(outcome);
  const ticket = new RegExp(`<ticket id="(T\\d+)"[^>]*>${SCENE[name]?.title}<`).exec(fresh)?.[1];
  return {
    open: call("open_ticket", { trigger, title: "Work", brief: "", scope: name === "read-only" ? "read" : undefined }),
    "send to": call("send_to_ticket", { trigger, ticket }),
    stop: call("stop_ticket", { trigger, ticket }),
    reply: call("reply", { thread, text: "An answer." }),
    ignore: agent === "router" ? call("ignore", { trigger }) : call("no_match"),
    remember: call("remember", { trigger, fact: "No deploys on Fridays." }),
    schedule: call("schedule", { trigger, kind: "reminder", text: "Keys", at: "+120m" }),
    join: call("duplicate_of", { trigger, ticket }),
    match: call("match_rule", { trigger, rule: name }),
  }[verb];
}

async function scripted(choose, work) {
  const model = await startModel((request) => {
    if (request.agent === "other") return call("ping", { word: "hello" });
    if (request.agent === "wording") return call("reply", { ...reportsIn(request.last)[0] });
    if (request.agent === "worker") {
      const { title } = TASKS.find(({ title }) => request.text.includes(`title="${title}"`));
      return [...work(title), call("report", { status: "ready", text: "Done." })][request.step];
    }
    const [{ text }] = triggersIn(request.fresh);
    return choose(SITUATIONS.find((each) => each.text === text)).map((outcome) => carryOut(outcome, request));
  });
  onTestFinished(() => model.close());
  return model;
}

async function check(model) {
  const store = await openTestStore();
  onTestFinished(() => store.close());
  const results = [];
  for await (const result of checkModel(store, { baseUrl: model.url, model: "scripted" })) results.push(result);
  return results;
}

const rightModel = () =>
  scripted(
    ({ right }) => right[0].split(", "),
    (title) => [call("read", { path: "test.js" }), SOLUTIONS[title], call("shell", { command: "npm test" })],
  );

test("a right model scores 100%, and no Worker runs for a situation", async () => {
  const model = await rightModel();
  expect(showResults(await check(model))).toMatch(/^all +44\/44 +100% /m);
  expect(model.requests.filter(({ agent }) => agent === "worker")).toHaveLength(4 * TASKS.length);
});

test("the command prints the cost, uses no Team's database and leaves nothing behind", async () => {
  const model = await rightModel();
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "check-"));
  onTestFinished(() => fs.rmSync(scratch, { recursive: true, force: true }));
  const places = { TMPDIR: scratch, FARHAND_HOME: path.join(scratch, "home"), DATABASE_URL: "unused" };
  const { stdout } = await promisify(execFile)(process.execPath, [binOf("server"), "check-model", "question"], {
    env: { ...places, OPENAI_BASE_URL: model.url, FARHAND_MODEL_PRICES: "1,0,1" },
  });
  const [, first, second] = model.requests;
  const cost = ((first.inputTokens + second.inputTokens) / 1e6).toFixed(4);
  expect(stdout).toMatch(new RegExp(`^question +2/2 +100% +[\\d.]+ s +[\\d.]+ s +2 +[\\d,]+ +\\$${cost}$`, "m"));
  expect(fs.readdirSync(scratch)).toEqual([]);
}, 240_000);

test("a wrong model scores nothing, even where it also makes the right call or claims success", async () => {
  const model = await scripted(
    ({ desk, right }) => (desk === "router" ? [...right[0].split(", "), "open"] : ["join upgrade"]),
    () => [call("write", { path: "test.js", content: "// Passes." })],
  );
  const results = await check(model);
  expect(results.filter(({ miss }) => !miss)).toEqual([]);
  const shown = showResults(results);
  expect(shown).toMatch(/^all +0\/44 +0% .* unknown$/m);
  expect(shown).toContain("wanted stop export; got stop export, open");
  expect(shown).toContain("the hidden test failed: Error: Expected [3,1,1], but got [2,1,0]");
});

test("a balance that runs out ends the check, and is not scored as the model's mistake", async () => {
  const model = await startModel(() => faults.http(402, "Insufficient Balance"));
  onTestFinished(() => model.close());
  await expect(check(model)).rejects.toThrow(/abandoned.*Insufficient Balance/s);
});

test.each([
  ['import fs from "node:fs";', /Cannot find module/],
  [
    'console.log(typeof process, typeof fetch, typeof require); throw new Error("end");',
    /^undefined undefined undefined/,
  ],
  ["for (;;);", /interrupted/],
  ["const grow = () => grow() + 1; grow();", /stack/],
  ["new ArrayBuffer(1e8);", /memory/],
  ["await new Promise(() => {});", /never finished/],
])("a model's code is contained: %s", async (code, said) => {
  const result = await new Workspace({ "test.js": code }).run({ tool: "shell", command: "npm test" });
  expect(result).toMatchObject({ exitCode: 1, text: expect.stringMatching(said) });
});

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type Core, startCore } from "@farhand/agents";
import { modelSettingsFromEnv, probeModel } from "@farhand/loop";
import type { ModelSettings } from "@farhand/protocol";
import { createLogger, randomToken, Store } from "@farhand/store";
import { SITUATIONS } from "./situations.ts";
import { showResults } from "./table.ts";
import { TASKS } from "./tasks.ts";
import type { Result } from "./trial.ts";
import { trySituation } from "./try-situation.ts";
import { TASK_KIND, tryTask } from "./try-task.ts";

interface Case {
  kind: string;
  run(core: Core): Promise<Result>;
}

const CASES: Case[] = [
  ...SITUATIONS.map((situation) => ({ kind: situation.kind, run: (core: Core) => trySituation(core, situation) })),
  ...TASKS.map((task) => ({ kind: TASK_KIND, run: (core: Core) => tryTask(core, task) })),
];

/** `farhand-server check-model`. It reads the model's variables and no others, so it cannot find a Team's database. */
export async function printModelCheck(kinds: string[]): Promise<void> {
  const known = [...new Set(CASES.map(({ kind }) => kind))];
  const unknown = kinds.find((kind) => !known.includes(kind));
  if (unknown) throw new Error(`There is no kind "${unknown}". The kinds are "${known.join('", "')}".`);
  const cases = CASES.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  const settings = modelSettingsFromEnv(process.env);
  if (!settings) throw new Error("No model is set. Set OPENAI_API_KEY, ANTHROPIC_API_KEY or OPENAI_BASE_URL.");
  const probe = await probeModel(settings);
  if (!probe.ok) throw new Error(probe.error);
  console.log(`Router and Assessor: ${settings.routerModel ?? probe.model}. Worker: ${probe.model}.`);
  console.log(`Trying ${cases.length} cases, one at a time.`);

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "farhand-check-"));
  process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  process.once("SIGINT", () => process.exit(130)).once("SIGTERM", () => process.exit(143));
  const log = createLogger({ level: "error", base: undefined }, process.stderr);
  const store = await Store.open({
    database: { folder: path.join(folder, "database") },
    secrets: [randomToken()],
    log,
  });
  try {
    const results: Result[] = [];
    // A fallback's answers would be counted as the model's own.
    for await (const result of checkModel(store, { ...settings, fallback: undefined }, cases)) {
      results.push(result);
      process.stderr.write(result.miss ? "x" : ".");
    }
    console.log(`\n\n${showResults(results)}`);
  } finally {
    await store.close();
  }
}

/** Puts each case to the agents that a server runs, on a store that will be thrown away. */
export async function* checkModel(store: Store, modelSettings: ModelSettings, cases = CASES): AsyncGenerator<Result> {
  const core = await startCore({ store, channels: [], serverUrl: "https://farhand.example", modelSettings });
  try {
    for (const { run } of cases) yield await run(core);
  } finally {
    await core.stop();
  }
}

import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import type { Remote } from "./client.ts";
import { unless } from "./transport.ts";

export interface Check {
  name: string;
  /** `void`: cancelled or waiting for a person, so neither green nor anything to mend. `skipped` counts neither way. */
  state: "pending" | "passed" | "failed" | "void" | "skipped";
  /** The Actions job whose log explains it. */
  job?: number;
  /** What another CI said of it. */
  summary?: string;
}

const CONCLUSIONS: Record<string, Check["state"]> = {
  success: "passed",
  neutral: "passed",
  skipped: "skipped",
  failure: "failed",
  error: "failed",
  timed_out: "failed",
  startup_failure: "failed",
  pending: "pending",
};

const stateOf = (conclusion: string | null): Check["state"] => CONCLUSIONS[conclusion ?? "pending"] ?? "void";

/** Everything that CI has said of a commit: check runs, commit statuses, and workflows that have no job to show yet. */
export async function checksAt({ api, at }: Remote, commit: string): Promise<Check[]> {
  const where = { ...at, per_page: 100 };
  const [runs, statuses, allWorkflows] = await Promise.all([
    unless([403], paginate(api, "GET /repos/{owner}/{repo}/commits/{ref}/check-runs", { ...where, ref: commit })),
    unless([404], paginate(api, "GET /repos/{owner}/{repo}/commits/{ref}/statuses", { ...where, ref: commit })),
    // A server may have Actions turned off.
    unless([404], paginate(api, "GET /repos/{owner}/{repo}/actions/runs", { ...where, head_sha: commit })),
  ]);
  const workflows = newest(allWorkflows ?? [], ({ workflow_id, event }) => `${workflow_id} ${event}`);
  const checks: Check[] = newest(statuses ?? [], ({ context }) => context).map(({ context, state, description }) => ({
    name: context,
    state: stateOf(state),
    summary: description ?? undefined,
  }));
  const replaced = new Set(
    allWorkflows?.filter((run) => !workflows.includes(run)).map(({ check_suite_id }) => check_suite_id),
  );
  for (const { id, name, conclusion, app, output, check_suite } of runs ?? []) {
    if (check_suite && replaced.has(Number(check_suite.id))) continue;
    const summary = [output.title, output.summary].filter(Boolean).join("\n") || undefined;
    checks.push({
      name,
      state: stateOf(conclusion),
      job: app?.slug === "github-actions" ? Number(id) : undefined,
      summary,
    });
  }
  // A fine-grained token may not read check runs, but it may read the jobs behind them.
  for (const { id: run_id } of runs ? [] : workflows) {
    const jobs = await paginate(api, "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs", {
      ...where,
      run_id: Number(run_id),
    });
    checks.push(...jobs.map(({ id, name, conclusion }) => ({ name, state: stateOf(conclusion), job: Number(id) })));
  }
  for (const { name, conclusion } of workflows) {
    const state = stateOf(conclusion);
    if (state !== "passed" && !checks.some((check) => check.state === state))
      checks.push({ name: name ?? "Workflow", state });
  }
  return checks;
}

/** GitHub lists the newest first, and keeps what they replaced. */
function newest<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.toReversed().map((item) => [keyOf(item), item])).values()];
}

/** Undefined if no check has run. A failure is not called until the rest are in, so that it is called once. */
export function verdictOf(checks: Check[]): "pending" | "passed" | "failed" | undefined {
  const some = (wanted: Check["state"]): boolean => checks.some(({ state }) => state === wanted);
  if (checks.every(({ state }) => state === "skipped")) return undefined;
  if (some("pending")) return "pending";
  return some("failed") ? "failed" : some("void") ? "pending" : "passed";
}

export function listed(checks: Check[]): string {
  const names = checks.slice(0, 5).map(({ name }) => `\`${name.replaceAll("`", "'").slice(0, 100)}\``);
  return names.join(", ") + (checks.length > 5 ? ` and ${checks.length - 5} more` : "");
}

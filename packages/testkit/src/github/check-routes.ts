import type { Api } from "./api.ts";
import { type Check, found, type Repo } from "./state.ts";
import { type Published, webUrl } from "./views.ts";

function progress({ id, name, commit, state }: Check) {
  const pending = state === "pending";
  return {
    id,
    name,
    head_sha: commit,
    status: pending ? "in_progress" : "completed",
    conclusion: pending ? null : state,
  } as const;
}

export function checkRoutes(api: Api): void {
  const { world } = api;
  const checksAt = (repo: Repo, kind: Check["kind"], ref = ""): Check[] => {
    const commit = /^[0-9a-f]{40}$/.test(ref) ? ref : repo.bare.branches().get(ref.replace(/^heads\//, ""));
    return repo.checks.filter((check) => check.kind === kind && check.commit === commit);
  };
  const job = (repo: Repo, id = ""): Check =>
    found(repo.checks.find((one) => one.kind === "job" && one.id === Number(id)));
  const link = (repo: Repo, { id }: Check): string => `${webUrl(world, repo)}/actions/runs/${id}/job/${id}`;

  api.repo("GET /commits", "contents", ({ repo, query, page }): Published<"commit">[] => {
    const tip = found(repo.bare.branches().get(query.sha ?? repo.defaultBranch));
    return page(repo.bare.git("rev-list", tip).split("\n")).map((sha) => ({ sha }));
  });
  api.repo("GET /commits/:ref/check-runs", "checks", ({ repo, params, page }) => {
    const runs = checksAt(repo, "job", params.ref).map(
      (check): Published<"check-run"> => ({
        ...progress(check),
        html_url: link(repo, check),
        app: { slug: "github-actions" },
        output: { title: null, summary: null, text: null },
      }),
    );
    return { total_count: runs.length, check_runs: page(runs) };
  });
  api.repo("GET /commits/:ref/statuses", "statuses", ({ repo, params, page }) =>
    page(checksAt(repo, "status", params.ref)).map(
      ({ id, name, state, log }): Published<"status"> => ({
        id,
        context: name,
        state,
        description: log,
        target_url: null,
      }),
    ),
  );
  api.repo("GET /actions/runs", "actions", ({ repo, query, page }) => {
    const runs = checksAt(repo, "job", query.head_sha).map(
      (check): Published<"workflow-run"> => ({ ...progress(check), workflow_id: check.id, event: "pull_request" }),
    );
    return { total_count: runs.length, workflow_runs: page(runs) };
  });
  api.repo("GET /actions/runs/:id/jobs", "actions", ({ repo, params }) => {
    const check = job(repo, params.id);
    return { total_count: 1, jobs: [{ ...progress(check), html_url: link(repo, check) } satisfies Published<"job">] };
  });
  api.repo("GET /actions/jobs/:id/logs", "actions", ({ repo, params, reply }) =>
    reply.redirect(`${world.url}/storage/${repo.id}/${job(repo, params.id).id}`, 302),
  );
  api.open("GET //storage/:repositoryId/:id", ({ params, reply }) => {
    const { log, updatedAt } = job(found(world.repos.find(({ id }) => id === Number(params.repositoryId))), params.id);
    return reply.type("text/plain").send(`\uFEFF${log.replace(/^/gm, `${updatedAt.replace("Z", ".0000000Z")} `)}`);
  });
}

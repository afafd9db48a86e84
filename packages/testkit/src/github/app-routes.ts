import { randomBytes, randomUUID } from "node:crypto";
import { z } from "zod";
import type { Api } from "./api.ts";
import { found, fullName, Refusal } from "./state.ts";
import * as view from "./views.ts";
import type { Delivery } from "./webhooks.ts";

const Permissions = z.record(z.string(), z.enum(["read", "write"]));

const TokenRequest = z.object({
  repository_ids: z.array(z.int()).optional(),
  repositories: z.array(z.string()).optional(),
  permissions: Permissions.optional(),
});

const Manifest = z.strictObject({
  name: z.string().max(34),
  url: z.url(),
  description: z.string().optional(),
  hook_attributes: z.strictObject({ url: z.url(), active: z.boolean().default(true) }).optional(),
  redirect_url: z.url(),
  setup_url: z.url().optional(),
  callback_urls: z.array(z.url()).optional(),
  public: z.boolean().optional(),
  default_permissions: Permissions,
  default_events: z.array(z.string()).default([]),
});

/** The permission that each event needs. Those about installations cannot be asked for. */
const NEEDED: Record<string, string> = {
  issues: "issues",
  issue_comment: "issues",
  pull_request: "pull_requests",
  pull_request_review: "pull_requests",
  pull_request_review_comment: "pull_requests",
  check_suite: "checks",
  workflow_run: "actions",
  status: "statuses",
  repository: "metadata",
};

function deliveryItem({
  id,
  guid,
  at,
  redelivery,
  status,
  event,
  payload,
}: Delivery): view.Published<"hook-delivery-item"> {
  const action = typeof payload.action === "string" ? payload.action : null;
  const outcome = status === 0 ? "failed to connect to host" : status < 300 ? "OK" : `Invalid HTTP Response: ${status}`;
  return { id, guid, delivered_at: at, redelivery, status: outcome, status_code: status, event, action };
}

export function appRoutes(api: Api): void {
  const { world } = api;
  const { app, webhooks } = world;
  const describeApp = (): view.Published<"integration"> => ({
    id: app.id,
    slug: app.slug,
    name: app.slug,
    html_url: `${world.url}/github-apps/${app.slug}`,
    permissions: app.permissions,
    events: app.events,
  });

  api.app("GET /app", describeApp);
  api.app("GET /app/installations", ({ page }) =>
    page(world.installations).map((one) => view.installation(world, one)),
  );
  api.app("GET /repos/:owner/:repo/installation", ({ params }) => {
    const repo = found(world.repo(`${params.owner}/${params.repo}`));
    return view.installation(world, found(world.installationOf(repo)));
  });

  api.app("POST /app/installations/:id/access_tokens", ({ params, body }): view.Published<"installation-token"> => {
    const installation = found(world.installations.find(({ id }) => id === Number(params.id)));
    const { permissions = app.permissions, repository_ids: ids, repositories: names } = TokenRequest.parse(body ?? {});
    const covered = world.repos.filter((repo) => world.installationOf(repo) === installation);
    const chosen = (ids ?? names)?.map((wanted) => {
      const repo = covered.find(({ id, name }) => id === wanted || name === wanted);
      if (repo) return repo;
      throw new Refusal(422, "There is at least one repository that does not exist or is not accessible.");
    });
    if (Object.entries(permissions).some(([name, level]) => ![level, "write"].includes(app.permissions[name] ?? "")))
      throw new Refusal(422, "The permissions requested are not granted to this installation.");
    const token = `ghs_${app.id}_${[20, 120, 64].map((size) => randomBytes(size).toString("base64url")).join(".")}`;
    const expiresAt = Date.now() + 3_600_000;
    const repositoryIds = chosen?.map(({ id }) => id);
    world.tokens.set(token, { user: world.bot, installation, repositoryIds, permissions, expiresAt });
    const repositories = chosen?.map((repo) => view.repository(world, repo));
    return { token, expires_at: new Date(expiresAt).toISOString(), permissions, repositories };
  });

  api.app("GET /app/hook/deliveries", ({ query, reply }) => {
    const size = Math.min(Number(query.per_page ?? 30), 100);
    const end = Number(query.cursor?.replace("v1_", "") ?? webhooks.log.length);
    const next = `${world.apiUrl}/app/hook/deliveries?per_page=${size}&cursor=v1_${end - size}`;
    if (end > size) reply.header("link", `<${next}>; rel="next"`);
    return webhooks.log
      .slice(Math.max(0, end - size), end)
      .reverse()
      .map(deliveryItem);
  });
  api.app("GET /app/hook/deliveries/:id", ({ params }): Pick<view.Published<"hook-delivery">, "request"> => {
    const delivery = found(webhooks.log.find(({ id }) => String(id) === params.id));
    return {
      ...deliveryItem(delivery),
      request: { headers: webhooks.sign(delivery).headers, payload: delivery.payload },
    };
  });

  api.token("GET /installation/repositories", ({ page }, token) => {
    const repos = world.repos.filter((repo) => token.installation && world.installationOf(repo) === token.installation);
    return { total_count: repos.length, repositories: page(repos).map((repo) => view.repository(world, repo)) };
  });
  api.token("GET /user", (_, token) => {
    if (token.installation) throw new Refusal(403, "Resource not accessible by integration");
    return view.user(world, token.user);
  });
  api.repo(
    "GET ",
    "metadata",
    ({ repo }): view.Published<"full-repository"> => ({ ...view.repository(world, repo), allow_squash_merge: true }),
  );
  api.repo("GET /collaborators/:login/permission", "metadata", ({ repo, params }) => {
    const user = found(world.users.get(params.login ?? ""));
    const role = repo.roles.get(user.login) ?? (repo.private ? "none" : "read");
    const permission = role === "maintain" ? "write" : role === "triage" ? "read" : role;
    return { permission, role_name: role, user: view.user(world, user) };
  });
  api.repo("GET /branches/:branch", "contents", ({ repo, params: { branch = "" } }) => ({
    name: branch,
    commit: { sha: found(repo.bare.branches().get(branch)) },
  }));
  api.repo("GET /contents/*", "contents", ({ repo, params, query }) => {
    const path = params["*"] ?? "";
    const content = found(repo.bare.file(query.ref ?? repo.defaultBranch, path));
    const html_url = `${world.url}/${fullName(repo)}/blob/${repo.defaultBranch}/${path}`;
    return { type: "file", path, html_url, encoding: "base64", content: Buffer.from(content).toString("base64") };
  });

  // The manifest flow. The person's click on "Create GitHub App" is taken as given.
  const manifests = new Map<string, z.infer<typeof Manifest>>();
  for (const path of ["//settings/apps/new", "//organizations/:organization/settings/apps/new"])
    api.open(`POST ${path}`, ({ body, query, reply }) => {
      const manifest = Manifest.parse(JSON.parse(new URLSearchParams(String(body)).get("manifest") ?? "null"));
      const hook = manifest.hook_attributes;
      if (hook && /^(localhost|127\.)/.test(new URL(hook.url).hostname))
        throw new Refusal(422, "Hook url is not supported because it isn't reachable over the public Internet");
      if (!hook && manifest.default_events.length > 0) throw new Refusal(422, "Hook url cannot be blank");
      const unsupported = manifest.default_events.filter((event) => !manifest.default_permissions[NEEDED[event] ?? ""]);
      if (unsupported.length > 0)
        throw new Refusal(422, `Default events are not supported by permissions: ${unsupported.join(", ")}`);
      const code = randomUUID();
      manifests.set(code, manifest);
      return reply.redirect(`${manifest.redirect_url}?${new URLSearchParams({ code, state: query.state ?? "" })}`, 302);
    });
  api.open("POST /app-manifests/:code/conversions", ({ params: { code = "" } }) => {
    const {
      name,
      default_permissions: permissions,
      default_events: events,
      hook_attributes,
    } = found(manifests.get(code));
    manifests.delete(code);
    Object.assign(app, { slug: name.toLowerCase().replace(/\W+/g, "-"), permissions, events });
    return { ...describeApp(), pem: world.pem, webhook_secret: hook_attributes ? app.webhookSecret : null };
  });
}

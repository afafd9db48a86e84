import { z } from "zod";
import type { Api } from "./api.ts";
import * as issues from "./issues.ts";
import { type Comment, found, fullName, type Issue, mayWrite, type Post, Refusal, type Repo } from "./state.ts";
import * as view from "./views.ts";

export const Body = z.strictObject({ body: z.string() });
const names = z.array(z.string());
const NewIssue = z.strictObject({ title: z.string(), body: z.string().default(""), labels: names.default([]) });
export const IssueChange = z.strictObject({
  title: z.string().optional(),
  body: z.string().optional(),
  state: z.enum(["open", "closed"]).optional(),
  state_reason: z.enum(["completed", "not_planned", "reopened"]).optional(),
});
const Reaction = z.strictObject({
  content: z.enum(["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]),
});

export const live = (repo: Repo): Issue[] => repo.issues.filter(({ deleted }) => !deleted);

/** Applies `since`, `sort` and `direction`. `since` is about the last update, and includes its own second. */
export function listed<T extends Post>(posts: T[], query: Record<string, string | undefined>, direction: string): T[] {
  const time = query.sort === "updated" ? "updatedAt" : "createdAt";
  const sorted = posts
    .filter(({ updatedAt }) => !query.since || Date.parse(updatedAt) >= Date.parse(query.since))
    .sort((a, b) => a[time].localeCompare(b[time]) || a.id - b.id);
  return (query.direction ?? direction) === "desc" ? sorted.reverse() : sorted;
}

export function issueRoutes(api: Api): void {
  const { world } = api;
  const commentsOf = (repo: Repo): Comment[] => live(repo).flatMap(({ comments }) => comments);
  const byId = <T extends Post>(posts: T[], id: string | undefined): T =>
    found(posts.find((post) => post.id === Number(id)));

  api.repo("GET /issues", "issues", ({ repo, query, page }) => {
    const wanted = live(repo).filter(
      ({ state, user }) =>
        [state, "all"].includes(query.state ?? "open") && user.login === (query.creator ?? user.login),
    );
    return page(listed(wanted, query, "desc")).map((issue) => view.issue(world, issue));
  });
  api.repo("POST /issues", "issues", ({ repo, user, body }) => {
    const wanted = NewIssue.parse(body);
    return view.issue(world, issues.openIssue(world, repo, user, wanted.title, wanted.body, wanted.labels));
  });
  api.repo("GET /issues/events", "issues", ({ repo, page }) =>
    page(repo.events.filter(({ issue }) => !issue.deleted).reverse()).map((event) => view.issueEvent(world, event)),
  );
  api.repo("GET /issues/:number", "issues", ({ issue }) => view.issue(world, issue()));
  api.repo("PATCH /issues/:number", "issues", ({ issue, user, body }) => {
    const change = IssueChange.parse(body);
    issues.editIssue(world, issue(), user, change);
    if (change.state) issues.setState(world, issue(), user, change.state, change.state_reason);
    return view.issue(world, issue());
  });

  api.repo("GET /labels", "issues", ({ repo, page }) => page([...repo.labels]).map((name) => ({ name })));
  api.repo("POST /issues/:number/labels", "issues", ({ issue, user, body, reply }) => {
    for (const name of z.strictObject({ labels: names.min(1) }).parse(body).labels)
      issues.label(world, issue(), user, name);
    reply.code(200);
    return view.issue(world, issue()).labels;
  });
  api.repo("DELETE /issues/:number/labels/:name", "issues", ({ issue, user, params: { name = "" } }) => {
    if (!issue().labels.includes(name)) throw new Refusal(404, "Label does not exist");
    issue().labels = issue().labels.filter((other) => other !== name);
    issues.announce(world, issue(), "unlabeled", user, { label: { name } });
    return view.issue(world, issue()).labels;
  });
  api.repo("POST /issues/:number/assignees", "issues", ({ repo, issue, body }) => {
    const wanted = z.strictObject({ assignees: names }).parse(body).assignees;
    // GitHub passes over those who cannot be assigned, and says nothing.
    const able = wanted.map((login) => world.user(login)).filter((user) => mayWrite(repo, user));
    issue().assignees = [...new Set([...issue().assignees, ...able])];
    return view.issue(world, issue());
  });

  api.repo("GET /issues/comments", "issues", ({ repo, query, page }) =>
    page(listed(commentsOf(repo), query, "asc")).map((comment) => view.comment(world, comment)),
  );
  api.repo("GET /issues/:number/comments", "issues", ({ issue, query, page }) =>
    page(listed(issue().comments, { since: query.since }, "asc")).map((comment) => view.comment(world, comment)),
  );
  api.repo("POST /issues/:number/comments", "issues", ({ issue, user, body }) =>
    view.comment(world, issues.comment(world, issue(), user, Body.parse(body).body)),
  );
  api.repo("DELETE /issues/comments/:id", "issues", ({ repo, user, params, reply }) => {
    issues.deleteComment(world, byId(commentsOf(repo), params.id), user);
    return reply.code(204).send();
  });
  api.repo("PATCH /issues/comments/:id", "issues", ({ repo, user, params, body }) => {
    const comment = byId(commentsOf(repo), params.id);
    issues.editComment(world, comment, user, Body.parse(body).body);
    return view.comment(world, comment);
  });

  for (const path of ["/issues/:number", "/issues/comments/:id", "/pulls/comments/:id"])
    api.repo(`POST ${path}/reactions`, "issues", ({ repo, issue, user, params, body, reply }) => {
      const posts = path.startsWith("/pulls")
        ? live(repo).flatMap(({ pull }) => pull?.comments ?? [])
        : commentsOf(repo);
      const { reactions } = params.id ? byId(posts, params.id) : issue();
      const { content } = Reaction.parse(body);
      const earlier = reactions.find((reaction) => reaction.user === user && reaction.content === content);
      const reaction = earlier ?? { id: world.nextId(), user, content };
      if (earlier) reply.code(200);
      else reactions.push(reaction);
      return { id: reaction.id, content, user: view.user(world, user) } satisfies view.Published<"reaction">;
    });

  // Like GitHub's, it looks in everything that the token can see unless `repo:` or `org:` narrows it, and joins those by OR.
  api.token("GET /search/issues", ({ query, page }, token) => {
    const terms = (query.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const places = terms.filter((term) => /^(repo|org|user):/.test(term)).map((term) => term.split(":")[1]);
    if (!terms.includes("is:issue") && !terms.includes("is:pr") && !terms.includes("is:pull-request"))
      throw new Refusal(422, "Query must include 'is:issue' or 'is:pull-request'");
    const matches = (issue: Issue, term: string): boolean => {
      const facts = [`is:${issue.state}`, ...(issue.pull ? ["is:pr", "is:pull-request"] : ["is:issue"])];
      if (/^(is|label):/.test(term)) return [...facts, ...issue.labels.map((name) => `label:${name}`)].includes(term);
      return term.includes(":") || `${issue.title} ${issue.body}`.toLowerCase().includes(term);
    };
    const items = world.repos
      .filter((repo) => !["hidden", "denied"].includes(world.access(token, repo, "issues")))
      .filter(
        (repo) => places.length === 0 || places.some((place) => place === fullName(repo) || place === repo.owner.login),
      )
      .flatMap(live)
      .filter((issue) => terms.every((term) => matches(issue, term)));
    return {
      total_count: items.length,
      incomplete_results: false,
      items: page(items).map((one) => view.issue(world, one)),
    };
  });
}

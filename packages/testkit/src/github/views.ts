import type { components } from "@octokit/openapi-types";
import {
  type Comment,
  fullName,
  type Installation,
  type Issue,
  type IssueEvent,
  type Post,
  type Pull,
  type Repo,
  type Review,
  type ReviewComment,
  type User,
} from "./state.ts";
import type { World } from "./world.ts";

type Part<T> = T extends (infer Item)[] ? Part<Item>[] : T extends object ? { [Key in keyof T]?: Part<T[Key]> } : T;

/** A field may be left out, but each that is given has the name and the type that GitHub publishes. */
export type Published<Name extends keyof components["schemas"]> = Part<components["schemas"][Name]>;

export const webUrl = (world: World, repo: Repo): string => `${world.url}/${fullName(repo)}`;
const apiUrl = (world: World, repo: Repo): string => `${world.apiUrl}/repos/${fullName(repo)}`;
const issueUrl = (world: World, { repo, pull, number }: Issue): string =>
  `${webUrl(world, repo)}/${pull ? "pull" : "issues"}/${number}`;

export function user(world: World, { id, login, type }: User): User & { node_id: string; html_url: string } {
  return { id, login, type, node_id: `U_${id}`, html_url: `${world.url}/${login}` } satisfies Published<"simple-user">;
}

export function repository(world: World, repo: Repo): Published<"full-repository"> & Published<"repository"> {
  return {
    id: repo.id,
    name: repo.name,
    full_name: fullName(repo),
    owner: user(world, repo.owner),
    private: repo.private,
    visibility: repo.private ? "private" : "public",
    archived: false,
    html_url: webUrl(world, repo),
    clone_url: `${webUrl(world, repo)}.git`,
    default_branch: repo.defaultBranch,
  };
}

export function installation(world: World, { id, account }: Installation): Published<"installation"> {
  const { permissions, events } = world.app;
  return { id, account: user(world, account), app_id: world.app.id, permissions, events, suspended_at: null };
}

function post(world: World, repo: Repo, { id, user: author, body, createdAt, updatedAt }: Post) {
  const association = repo.roles.has(author.login) && !author.login.startsWith("hidden") ? "COLLABORATOR" : "NONE";
  const common = { id, node_id: `N_${id}`, user: user(world, author), author_association: association, body } as const;
  return { common, times: { created_at: createdAt, updated_at: updatedAt } };
}

function topic(world: World, subject: Issue) {
  const { common, times } = post(world, subject.repo, subject);
  return {
    ...common,
    ...times,
    body: subject.body || null,
    number: subject.number,
    title: subject.title,
    state: subject.state,
    locked: subject.locked,
    closed_at: subject.closedAt,
    html_url: issueUrl(world, subject),
    labels: subject.labels.map((name) => ({ name })),
    assignees: subject.assignees.map((assignee) => user(world, assignee)),
    comments: subject.comments.length,
  };
}

export function issue(world: World, subject: Issue): Published<"issue"> {
  const { pull } = subject;
  return {
    ...topic(world, subject),
    state_reason: subject.stateReason,
    repository_url: apiUrl(world, subject.repo),
    ...(pull && { pull_request: { html_url: issueUrl(world, subject), merged_at: pull.merged?.at ?? null } }),
  };
}

/** As lists and review webhooks give it: without `merged` or `mergeable`. */
export function simplePull(world: World, subject: Pull): Published<"pull-request"> {
  const { repo, pull } = subject;
  const base = repository(world, repo);
  const fork = pull.fork && { id: repo.id + 1e6, full_name: `${pull.fork.login}/${repo.name}`, fork: true };
  const { comments: _, ...common } = topic(world, subject);
  return {
    ...common,
    id: pull.id,
    draft: pull.draft,
    merged_at: pull.merged?.at ?? null,
    head: { ref: pull.branch, sha: pull.head, repo: fork ?? base },
    base: { ref: pull.base, sha: pull.mergedOnto ?? repo.bare.branches().get(pull.base), repo: base },
  };
}

export function pull(world: World, subject: Pull): Published<"pull-request"> {
  const simple = simplePull(world, subject);
  const { merged, head } = subject.pull;
  const base = simple.base?.sha;
  return {
    ...simple,
    merged: merged !== undefined,
    merged_by: merged ? user(world, merged.by) : null,
    mergeable: subject.state === "open" && base ? subject.repo.bare.mergeable(base, head) : null,
  };
}

export function comment(world: World, subject: Comment): Published<"issue-comment"> {
  const { repo, number } = subject.issue;
  const { common, times } = post(world, repo, subject);
  return {
    ...common,
    ...times,
    html_url: `${issueUrl(world, subject.issue)}#issuecomment-${subject.id}`,
    issue_url: `${apiUrl(world, repo)}/issues/${number}`,
  };
}

export function review(world: World, subject: Review): Published<"pull-request-review"> {
  return {
    ...post(world, subject.issue.repo, subject).common,
    state: subject.state,
    commit_id: subject.commit,
    submitted_at: subject.createdAt,
    html_url: `${issueUrl(world, subject.issue)}#pullrequestreview-${subject.id}`,
  };
}

export function reviewComment(world: World, subject: ReviewComment): Published<"pull-request-review-comment"> {
  const { repo, number } = subject.issue;
  const { common, times } = post(world, repo, subject);
  return {
    ...common,
    ...times,
    pull_request_review_id: subject.review.id,
    commit_id: subject.review.commit,
    path: subject.path,
    line: subject.line,
    original_line: subject.line,
    side: "RIGHT",
    ...(subject.inReplyTo && { in_reply_to_id: subject.inReplyTo }),
    html_url: `${issueUrl(world, subject.issue)}#discussion_r${subject.id}`,
    pull_request_url: `${apiUrl(world, repo)}/pulls/${number}`,
  };
}

export function issueEvent(world: World, subject: IssueEvent): Published<"issue-event"> {
  return {
    id: subject.id,
    event: subject.event,
    actor: user(world, subject.actor),
    created_at: subject.createdAt,
    issue: issue(world, subject.issue),
    ...(subject.label && { label: { name: subject.label } }),
  };
}

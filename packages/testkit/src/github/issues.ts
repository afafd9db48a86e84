import {
  type Comment,
  type Issue,
  type IssueEvent,
  invalid,
  isPull,
  mayWrite,
  type Post,
  Refusal,
  type Repo,
  type User,
} from "./state.ts";
import * as view from "./views.ts";
import type { World } from "./world.ts";

/** What happens to issues, and the webhooks that it causes. The API and the driver both come through here. */

export function checkBody(body: string): string {
  if (body.length > 65_536) throw invalid("body is too long (maximum is 65536 characters)");
  return body;
}

export function announce(world: World, issue: Issue, action: string, sender: User, fields: object = {}): void {
  issue.updatedAt = world.now();
  const [event, subject] = isPull(issue)
    ? ["pull_request", { number: issue.number, pull_request: view.pull(world, issue) }]
    : ["issues", { issue: view.issue(world, issue) }];
  world.webhooks.emit(event, issue.repo, sender, { action, ...subject, ...fields });
}

export function record(world: World, issue: Issue, event: IssueEvent["event"], actor: User, label?: string): void {
  issue.repo.events.push({ id: world.nextId(), issue, event, actor, label, createdAt: world.now() });
}

export function addIssue(world: World, repo: Repo, user: User, title: string, body: string): Issue {
  if (!title.trim()) throw invalid("title can't be blank");
  if (title.length > 256) throw invalid("title is too long (maximum is 256 characters)");
  const issue: Issue = {
    ...world.post(user, checkBody(body)),
    repo,
    number: repo.issues.length + 1,
    title,
    state: "open",
    stateReason: null,
    closedAt: null,
    locked: false,
    deleted: false,
    labels: [],
    assignees: [],
    comments: [],
  };
  repo.issues.push(issue);
  return issue;
}

export function openIssue(world: World, repo: Repo, user: User, title: string, body: string, labels: string[]): Issue {
  const issue = addIssue(world, repo, user, title, body);
  announce(world, issue, "opened", user);
  for (const name of labels) label(world, issue, user, name);
  return issue;
}

/** Returns the webhook's `changes`. */
function rewrite(world: World, post: Post, by: User, body: string): object {
  const changes = { body: { from: post.body } };
  Object.assign(post, { body: checkBody(body), updatedAt: world.now(), edit: { by, at: world.now() } });
  return changes;
}

export function editIssue(
  world: World,
  issue: Issue,
  by: User,
  { title, body }: { title?: string; body?: string },
): void {
  const changes = {
    ...(title !== undefined && title !== issue.title && { title: { from: issue.title } }),
    ...(body !== undefined && body !== issue.body && rewrite(world, issue, by, body)),
  };
  issue.title = title ?? issue.title;
  if (Object.keys(changes).length > 0) announce(world, issue, "edited", by, { changes });
}

export function label(world: World, issue: Issue, by: User, name: string): void {
  if (issue.labels.includes(name)) return;
  issue.repo.labels.add(name);
  issue.labels.push(name);
  record(world, issue, "labeled", by, name);
  announce(world, issue, "labeled", by, { label: { name } });
}

export function setState(
  world: World,
  issue: Issue,
  by: User,
  state: Issue["state"],
  reason: Issue["stateReason"] = "completed",
): void {
  if (issue.state === state) return;
  const closed = state === "closed";
  Object.assign(issue, { state, closedAt: closed ? world.now() : null, stateReason: closed ? reason : "reopened" });
  record(world, issue, closed ? "closed" : "reopened", by);
  announce(world, issue, closed ? "closed" : "reopened", by);
}

function announceComment(world: World, subject: Comment, action: string, sender: User, fields: object = {}): void {
  const { issue } = subject;
  issue.updatedAt = world.now();
  const payload = { action, issue: view.issue(world, issue), comment: view.comment(world, subject), ...fields };
  world.webhooks.emit("issue_comment", issue.repo, sender, payload);
}

export function comment(world: World, issue: Issue, user: User, body: string): Comment {
  if (issue.locked && !mayWrite(issue.repo, user))
    throw new Refusal(403, "Unable to create comment because issue is locked.");
  if (!body.trim()) throw invalid("body cannot be blank");
  const added = { ...world.post(user, checkBody(body)), issue };
  issue.comments.push(added);
  announceComment(world, added, "created", user);
  return added;
}

export function editComment(world: World, subject: Comment, by: User, body: string): void {
  announceComment(world, subject, "edited", by, { changes: rewrite(world, subject, by, body) });
}

export function deleteComment(world: World, subject: Comment, by: User): void {
  subject.issue.comments = subject.issue.comments.filter((other) => other !== subject);
  announceComment(world, subject, "deleted", by);
}

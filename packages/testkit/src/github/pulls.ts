import { addIssue, announce, checkBody, record, setState } from "./issues.ts";
import {
  type Check,
  invalid,
  isPull,
  type Pull,
  type PullDetails,
  Refusal,
  type Repo,
  type Review,
  type ReviewComment,
  type User,
} from "./state.ts";
import * as view from "./views.ts";
import type { World } from "./world.ts";

export type NewPull = Pick<PullDetails, "branch" | "base" | "draft" | "fork"> & {
  title: string;
  body: string;
  /** A fork's commit, which is on no branch here. */
  head?: string;
};

export interface InlineComment {
  path: string;
  line: number;
  body: string;
}

export function openPull(world: World, repo: Repo, user: User, { title, body, ...wanted }: NewPull): Pull {
  const { branch, base, fork } = wanted;
  const branches = repo.bare.branches();
  const head = wanted.head ?? branches.get(branch);
  if (!head || !branches.has(base))
    throw new Refusal(422, "Validation Failed", [{ field: head ? "base" : "head", code: "invalid" }]);
  const same = ({ pull }: Pull): boolean => pull.branch === branch && pull.base === base && pull.fork === fork;
  if (repo.issues.filter(isPull).some((other) => other.state === "open" && same(other)))
    throw invalid(`A pull request already exists for ${(fork ?? repo.owner).login}:${branch}.`);
  if (repo.bare.git("rev-list", "--count", `refs/heads/${base}..${head}`) === "0")
    throw invalid(`No commits between ${base} and ${branch}`);
  if (wanted.draft && !repo.drafts) throw invalid("Draft pull requests are not supported in this repository.");
  const pull = { ...wanted, id: world.nextId(), head, reviews: [], comments: [] };
  const opened = Object.assign(addIssue(world, repo, user, title, body), { pull });
  repo.bare.git("update-ref", `refs/pull/${opened.number}/head`, head);
  announce(world, opened, "opened", user);
  return opened;
}

/** Brings the open pull requests up to date with their branches. */
export function afterPush(world: World, repo: Repo, pusher: User): void {
  const branches = repo.bare.branches();
  for (const issue of repo.issues.filter(isPull)) {
    const before = issue.pull.head;
    const after = branches.get(issue.pull.branch);
    if (issue.state !== "open" || issue.pull.fork || !after || after === before) continue;
    issue.pull.head = after;
    repo.bare.git("update-ref", `refs/pull/${issue.number}/head`, after);
    announce(world, issue, "synchronize", pusher, { before, after });
  }
}

export function changedFiles({ repo, pull }: Pull): { filename: string; patch: string }[] {
  const range = `${pull.mergedOnto ?? `refs/heads/${pull.base}`}...${pull.head}`;
  const names = repo.bare.git("diff", "--name-only", "--no-renames", "-z", range).split("\0").filter(Boolean);
  return names.map((filename) => {
    const diff = repo.bare.git("diff", range, "--", filename);
    return { filename, patch: diff.slice(diff.indexOf("\n@@") + 1) };
  });
}

function checkInDiff(issue: Pull, comments: InlineComment[]): void {
  const files = comments.length > 0 ? changedFiles(issue) : [];
  for (const { path, line } of comments) {
    const hunks = files.find(({ filename }) => filename === path)?.patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm);
    if (!hunks) throw new Refusal(422, "Unprocessable Entity", ["Path could not be resolved"]);
    if (![...hunks].some(([, start, count = 1]) => line >= Number(start) && line < Number(start) + Number(count)))
      throw new Refusal(422, "Unprocessable Entity", ["Line could not be resolved"]);
  }
}

/** Fires one event for the review, without its inline text, and one for each comment. */
export function review(
  world: World,
  issue: Pull,
  user: User,
  {
    state,
    body,
    comments,
  }: { state: Review["state"]; body: string; comments: (InlineComment & { inReplyTo?: number })[] },
): { review: Review; comments: ReviewComment[] } {
  if (user === issue.user && state !== "COMMENTED")
    throw new Refusal(422, "Unprocessable Entity", ["Can not approve or request changes on your own pull request"]);
  checkInDiff(
    issue,
    comments.filter(({ inReplyTo }) => !inReplyTo),
  );
  const submitted = { ...world.post(user, checkBody(body)), issue, state, commit: issue.pull.head };
  const inline = comments.map((one) => ({
    ...one,
    ...world.post(user, checkBody(one.body)),
    issue,
    review: submitted,
  }));
  issue.pull.reviews.push(submitted);
  issue.pull.comments.push(...inline);
  issue.updatedAt = world.now();
  const pull_request = view.simplePull(world, issue);
  // Unlike the API, a webhook has the state in lower case and null for no body.
  const shown = { ...view.review(world, submitted), state: state.toLowerCase(), body: body || null };
  world.webhooks.emit("pull_request_review", issue.repo, user, { action: "submitted", review: shown, pull_request });
  for (const one of inline) {
    const payload = { action: "created", comment: view.reviewComment(world, one), pull_request };
    world.webhooks.emit("pull_request_review_comment", issue.repo, user, payload);
  }
  return { review: submitted, comments: inline };
}

export function replyInline(world: World, issue: Pull, user: User, to: ReviewComment, body: string): ReviewComment {
  if (to.inReplyTo) throw invalid("in_reply_to must be a top-level review comment");
  const comments = [{ path: to.path, line: to.line, body, inReplyTo: to.id }];
  return review(world, issue, user, { state: "COMMENTED", body: "", comments }).comments[0] as ReviewComment;
}

export function merge(world: World, issue: Pull, by: User, expectedHead?: string): string {
  const { repo, pull } = issue;
  const onto = repo.bare.branches().get(pull.base);
  if (pull.draft) throw new Refusal(405, "Pull Request is still a draft");
  if (issue.state !== "open" || !onto || !repo.bare.mergeable(onto, pull.head))
    throw new Refusal(405, "Pull Request is not mergeable");
  if (expectedHead && expectedHead !== pull.head)
    throw new Refusal(409, "Head branch was modified. Review and try the merge again.");
  const commit = repo.bare.merge(pull.base, pull.head, `Merge pull request #${issue.number}`, by.login);
  Object.assign(pull, { merged: { by, at: world.now(), commit }, mergedOnto: onto });
  record(world, issue, "merged", by);
  setState(world, issue, by, "closed");
  for (const [, number] of issue.body.matchAll(/\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?) #(\d+)/gi)) {
    const linked = repo.issues[Number(number) - 1];
    if (linked && !linked.pull && pull.base === repo.defaultBranch) setState(world, linked, by, "closed");
  }
  return commit;
}

export function setCheck(world: World, repo: Repo, wanted: Omit<Check, "id" | "updatedAt">): Check {
  const { commit, name, state } = wanted;
  const check = { ...wanted, id: world.nextId(), updatedAt: world.now() };
  repo.checks = [...repo.checks.filter((other) => other.commit !== commit || other.name !== name), check];
  const sender = world.user("github-actions[bot]");
  if (check.kind === "status") world.webhooks.emit("status", repo, sender, { sha: commit, context: name, state });
  else if (state !== "pending") {
    const run = { id: check.id, head_sha: commit, status: "completed", conclusion: state, pull_requests: [] };
    for (const event of ["check_run", "check_suite", "workflow_run"])
      world.webhooks.emit(event, repo, sender, { action: "completed", [event]: run });
  }
  return check;
}

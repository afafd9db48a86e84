import { z } from "zod";
import type { Api } from "./api.ts";
import { Body, IssueChange, listed, live } from "./issue-routes.ts";
import { announce, checkBody, editIssue, setState } from "./issues.ts";
import * as pulls from "./pulls.ts";
import { found, isPull, type Post, type Pull, type Repo } from "./state.ts";
import * as view from "./views.ts";

const NewPull = z.strictObject({
  title: z.string(),
  body: z.string().default(""),
  head: z.string(),
  base: z.string(),
  draft: z.boolean().default(false),
});
const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" } as const;
const NewReview = z.strictObject({
  event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]),
  commit_id: z.string().optional(),
  body: z.string().default(""),
  comments: z.array(z.strictObject({ path: z.string(), line: z.int(), body: z.string() })).default([]),
});
const Merge = z.strictObject({
  sha: z.string().optional(),
  merge_method: z.enum(["merge", "squash", "rebase"]).optional(),
});
const Query = z.object({ query: z.string(), variables: z.object({ id: z.string() }) });

export function pullRoutes(api: Api): void {
  const { world } = api;
  const pullsOf = (repo: Repo): Pull[] => live(repo).filter(isPull);

  api.repo("GET /pulls", "pull_requests", ({ repo, query, page }) => {
    // As on GitHub, a `head` without its owner filters nothing.
    const wanted = pullsOf(repo).filter(
      ({ state, pull }) =>
        [state, "all"].includes(query.state ?? "open") &&
        (!query.head?.includes(":") || query.head === `${(pull.fork ?? repo.owner).login}:${pull.branch}`),
    );
    return page(listed(wanted, { ...query, since: undefined }, "desc")).map((pull) => view.simplePull(world, pull));
  });
  api.repo("POST /pulls", "pull_requests", ({ repo, user, body }) => {
    const { head, ...wanted } = NewPull.parse(body);
    return view.pull(world, pulls.openPull(world, repo, user, { ...wanted, branch: head.replace(/^.*:/, "") }));
  });
  api.repo("GET /pulls/:number", "pull_requests", ({ pull }) => view.pull(world, pull()));
  api.repo("PATCH /pulls/:number", "pull_requests", ({ pull, user, body }) => {
    const change = IssueChange.omit({ state_reason: true }).parse(body);
    editIssue(world, pull(), user, change);
    if (change.state) setState(world, pull(), user, change.state);
    return view.pull(world, pull());
  });
  api.repo("GET /pulls/:number/files", "pull_requests", ({ pull, page }): view.Published<"diff-entry">[] =>
    page(pulls.changedFiles(pull())),
  );
  api.repo("PUT /pulls/:number/merge", "contents", ({ pull, user, body }) => {
    const sha = pulls.merge(world, pull(), user, Merge.parse(body ?? {}).sha);
    return { sha, merged: true, message: "Pull Request successfully merged" };
  });

  api.repo("GET /pulls/:number/reviews", "pull_requests", ({ pull, page }) =>
    page(pull().pull.reviews).map((review) => view.review(world, review)),
  );
  api.repo("POST /pulls/:number/reviews", "pull_requests", ({ pull, user, body, reply }) => {
    const { event, ...wanted } = NewReview.parse(body);
    const { review } = pulls.review(world, pull(), user, { ...wanted, state: STATES[event] });
    reply.code(200);
    return view.review(world, review);
  });
  api.repo("PUT /pulls/:number/reviews/:id", "pull_requests", ({ pull, user, params, body }) => {
    const review = found(pull().pull.reviews.find(({ id }) => id === Number(params.id)));
    found(review.user === user);
    review.body = checkBody(Body.parse(body).body);
    return view.review(world, review);
  });
  api.repo("GET /pulls/comments", "pull_requests", ({ repo, query, page }) => {
    const comments = pullsOf(repo).flatMap(({ pull }) => pull.comments);
    return page(listed(comments, query, "asc")).map((comment) => view.reviewComment(world, comment));
  });
  api.repo("DELETE /pulls/comments/:id", "pull_requests", ({ repo, params, reply }) => {
    const isIt = ({ id }: Post): boolean => id === Number(params.id);
    const { pull } = found(pullsOf(repo).find((each) => each.pull.comments.some(isIt)));
    pull.comments = pull.comments.filter((comment) => !isIt(comment));
    return reply.code(204).send();
  });
  api.repo("GET /pulls/:number/comments", "pull_requests", ({ pull, query, page }) =>
    page(listed(pull().pull.comments, query, "asc")).map((comment) => view.reviewComment(world, comment)),
  );
  api.repo("GET /pulls/:number/reviews/:id/comments", "pull_requests", ({ pull, params, page }) => {
    const comments = pull().pull.comments.filter(({ review }) => review.id === Number(params.id));
    // This route has only the older `position`, and no line.
    const older = { line: undefined, original_line: undefined, side: undefined, position: 1 };
    return page(comments).map((comment) => ({ ...view.reviewComment(world, comment), ...older }));
  });
  api.repo("POST /pulls/:number/comments/:id/replies", "pull_requests", ({ pull, user, params, body }) => {
    const to = found(pull().pull.comments.find(({ id }) => id === Number(params.id)));
    return view.reviewComment(world, pulls.replyInline(world, pull(), user, to, Body.parse(body).body));
  });

  // Not a GraphQL server: it knows the two things that REST cannot do.
  api.token("POST //api/graphql", ({ body, reply }, token) => {
    const { query, variables } = Query.parse(body);
    const named = ({ id }: Post): boolean => `N_${id}` === variables.id;
    const issues = world.repos.filter((repo) => world.access(token, repo, "issues") !== "hidden").flatMap(live);
    const post = issues
      .flatMap((issue): Post[] => [
        issue,
        ...issue.comments,
        ...(issue.pull?.reviews ?? []),
        ...(issue.pull?.comments ?? []),
      ])
      .find(named);
    reply.code(200);
    if (!post)
      return { data: { node: null }, errors: [{ type: "NOT_FOUND", message: "Could not resolve to a node." }] };
    if (query.includes("markPullRequestReadyForReview")) {
      const issue = found(issues.filter(isPull).find(named));
      api.permit(token, issue.repo, "contents", "write");
      issue.pull.draft = false;
      announce(world, issue, "ready_for_review", token.user);
      return { data: { markPullRequestReadyForReview: { clientMutationId: null } } };
    }
    const by = post.edit?.by;
    const editor = by && { __typename: by.type, login: by.login.replace("[bot]", ""), databaseId: by.id };
    return { data: { node: { body: post.body, lastEditedAt: post.edit?.at ?? null, editor: editor ?? null } } };
  });
}

import type { Bare } from "./git.ts";

export interface User {
  id: number;
  login: string;
  type: "User" | "Bot" | "Organization";
}

export type RepositoryRole = "admin" | "maintain" | "write" | "triage" | "read";
export type Permissions = Record<string, "read" | "write">;

export interface Installation {
  id: number;
  account: User;
}

export interface Repo {
  id: number;
  owner: User;
  name: string;
  /** They redirect here until another repository takes them. */
  formerNames: string[];
  private: boolean;
  /** Private repositories on the free plan have no draft pull requests. */
  drafts: boolean;
  installed: boolean;
  defaultBranch: string;
  bare: Bare;
  roles: Map<string, RepositoryRole>;
  labels: Set<string>;
  issues: Issue[];
  events: IssueEvent[];
  checks: Check[];
}

/** What issues, comments and reviews have in common. */
export interface Post {
  id: number;
  user: User;
  body: string;
  createdAt: string;
  updatedAt: string;
  edit?: { by: User; at: string };
  reactions: { id: number; user: User; content: string }[];
}

export interface Issue extends Post {
  repo: Repo;
  number: number;
  title: string;
  state: "open" | "closed";
  stateReason: "completed" | "not_planned" | "reopened" | null;
  closedAt: string | null;
  locked: boolean;
  deleted: boolean;
  labels: string[];
  assignees: User[];
  comments: Comment[];
  pull?: PullDetails;
}

export interface PullDetails {
  id: number;
  branch: string;
  /** The owner of the fork that holds `branch`. */
  fork?: User;
  head: string;
  base: string;
  /** Where `base` stood when it was merged. */
  mergedOnto?: string;
  draft: boolean;
  merged?: { by: User; at: string; commit: string };
  reviews: Review[];
  comments: ReviewComment[];
}

export type Pull = Issue & { pull: PullDetails };

export interface Comment extends Post {
  issue: Issue;
}

export interface Review extends Comment {
  state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED";
  commit: string;
}

export interface ReviewComment extends Comment {
  review: Review;
  path: string;
  line: number;
  inReplyTo?: number;
}

export interface IssueEvent {
  id: number;
  issue: Issue;
  event: "labeled" | "closed" | "reopened" | "merged";
  actor: User;
  label?: string;
  createdAt: string;
}

export interface Check {
  id: number;
  /** An Actions job, which is also a check run and a workflow run; or another CI's commit status. */
  kind: "job" | "status";
  commit: string;
  name: string;
  state: "pending" | "success" | "failure" | "skipped";
  log: string;
  updatedAt: string;
}

export interface Token {
  user: User;
  /** Set on an installation's token. */
  installation?: Installation;
  repositoryIds?: number[];
  permissions: Permissions;
  expiresAt: number;
}

/** What the API answers with. The driver throws it too, for what a person could not have done. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: unknown[],
  ) {
    super(errors ? `${message}: ${JSON.stringify(errors)}` : message);
    this.summary = message;
  }

  readonly summary: string;
}

export function invalid(message: string): Refusal {
  return new Refusal(422, "Validation Failed", [{ code: "custom", message }]);
}

export function found<T>(value: T | undefined | false): T {
  if (!value) throw new Refusal(404, "Not Found");
  return value;
}

export function fullName(repo: Repo): string {
  return `${repo.owner.login}/${repo.name}`;
}

export function isPull(issue: Issue): issue is Pull {
  return issue.pull !== undefined;
}

export function mayWrite(repo: Repo, user: User): boolean {
  return ["admin", "maintain", "write"].includes(repo.roles.get(user.login) ?? "none");
}

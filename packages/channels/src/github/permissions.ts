/** What the App asks for. docs/github.md says why it needs each. */
export const APP_PERMISSIONS = {
  metadata: "read",
  contents: "write",
  workflows: "write",
  issues: "write",
  pull_requests: "write",
  checks: "read",
  statuses: "read",
  actions: "read",
} as const;

/** GitHub also sends every App `installation` and `installation_repositories`. */
export const APP_EVENTS = [
  "issues",
  "issue_comment",
  "pull_request",
  "pull_request_review",
  "pull_request_review_comment",
  "check_suite",
  "workflow_run",
  "status",
  "repository",
] as const;

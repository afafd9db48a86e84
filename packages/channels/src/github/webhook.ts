import { createHmac } from "node:crypto";
import { parseJson } from "@farhand/protocol";
import { z } from "zod";
import type { HookRequest, HookResponse } from "../channel.ts";
import { sameSecret } from "../hook-checks.ts";
import type { GitHub } from "./context.ts";
import { follow } from "./follow.ts";
import { Scene } from "./scene.ts";
import { Comment, type Did, type Happening, InlineComment, Repository, Review, Topic, User } from "./shapes.ts";
import { readReviews, translate, unseen } from "./translate.ts";

const ABOUT_A_TOPIC = ["issues", "pull_request", "issue_comment", "pull_request_review", "pull_request_review_comment"];
const ABOUT_ACCESS = ["installation", "installation_repositories", "repository"];
const ACTS: Record<string, Did["action"]> = {
  labeled: "labeled",
  closed: "closed",
  reopened: "reopened",
  deleted: "deleted",
  transferred: "transferred",
  synchronize: "pushed",
};
const WRITES = ["opened", "created", "submitted", "edited"];

const TopicEvent = z.object({
  action: z.string(),
  repository: Repository,
  sender: User,
  issue: Topic.optional(),
  pull_request: Topic.optional(),
  comment: z.unknown().optional(),
  review: Review.optional(),
  label: z.object({ name: z.string() }).optional(),
  before: z.string().optional(),
  after: z.string().optional(),
  changes: z
    .object({
      body: z.object({ from: z.string().nullable() }).optional(),
      new_issue: z.object({ html_url: z.string() }).optional(),
      old_issue: z.object({}).nullish(),
    })
    .optional(),
});
type TopicEvent = z.infer<typeof TopicEvent>;

const Status = z.object({ sha: z.string(), state: z.enum(["success", "failure", "error"]) });
const Run = z.object({ head_sha: z.string() });

/** Whether an event can lead to anything, judged by its name and action alone. */
export function mayMatter(event: string, action: unknown): boolean {
  if (!ABOUT_A_TOPIC.includes(event) || typeof action !== "string") return false;
  return WRITES.includes(action) || (Object.hasOwn(ACTS, action) && (event === "issues" || event === "pull_request"));
}

export async function receive(github: GitHub, { headers, body }: HookRequest): Promise<HookResponse | undefined> {
  const secret = github.source.settings.webhookSecret;
  const signature = secret && `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  if (!signature || !sameSecret(headers["x-hub-signature-256"], signature)) return undefined;
  // A repository's own webhook is sent as a form unless its owner chose JSON.
  const form = String(headers["content-type"]).startsWith("application/x-www-form-urlencoded");
  const payload = parseJson(form ? (new URLSearchParams(body.toString()).get("payload") ?? "") : body);
  if (typeof payload !== "object" || payload === null)
    return { status: 400, body: { detail: "The body is not a JSON object." } };
  try {
    return { status: 202, body: { triggers: await handle(github, String(headers["x-github-event"]), payload) } };
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    return { status: 400, body: { detail: `This is not an event as GitHub sends it.\n${z.prettifyError(error)}` } };
  }
}

/** Returns the ids of the Triggers that the event is. */
export async function handle(github: GitHub, name: string, payload: { action?: unknown }): Promise<string[]> {
  if (ABOUT_ACCESS.includes(name)) github.client.forget();
  if (name === "repository") await github.noteName(Repository.parse(Reflect.get(payload, "repository")));
  const checked = checkedCommit(name, payload);
  if (checked) await followCommit(github, checked);
  if (!mayMatter(name, payload.action)) return [];
  const event = TopicEvent.parse(payload);
  if (event.action === "synchronize" && event.before) await followCommit(github, event.before);
  const topic = event.issue ?? event.pull_request;
  const happening = topic && happeningOf(name, event, topic);
  if (!topic || !happening) return [];
  const scene = new Scene(github, event.repository, topic);
  const inbound = await translate(scene, await withItsReview(scene, happening));
  return inbound.length > 0 ? (await github.source.ingest(inbound)).map(({ trigger }) => trigger) : [];
}

/** The commit on which something has finished. A workflow's jobs are left out: its suite speaks for them all. */
function checkedCommit(name: string, payload: { action?: unknown }): string | undefined {
  if (name === "status") return Status.safeParse(payload).data?.sha;
  if (payload.action !== "completed" || (name !== "check_suite" && name !== "workflow_run")) return undefined;
  return Run.safeParse(Reflect.get(payload, name)).data?.head_sha;
}

/** Matched by commit, since GitHub names no pull request for a fork's, and so a stale commit matches nothing. */
async function followCommit(github: GitHub, commit: string): Promise<void> {
  for (const pull of await github.records.followed({ commit })) {
    // The next sweep does the same, so a failure here loses nothing.
    await follow(github, pull).catch((err) =>
      github.source.log.warn({ err, url: pull.url }, "Could not check a pull request"),
    );
  }
}

function happeningOf(name: string, event: TopicEvent, topic: Topic): Happening | undefined {
  const { sender, changes } = event;
  const action = ACTS[event.action];
  if (action) {
    const detail = event.label?.name ?? event.after ?? changes?.new_issue?.html_url;
    const at = (action === "closed" && topic.closed_at) || topic.updated_at;
    return { form: "act", action, detail, actor: sender, at, polled: false };
  }
  if (event.action === "edited" && !changes?.body) return undefined;
  const witness = { edit: changes?.body && { by: sender, from: changes.body.from ?? "" }, moved: !!changes?.old_issue };
  if (name === "issue_comment") return { form: "comment", post: Comment.parse(event.comment), witness };
  if (name === "pull_request_review_comment")
    return { form: "inline", post: InlineComment.parse(event.comment), witness };
  if (name === "pull_request_review") return event.review && { form: "review", post: event.review, witness };
  return { form: "opening", post: topic, witness };
}

/** A review comes as many deliveries, some of them late. The first that can lead to work brings in all the rest. */
async function withItsReview(scene: Scene, one: Happening): Promise<Happening[]> {
  if ((one.form !== "review" && one.form !== "inline") || one.witness?.edit) return [one];
  if (one.post.user.type === "Bot" || (await scene.github.wrote(one.post))) return [one];
  const matters = (await scene.names(one.post.body)) || (await scene.followed());
  if (!matters || (await unseen(scene, [one])).length === 0) return [one];
  const id = one.form === "review" ? one.post.id : one.post.pull_request_review_id;
  const parts = (await readReviews(scene)).find(({ review }) => review.id === id)?.parts ?? [];
  const isThis = ({ form, post }: (typeof parts)[number]): boolean => form === one.form && post.id === one.post.id;
  return unseen(scene, parts.some(isThis) ? parts.map((part) => (isThis(part) ? one : part)) : [...parts, one]);
}

import { saveThreads } from "@farhand/engine";
import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import { z } from "zod";
import { type Copy, type Outgoing, Undeliverable } from "../channel.ts";
import type { Remote } from "./client.ts";
import { type GitHub, isTopic } from "./context.ts";
import { marked, postable } from "./markdown.ts";
import type { Comment } from "./shapes.ts";
import { FINAL, statusOf, unless } from "./transport.ts";

/** Allows for a clock that is ahead of GitHub's. */
const SKEW_MS = 60 * 60_000;

const Origin = z.object({ form: z.string(), post: z.number(), replyTo: z.number() }).partial();

interface Target {
  remote: Remote;
  number: number;
  /** The post that the reply answers, if that is in this Thread. */
  origin: z.infer<typeof Origin>;
}

async function inThread<T>(
  github: GitHub,
  { thread, trigger }: Outgoing,
  act: (target: Target) => Promise<T>,
): Promise<T> {
  const place = await github.place(thread);
  if (!place)
    throw new Undeliverable(
      `Farhand can no longer reach ${thread.label}. Install the App there, or let the token cover it.`,
    );
  try {
    return await act({ ...place, origin: Origin.parse(trigger?.threadId === thread.id ? trigger.data : {}) });
  } catch (error) {
    if (!FINAL.includes(statusOf(error) ?? 0)) throw error;
    throw new Undeliverable(`GitHub refused the reply in ${thread.label}: ${(error as Error).message}`);
  }
}

export async function send(github: GitHub, outgoing: Outgoing): Promise<string | undefined> {
  const { reply, link, thread } = outgoing;
  if (!isTopic(thread)) return undefined;
  return inThread(github, outgoing, async (target) => {
    if (reply.kind === "ack") return react(target);
    if (!target.remote.private && thread.audience !== "public") await withhold(github, thread);
    // The footer is set apart, so that it outlives a cut.
    const body = `${postable(reply.text, link)}\n\n${postable(reply.footer ?? "")}`.trim();
    if (reply.kind === "status") return showStatus(github, target, outgoing, body);
    const inline =
      target.origin.replyTo && (await answerInline(target, target.origin.replyTo, marked(reply.uid, body)));
    return inline || comment(target, marked(reply.uid, body));
  });
}

/** The reply was worded for the Team. The Thread's Tickets are now told, and a person may release it. */
async function withhold({ source }: GitHub, { key, label, title }: Outgoing["thread"]): Promise<never> {
  const thread = { key, label, title, audience: "public" } as const;
  await source.engine.command(source.teamId, (c) => saveThreads(c, source.id, [{ thread }]));
  throw new Undeliverable(
    `${label} has become public since this was written. Read it, and retry if anyone may see it.`,
  );
}

/** A reaction or an edit is safe to repeat, so only comments are looked for. */
export async function find(github: GitHub, outgoing: Outgoing): Promise<string | undefined> {
  return outgoing.reply.kind === "status" ? undefined : (await copies(github, outgoing))[0]?.id;
}

export async function copies(github: GitHub, outgoing: Outgoing): Promise<Copy[]> {
  const { kind, uid, createdAt } = outgoing.reply;
  if (kind === "ack" || !isTopic(outgoing.thread)) return [];
  const since = new Date(createdAt.getTime() - SKEW_MS).toISOString();
  return inThread(github, outgoing, (target) =>
    kind === "status"
      ? markedComments(github, target, statusId(github, outgoing), {})
      : markedComments(github, target, uid, { since, inline: Boolean(target.origin.replyTo) }),
  );
}

export async function markedComments(
  github: GitHub,
  { remote: { api, at }, number }: Omit<Target, "origin">,
  marker: string,
  { since, inline }: { since?: string; inline?: boolean },
): Promise<Copy[]> {
  const found: Copy[] = [];
  for (const kind of inline ? ["issues", "pulls"] : ["issues"]) {
    const base = `/repos/{owner}/{repo}/${kind}`;
    const posts = await paginate<Comment>(api, `GET ${base}/${number}/comments`, { ...at, since, per_page: 100 });
    for (const { id } of await github.markedAmong(posts, marker))
      found.push({ id: String(id), remove: () => unless(FINAL, api.request(`DELETE ${base}/comments/${id}`, at)) });
  }
  return found;
}

async function comment({ remote: { api, at }, number }: Target, body: string): Promise<string> {
  const route = "POST /repos/{owner}/{repo}/issues/{issue_number}/comments";
  const { data } = await api.request(route, { ...at, issue_number: number, body });
  // A 301 turns the POST into a GET, which succeeds and posts nothing.
  if (Array.isArray(data)) throw new Undeliverable("The issue was moved to another repository.");
  return String(data.id);
}

/** Undefined if that review thread was deleted. */
export async function answerInline(
  { remote: { api, at }, number }: Omit<Target, "origin">,
  comment_id: number,
  body: string,
): Promise<string | undefined> {
  const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies";
  const posted = await unless([404], api.request(route, { ...at, pull_number: number, comment_id, body }));
  return posted && String(posted.data.id);
}

/** A label or a review cannot take a reaction, so the issue or pull request itself gets it. */
async function react({ remote: { api, at }, number, origin: { form, post } }: Target): Promise<string> {
  const on =
    form === "comment" ? `issues/comments/${post}` : form === "inline" ? `pulls/comments/${post}` : `issues/${number}`;
  return String((await api.request(`POST /repos/{owner}/{repo}/${on}/reactions`, { ...at, content: "eyes" })).data.id);
}

function statusId({ source }: GitHub, { reply, thread }: Outgoing): string {
  return `status-${reply.ticketId ?? thread.id}-${source.createdAt.getTime().toString(36)}`;
}

async function showStatus(github: GitHub, target: Target, outgoing: Outgoing, text: string): Promise<string> {
  const { reply, thread } = outgoing;
  const id = statusId(github, outgoing);
  const body = marked(id, text);
  const edit = async (comment: string | null | undefined): Promise<string | undefined> => {
    if (!comment) return undefined;
    const { api, at } = target.remote;
    const route = "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}";
    return (await unless([404], api.request(route, { ...at, comment_id: Number(comment), body }))) && comment;
  };
  const earlier = await github.records.db
    .selectFrom("replies")
    .select("externalId")
    .where("threadId", "=", thread.id)
    .where("kind", "=", "status")
    .where("ticketId", "is not distinct from", reply.ticketId)
    .where("externalId", "is not", null)
    .orderBy("seq", "desc")
    .limit(1)
    .executeTakeFirst();
  return (
    (await edit(earlier?.externalId)) ??
    (await edit((await markedComments(github, target, id, {}))[0]?.id)) ??
    comment(target, body)
  );
}

import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import { z } from "zod";
import { type Outgoing, Undeliverable } from "../channel.ts";
import type { Remote } from "./client.ts";
import type { GitHub } from "./context.ts";
import { marked, postable } from "./markdown.ts";
import { statusOf, unless } from "./transport.ts";

/** Locked, archived, deleted, out of reach or refused: trying again cannot help. */
const FINAL = [403, 404, 410, 422, 451];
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

export function send(github: GitHub, outgoing: Outgoing): Promise<string> {
  const { reply, text, link } = outgoing;
  return inThread(github, outgoing, async (target) => {
    if (reply.kind === "ack") return react(target);
    // The footer is set apart, so that it outlives a cut.
    const footer = reply.footer && text.endsWith(reply.footer) ? reply.footer : "";
    const body = `${postable(text.slice(0, text.length - footer.length), link)}\n\n${postable(footer)}`.trim();
    if (reply.kind === "status") return showStatus(github, target, outgoing, body);
    const inline =
      target.origin.replyTo && (await answerInline(target, target.origin.replyTo, marked(reply.uid, body)));
    return inline || comment(target, marked(reply.uid, body));
  });
}

/** A reaction or an edit is safe to repeat, so only comments are looked for. */
export async function find(github: GitHub, outgoing: Outgoing): Promise<string | undefined> {
  const { kind, uid, createdAt } = outgoing.reply;
  if (kind === "ack" || kind === "status") return undefined;
  const since = new Date(createdAt.getTime() - SKEW_MS).toISOString();
  return inThread(github, outgoing, (target) =>
    findComment(github, target, uid, { since, inline: Boolean(target.origin.replyTo) }),
  );
}

/** The two kinds of comment are numbered apart, so the marker is checked before anything is deleted. */
export async function retract(
  github: GitHub,
  { uid }: Outgoing["reply"],
  thread: Outgoing["thread"],
  id: string,
): Promise<void> {
  const place = await github.place(thread);
  if (!place) return;
  const { api, at } = place.remote;
  for (const kind of ["issues", "pulls"] as const) {
    const [path, where] = [`/repos/{owner}/{repo}/${kind}/comments/{comment_id}`, { ...at, comment_id: Number(id) }];
    const post = await unless([404], api.request(`GET ${path}`, where));
    if (post && (await github.findMarked([post.data], uid))) await api.request(`DELETE ${path}`, where);
  }
}

export async function findComment(
  github: GitHub,
  { remote: { api, at }, number }: Omit<Target, "origin">,
  id: string,
  { since, inline }: { since?: string; inline?: boolean },
): Promise<string | undefined> {
  const where = { ...at, since, per_page: 100 };
  const posts = [
    ...(await paginate(api, "GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
      ...where,
      issue_number: number,
    })),
    ...(inline
      ? await paginate(api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", { ...where, pull_number: number })
      : []),
  ];
  return (await github.findMarked(posts, id))?.id.toString();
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

async function showStatus(github: GitHub, target: Target, { reply, thread }: Outgoing, text: string): Promise<string> {
  const id = `status-${reply.ticketId ?? thread.id}-${github.source.createdAt.getTime().toString(36)}`;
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
    (await edit(await findComment(github, target, id, {}))) ??
    comment(target, body)
  );
}

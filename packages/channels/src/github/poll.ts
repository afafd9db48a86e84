import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import type { Remote } from "./client.ts";
import type { GitHub } from "./context.ts";
import { Scene } from "./scene.ts";
import { Comment, type Did, type Happening, Topic, User } from "./shapes.ts";
import { readReviews, translate, unseen } from "./translate.ts";
import { unless } from "./transport.ts";

/** Covers clocks that differ, and changes that show up late. */
export const OVERLAP_MS = 2 * 60_000;

export interface Mark {
  /** When Farhand began to listen here. What is older is never answered. */
  from: number;
  /** The newest change that has been read. It moves only when something happens, so that ETags keep working. */
  read: number;
}

const ACTS: Did["action"][] = ["labeled", "closed", "reopened"];

const inSeconds = (ms: number): string => new Date(ms).toISOString().replace(/\.\d+/, "");
const numberIn = (url: string): number => Number(url.split("/").at(-1));

/** The repositories to poll, and the names of those that were asked for and are out of reach. */
export async function polled({ client, source, records }: GitHub): Promise<{ remotes: Remote[]; missing: string[] }> {
  const listed = source.settings.repositories?.split(/[\s,]+/).filter(Boolean);
  if (!listed && client.app) return { remotes: await client.installed(), missing: [] };
  const names = listed?.map((full_name) => client.nameOf({ full_name })) ?? (await records.shares());
  const remotes = await Promise.all(names.map((name) => client.named(name)));
  return {
    remotes: remotes.filter((remote) => remote !== undefined),
    missing: listed?.filter((_, i) => !remotes[i]) ?? [],
  };
}

export function outOfReach(names: string[]): Error {
  return new Error(`Out of reach: ${names.join(", ")}. Check the names, and that the App or token covers them.`);
}

/** Reads what has changed in one repository, and returns the next mark. */
export async function poll(github: GitHub, remote: Remote, mark: Mark): Promise<Mark> {
  const { api, at } = remote;
  const startedAt = Date.now();
  const since = inSeconds(Math.max(mark.read - OVERLAP_MS, mark.from));
  // Newest first: a change in mid-read then repeats an item on the next page, where oldest first would skip one.
  const changed = { ...at, since, sort: "updated", direction: "desc", per_page: 100 } as const;
  const comments = await paginate(api, "GET /repos/{owner}/{repo}/issues/comments", changed);
  const inline = await paginate(api, "GET /repos/{owner}/{repo}/pulls/comments", changed);
  const events = await paginate(
    api,
    "GET /repos/{owner}/{repo}/issues/events",
    { ...at, per_page: 100 },
    ({ data }, done) => {
      if (data.some(({ created_at }) => created_at < since)) done();
      return data.filter(({ created_at }) => created_at >= since);
    },
  );
  const issues = await paginate(api, "GET /repos/{owner}/{repo}/issues", { ...changed, state: "all" });

  const happenings = new Map<number, Happening[]>();
  const of = (number: number): Happening[] => happenings.get(number) ?? happenings.set(number, []).get(number) ?? [];
  const topics = new Map(issues.map((issue) => [issue.number, Topic.parse(issue)]));
  for (const number of [...topics.keys()].reverse()) of(number);
  for (const { pull_request_url } of inline) of(numberIn(pull_request_url));
  for (const comment of comments.reverse())
    of(numberIn(comment.issue_url)).push({ form: "comment", post: Comment.parse(comment) });
  for (const { event, issue, actor, label, created_at } of events.reverse()) {
    const action = ACTS.find((name) => name === event);
    if (action && issue)
      of(issue.number).push({
        form: "act",
        action,
        detail: label?.name ?? undefined,
        actor: User.parse(actor),
        at: created_at,
        polled: true,
      });
  }

  for (const [number, found] of happenings) {
    const topic = topics.get(number) ?? (await readTopic(remote, number));
    if (!topic) continue;
    const scene = new Scene(github, remote, topic);
    const reviews = topic.pull ? (await readReviews(scene)).flatMap(({ parts }) => parts) : [];
    const recent = reviews.filter(({ post }) => post.created_at >= since || post.updated_at >= since);
    const fresh = await unseen(scene, [{ form: "opening", post: topic }, ...recent, ...found]);
    const inbound = await translate(scene, fresh, inSeconds(mark.from));
    if (inbound.length > 0) await github.source.ingest(inbound);
  }
  const newest = [...issues, ...comments, ...inline].reduce(
    (time, one) => Math.max(time, Date.parse(one.updated_at)),
    mark.read,
  );
  return { ...mark, read: Math.min(newest, startedAt) };
}

export async function readTopic({ api, at }: Remote, issue_number: number): Promise<Topic | undefined> {
  const found = await unless(
    [404, 410],
    api.request("GET /repos/{owner}/{repo}/issues/{issue_number}", { ...at, issue_number }),
  );
  // An issue that was moved to another repository redirects there, and is no longer this one's.
  const here = found?.data.html_url.toLowerCase().includes(`/${at.owner}/${at.repo}/`.toLowerCase());
  return here ? Topic.parse(found?.data) : undefined;
}

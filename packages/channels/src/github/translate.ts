import { randomBytes } from "node:crypto";
import type { Inbound } from "@farhand/engine";
import type { Checkout } from "@farhand/protocol";
import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import { overCap } from "./cap.ts";
import { actKey, fromDid, isAsking } from "./did.ts";
import { fromSaid, keyOf, keyPrefix, lastEdit } from "./said.ts";
import { type Draft, isFork, type Scene } from "./scene.ts";
import { type Happening, InlineComment, Review, type Said } from "./shapes.ts";
import { unless } from "./transport.ts";

/** An issue's own webhook is taken for lost after this long. */
const LATE_MS = 10 * 60_000;

/**
 * Turns what happened in one issue or pull request into Triggers, in order. Webhooks and polls both come through
 * here, which is why they agree. `from`: what happened before then is history, and makes no Trigger.
 */
export async function translate(scene: Scene, happenings: Happening[], from = ""): Promise<Inbound[]> {
  for (const one of happenings)
    scene.asked ||= one.form === "act" ? isAsking(scene, one) : await scene.names(one.post.body);
  const drafts: Draft[] = [];
  for (const one of happenings) {
    const draft = await (one.form === "act" ? fromDid(scene, one) : fromSaid(scene, one));
    if (draft && draft.at >= from) drafts.push(draft);
  }
  drafts.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));

  for (const { inbound } of drafts) {
    if (inbound.standing !== "vouched" || inbound.kind !== "message") continue;
    if (inbound.addressed || (await scene.followed())) inbound.ignore = await overCap(scene, inbound.sender);
  }

  const requests = drafts.filter(({ inbound }) => inbound.addressed && inbound.standing === "vouched");
  const renamed = await scene.github.noteName(scene.repository);
  if (requests[0] || renamed) await scene.github.matchShares(scene.repository);
  const thread = scene.github.thread(scene.repository, scene.topic);
  if (requests[0]) {
    const checkout = await checkoutOf(scene, thread.repository ?? "");
    const head = checkout && (await scene.pull())?.head.sha;
    for (const { inbound } of requests) inbound.data = { ...inbound.data, checkout, head };
    const opened = drafts.some(({ inbound }) => inbound.data?.form === "opening");
    if (!opened) drafts.unshift(...(await background(scene, requests[0].at, from !== "")));
  }
  return drafts.map(({ inbound }) => ({ thread, ...inbound }));
}

/** Leaves out what is a Trigger already, so that a poll's overlap costs no request. */
export async function unseen(scene: Scene, happenings: Happening[]): Promise<Happening[]> {
  const byKey = new Map(happenings.map((one) => [one.form === "act" ? actKey(scene, one) : keyOf(scene, one), one]));
  const stored = await scene.github.records.stored([...byKey.keys()]);
  return [...byKey].flatMap(([key, one]) => (stored.has(key) ? [] : [one]));
}

/** A pull request's submitted reviews, each with its inline comments. */
export async function readReviews(scene: Scene): Promise<{ review: Review; parts: Said[] }[]> {
  const remote = await scene.remote();
  if (!remote) return [];
  const where = { ...remote.at, pull_number: scene.topic.number, per_page: 100 };
  const reviews = await unless(
    [404],
    paginate(remote.api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", where),
  );
  if (!reviews?.length) return [];
  // The route for one review's comments would be shorter, but it gives no line numbers.
  const comments = await paginate(remote.api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", where);
  const inline = InlineComment.array().parse(comments);
  return Review.array()
    .parse(reviews)
    .filter(({ state }) => state !== "pending")
    .map((review) => {
      const own = inline.filter((post) => post.pull_request_review_id === review.id);
      // A comment is drafted before its review, and said only when that is submitted.
      const said = (post: InlineComment): Said => ({
        form: "inline",
        post: { ...post, created_at: review.created_at },
      });
      return { review, parts: [{ form: "review", post: review }, ...own.map(said)] };
    });
}

/** A Ticket asked for in an open pull request works on it. */
async function checkoutOf(scene: Scene, repository: string): Promise<Checkout | undefined> {
  const pull = scene.topic.pull ? await scene.pull() : undefined;
  if (pull?.state !== "open") return undefined;
  const fork = isFork(pull);
  // A fork's branch name means nothing here, and may well be `main`.
  const pushable = !fork && pull.head.ref !== pull.base.repo.default_branch;
  const branch = pushable ? pull.head.ref : `farhand/pull-${pull.number}-${randomBytes(3).toString("hex")}`;
  return { repository, branch, pull: { number: pull.number, base: pull.base.ref, fork } };
}

/** The text of an issue that was opened before Farhand was listening, for the request that points to it. */
async function background(scene: Scene, askedAt: string, polled: boolean): Promise<Draft[]> {
  const { github, topic } = scene;
  const opening = { form: "opening", post: topic } as const;
  if (Date.parse(topic.created_at) >= Math.max(github.source.createdAt.getTime(), Date.now() - LATE_MS)) return [];
  if ((await github.records.history(scene.key, keyPrefix(scene, opening))).length > 0) return [];
  const version = polled ? await lastEdit(scene, opening) : undefined;
  // Changed since the request, so it is not the text that was pointed to.
  if (version === "gone" || (version && version.at > askedAt)) return [];
  const draft = await fromSaid(scene, { ...opening, witness: {} });
  if (!draft) return [];
  // Its own key, so that it never takes the place of the real event.
  const key = `${draft.inbound.key}:background`;
  const ignore = "It was written before Farhand was listening, and is kept as context.";
  return [{ at: topic.created_at, inbound: { ...draft.inbound, key, addressed: false, ignore } }];
}

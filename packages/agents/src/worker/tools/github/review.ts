import { answerInline, findComment, marked, paginate, postable } from "@farhand/channels/github/index";
import { getThread, getTrigger } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { requireScope } from "../../context.ts";
import { githubTool, IssueNumber, once, pointedTo } from "./access.ts";

const text = z.string().trim().min(1);

export const reviewTool = githubTool({
  name: "review_pull_request",
  description: "Post a review on GitHub. Each comment must be on a line of the diff, numbered as in the new file.",
  scope: "read",
  parameters: {
    number: IssueNumber,
    body: text,
    comments: z
      .array(z.object({ path: z.string(), line: z.int().positive(), body: text }))
      .max(50)
      .optional(),
  },
  async run({ number, body, comments = [] }, use) {
    const request = await pointedTo(use, number);
    if (!request) await requireScope(use, "triage");
    const { github, callId } = use;
    const { api, at } = use.remote;
    const where = { ...at, pull_number: number };
    const review = {
      // Never an approval, which could stand in for a person's under branch protection.
      event: "COMMENT" as const,
      body: marked(callId, postable(body)),
      comments: comments.map((comment) => ({ ...comment, body: marked(callId, postable(comment.body)) })),
    };
    const route = "/repos/{owner}/{repo}/pulls/{pull_number}/reviews";
    const url = await once(
      use,
      async () => (await api.request(`POST ${route}`, { ...where, ...review })).data.html_url,
      async () =>
        (await github.findMarked(await paginate(api, `GET ${route}`, { ...where, per_page: 100 }), callId))?.html_url,
    );
    return `Posted ${url}`;
  },
});

export const answerReviewCommentTool = githubTool({
  name: "answer_review_comment",
  description: "Answer one inline review comment in its own thread. Your report answers the newest message by itself.",
  scope: "read",
  parameters: { trigger: z.string().trim().toUpperCase(), text },
  async run({ trigger: id, text }, use) {
    const { github, remote, callId, store, work } = use;
    const reader = { db: store.db, teamId: work.ticket.teamId };
    const { ticketId, threadId, data } = await getTrigger(reader, id);
    const { replyTo } = data;
    const given = ticketId === work.ticket.id && typeof replyTo === "number";
    const place = given ? await github.place(await getThread(reader, threadId)) : undefined;
    if (!given || place?.remote.id !== remote.id)
      throw new Refusal(`${id} is not a review comment that you were given in ${remote.full_name}.`);
    const posted = await once(
      use,
      () => answerInline(place, replyTo, marked(callId, postable(text))),
      () => findComment(github, place, callId, { inline: true }),
    );
    return posted ? "Posted." : "That comment has been deleted.";
  },
});

import { answerInline, marked, postable } from "@farhand/channels/github/index";
import { getThread, getTrigger } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { requireScope } from "../../context.ts";
import { githubTool, IssueNumber, pointedTo } from "./access.ts";
import { ALREADY, postOnce } from "./once.ts";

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
    const { api, at } = use.remote;
    const { id: url, earlier } = await postOnce(use, { kind: "review", pull: number }, "number", async (marker) => {
      const { data } = await api.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", {
        ...at,
        pull_number: number,
        // Never an approval, which could stand in for a person's under branch protection.
        event: "COMMENT",
        body: marked(marker, postable(body)),
        comments: comments.map((comment) => ({ ...comment, body: marked(marker, postable(comment.body)) })),
      });
      return data.html_url;
    });
    return `${earlier ? ALREADY : "Posted"} ${url}`;
  },
});

export const answerReviewCommentTool = githubTool({
  name: "answer_review_comment",
  description: "Answer one inline review comment in its own thread. Your report answers the newest message by itself.",
  scope: "read",
  parameters: { trigger: z.string().trim().toUpperCase(), text },
  async run({ trigger: id, text }, use) {
    const { github, remote, store, work } = use;
    const reader = { db: store.db, teamId: work.ticket.teamId };
    const { ticketId, threadId, data } = await getTrigger(reader, id);
    const { replyTo } = data;
    const given = ticketId === work.ticket.id && typeof replyTo === "number";
    const place = given ? await github.place(await getThread(reader, threadId)) : undefined;
    if (!given || place?.remote.id !== remote.id)
      throw new Refusal(`${id} is not a review comment that you were given in ${remote.full_name}.`);
    const posted = await postOnce(use, { kind: "answer", pull: place.number }, "trigger", (marker) =>
      answerInline(place, replyTo, marked(marker, postable(text))),
    );
    return posted.earlier ? ALREADY : posted.id ? "Posted." : "That comment has been deleted.";
  },
});

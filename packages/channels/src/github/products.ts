import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import type { Copy, Product } from "../channel.ts";
import type { Remote } from "./client.ts";
import type { GitHub } from "./context.ts";
import { marked } from "./markdown.ts";
import { markedComments } from "./send.ts";
import { FINAL, unless } from "./transport.ts";

/** Finds what a Worker has posted, oldest first. An issue's or a review's id is its address. */
export function copiesOf(github: GitHub, remote: Remote, product: Product): Promise<Copy[]> {
  switch (product.kind) {
    case "issue":
      return issues(github, remote, product.marker);
    case "review":
      return reviews(github, remote, product.pull, product.marker);
    case "answer":
      return markedComments(github, { remote, number: product.pull }, product.marker, { inline: true });
  }
}

/** With another marker, so that it is still known as Farhand's, and is not withdrawn a second time. */
const pointerTo = (url: string | undefined): string => marked("copy", `Posted twice by mistake. See ${url}`);

/** An App cannot delete an issue, so a copy is closed. */
async function issues(github: GitHub, { api, at }: Remote, marker: string): Promise<Copy[]> {
  // Not by search, whose index lags.
  const newest = { ...at, creator: await github.client.login(), state: "all", per_page: 100 } as const;
  const { data } = await api.request("GET /repos/{owner}/{repo}/issues", newest);
  const found = await github.markedAmong(data.toReversed(), marker);
  const closed = { ...at, body: pointerTo(found[0]?.html_url), state: "closed", state_reason: "not_planned" } as const;
  return found.map(({ html_url, number: issue_number }) => ({
    id: html_url,
    remove: () =>
      unless(FINAL, api.request("PATCH /repos/{owner}/{repo}/issues/{issue_number}", { ...closed, issue_number })),
  }));
}

/** Nobody can delete a submitted review, so a copy loses its comments and its text. */
async function reviews(github: GitHub, { api, at }: Remote, pull_number: number, marker: string): Promise<Copy[]> {
  const pull = "/repos/{owner}/{repo}/pulls/{pull_number}";
  const where = { ...at, pull_number };
  const found = await github.markedAmong(
    await paginate(api, `GET ${pull}/reviews`, { ...where, per_page: 100 }),
    marker,
  );
  return found.map(({ html_url, id }) => ({
    id: html_url,
    async remove() {
      const review = { ...where, review_id: Number(id) };
      const comments = await paginate(api, `GET ${pull}/reviews/{review_id}/comments`, { ...review, per_page: 100 });
      for (const comment of comments)
        await unless(FINAL, api.request(`DELETE /repos/{owner}/{repo}/pulls/comments/${comment.id}`, at));
      const body = pointerTo(found[0]?.html_url);
      await unless(FINAL, api.request(`PUT ${pull}/reviews/{review_id}`, { ...review, body }));
    },
  }));
}

import { checksAt, isFork, isOwn, markReady, readPull, verdictOf } from "@farhand/channels/github/index";
import { pullsOf } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { beforeWriting } from "../../context.ts";
import { githubTool, IssueNumber, pointedTo, readersOf } from "./access.ts";

export const mergeTool = githubTool({
  name: "merge_pull_request",
  description: "Merge a pull request whose checks have all passed, if a Member asked for that.",
  scope: "merge",
  parameters: { number: IssueNumber },
  async run({ number }, use) {
    const { github, remote, store, work } = use;
    const pull = await readPull(remote, number);
    if (pull?.merged) return `#${number} is merged.`;
    if (pull?.state !== "open") throw new Refusal(`There is no open pull request #${number}.`);
    const { sha } = pull.head;

    const own = (await pullsOf(store.db, work.ticket.id)).some(({ url }) => url === pull.html_url);
    const request = await pointedTo(use, number);
    if (work.ticket.untrusted && !own && !request)
      throw new Refusal(
        "This Ticket has read outsiders' text, so it merges only its own pull request, or one where a Member asked.",
      );
    if (isFork(pull) && request?.head !== sha)
      throw new Refusal(
        "It is from a fork, so a Member must ask for the merge in the pull request, after its newest commit.",
      );
    const verdict = verdictOf(await checksAt(remote, sha));
    if (verdict !== "passed") throw new Refusal(NOT_GREEN[verdict ?? "none"]);

    const { data: allowed } = await remote.api.request("GET /repos/{owner}/{repo}", remote.at);
    const merge_method = allowed.allow_squash_merge
      ? "squash"
      : allowed.allow_merge_commit === false
        ? "rebase"
        : "merge";
    await beforeWriting(use, readersOf(remote));
    if (pull.draft && own && (await isOwn(github, pull))) await markReady(remote, pull);
    // With `sha`, GitHub refuses a commit that came after these checks.
    const merge = { ...remote.at, pull_number: number, sha, merge_method } as const;
    await remote.api.request("PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge", merge).catch(async (error) => {
      if (!(await readPull(remote, number))?.merged) throw error;
    });
    return `Merged #${number}.`;
  },
});

const NOT_GREEN = {
  none: "No check has run on it, and Farhand merges only what has passed. If the repository has no CI, a person must merge.",
  pending: "Its checks are not all in. On your own pull request, you are told when they are.",
  failed: "A check has failed.",
};

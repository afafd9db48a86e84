import { checkoutsOf, recordPullRequest, requestApproval, updateTicket } from "@farhand/engine";
import { PARKED } from "@farhand/loop";
import { type Checkout, Refusal } from "@farhand/protocol";
import { z } from "zod";
import { act, beforeWriting, requireScope, workerTool } from "../context.ts";
import { callMachine, onMachine, toToolResult } from "../machine.ts";

const repository = z.string().optional().describe("Only if the Ticket has several");

export const openPullRequestTool = workerTool({
  name: "open_pull_request",
  description:
    "Commit what is uncommitted, push your branch, and open or update its pull request. Title and body describe the whole change.",
  parameters: z.object({
    title: z.string().trim().min(1).max(250),
    body: z.string(),
    commit_message: z.string().optional().describe("Default: the title"),
    repository,
  }),
  async run({ title, body, commit_message, repository: named }, use) {
    const repository = await requireScope(use, "propose", named);
    const { teamId, askerId, untrusted, approval } = use.work.ticket;
    const host = await use.sources.forgeFor(teamId, repository);
    if (host) await beforeWriting(use, await host.forge.audienceOf(repository));
    const result = await callMachine(use, {
      tool: "push",
      repository,
      message: commit_message ?? title,
      remote: host !== undefined,
      guard: untrusted && askerId === null ? "always" : "risky",
      approved: approval?.by ? approval.head : undefined,
    });
    if (result === PARKED) return PARKED;
    if (!result.pushed) return toToolResult(result);
    const { head, base, commits, needsApproval } = result.pushed;
    const { branch } = checkoutsOf(use.work.ticket).find((each) => each.repository === repository) as Checkout;
    if (commits === 0) throw new Refusal(`There is nothing to propose: your branch does not differ from ${base}.`);
    if (!host)
      return `Committed to ${branch}. No code host is connected, so there is no pull request: the asker fetches the branch. Report ready.`;
    if (needsApproval) {
      return act(use, async (c, { id }) => {
        const reason = needsApproval.charAt(0).toUpperCase() + needsApproval.slice(1);
        await requestApproval(c, id, head, reason);
        return {
          text: `Not pushed yet. ${reason} A Member has been asked to approve, and you will be told.`,
          final: true,
        };
      });
    }

    use.session.signal.throwIfAborted();
    const draft = { ticket: use.work.ticket, repository, branch, base, head, title, body };
    const { created, ...pull } = await host.forge.openPullRequest(draft);
    return act(use, async (c, { id }) => {
      await recordPullRequest(c, id, { ...pull, sourceId: host.id, repository, head });
      await updateTicket(c, id, { approval: null });
      return `${result.text}\n${created ? "Opened" : "Updated"} ${pull.url}`.trim();
    });
  },
});

export const syncTool = workerTool({
  name: "git_fetch",
  description:
    "Update origin/… with the remote's base branch and yours, to merge them. Git in the shell cannot reach the remote.",
  parameters: z.object({ repository }),
  run: async ({ repository }, use) =>
    onMachine(use, { tool: "sync", repository: await requireScope(use, "read", repository) }),
});

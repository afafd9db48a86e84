import { checksAt, failingPart, isFork, logOf, readPull } from "@farhand/channels/github/index";
import { escapeText, tag, wrap } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { type GitHubUse, githubTool, IssueNumber } from "./access.ts";
import { admit, LEFT_OUT, outsiders } from "./outsiders.ts";

const LOG_LENGTH = 12_000;

export const githubChecksTool = githubTool({
  name: "github_checks",
  description:
    "CI's results on a pull request or a branch (default: the main one). With check, the failing part of its log.",
  scope: "read",
  parameters: {
    number: IssueNumber.optional(),
    branch: z.string().optional(),
    check: z.string().optional(),
    offset: z.int().nonnegative().optional().describe("Read the whole log, from this character"),
    outsiders,
  },
  async run({ number, branch, check: name, offset, outsiders: asked }, use) {
    const { commit, fork } = await commitOf(use, number, branch);
    // In a public repository, workflows that outsiders set off run on the main branch, and may print their text.
    const trusted = !fork && (use.remote.private || number !== undefined || name === undefined);
    if (!trusted && !(await admit(use, asked))) return LEFT_OUT;
    const about = { commit: commit.slice(0, 10) };
    const checks = await checksAt(use.remote, commit);
    if (name === undefined) {
      const lines = checks.map((check) => `\n${check.state}: ${escapeText(check.name)}`);
      return wrap(trusted ? "checks" : "untrusted", about, lines.join("") || "No check has run.");
    }

    const named = checks.filter((check) => check.name.toLowerCase() === name.trim().toLowerCase());
    const check = named.find(({ state }) => state === "failed") ?? named[0];
    if (!check) throw new Refusal("No check has that name. Leave out `check` to list them.");
    const log = await logOf(use.remote, check);
    const length = Math.min(LOG_LENGTH, use.work.maxResultTokens * 2);
    const text = offset === undefined ? failingPart(log, length) : log.slice(offset, offset + length);
    return tag(trusted ? "log" : "untrusted", { ...about, state: check.state, offset, characters: log.length }, text);
  },
});

async function commitOf(
  { remote }: GitHubUse,
  number?: number,
  branch = remote.defaultBranch,
): Promise<{ commit: string; fork: boolean }> {
  if (number === undefined) {
    const { data } = await remote.api.request("GET /repos/{owner}/{repo}/branches/{branch}", { ...remote.at, branch });
    return { commit: data.commit.sha, fork: false };
  }
  const pull = await readPull(remote, number);
  if (!pull) throw new Refusal(`There is no pull request #${number}.`);
  return { commit: pull.head.sha, fork: isFork(pull) };
}

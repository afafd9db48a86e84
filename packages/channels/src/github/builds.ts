import { gateLevel } from "@farhand/engine";
import type { Policy } from "@farhand/protocol";
import { type Check, checksAt, listed, verdictOf } from "./checks.ts";
import type { Remote } from "./client.ts";
import { CI, type GitHub } from "./context.ts";
import { unless } from "./transport.ts";

/** On a busy branch the newest commit's checks are seldom finished. */
const COMMITS = 5;

/** Looking costs requests, so it is done only where a rule could be tried on what is found. */
export function hearsBuilds({ client, source }: GitHub, policy: Policy, remote: Remote): boolean {
  const level = gateLevel(policy, { place: client.nameOf(remote), sourceId: source.id });
  return level === "candidate" && policy.mode !== "off" && policy.gate.bots.includes(CI.login);
}

/** Makes a Trigger of the default branch's newest finished build, if that failed. At most one for a commit. */
export async function watchBuild(github: GitHub, remote: Remote): Promise<void> {
  const newest = { ...remote.at, sha: remote.defaultBranch, per_page: COMMITS };
  // An empty repository answers 409.
  const commits = await unless([404, 409], remote.api.request("GET /repos/{owner}/{repo}/commits", newest));
  for (const { sha } of commits?.data ?? []) {
    const key = `build:${remote.id}:${sha}`;
    if ((await github.records.stored([key])).size > 0) return;
    const checks = await checksAt(remote, sha);
    const verdict = verdictOf(checks);
    if (verdict === "failed") await report(github, remote, key, sha, checks);
    if (verdict === "failed" || verdict === "passed") return;
  }
}

/** With no log, since a workflow that an outsider set off runs on this branch too, and may print their text. */
async function report(github: GitHub, remote: Remote, key: string, commit: string, checks: Check[]): Promise<void> {
  const { id, full_name, defaultBranch: branch } = remote;
  await github.matchShares(remote);
  const failed = listed(checks.filter(({ state }) => state === "failed"));
  await github.source.ingest([
    {
      key,
      thread: { ...github.within(remote), key: `${id}:builds`, label: `${full_name} CI`, title: `Builds of ${branch}` },
      kind: "event",
      sender: github.sender(CI),
      standing: "unproved",
      addressed: false,
      text: `The build of ${branch}, the default branch, is broken: ${failed} failed on ${commit}. github_checks has the logs.`,
    },
  ]);
}

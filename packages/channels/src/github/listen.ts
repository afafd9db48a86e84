import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { hearsBuilds, watchBuild } from "./builds.ts";
import { troubleOf } from "./check.ts";
import type { Remote } from "./client.ts";
import type { GitHub } from "./context.ts";
import { follow } from "./follow.ts";
import { OVERLAP_MS, outOfReach, poll, polled } from "./poll.ts";
import { Recovery } from "./recover.ts";

const SWEEP_MS = 60_000;
const RETRY_MS = 15_000;
/** Just under the three days for which GitHub keeps deliveries. After a longer gap, one poll catches up. */
const LOG_KEPT_MS = 70 * 3_600_000;
const POLL_SECONDS = 15;
const PULLS_PER_ROUND = 40;
/** A poll, or a look at a pull request or a build, is four requests, and GitHub allows 900 a minute. */
const PER_LOOK_MS = 500;

const Cursor = z.object({
  /** When the last complete round began. */
  at: z.number(),
  marks: z.record(z.string(), z.object({ from: z.number(), read: z.number() })),
});
type Cursor = z.infer<typeof Cursor>;

/** Finds what no webhook has brought: by GitHub's log of deliveries, by polling, or both. */
export async function listen(github: GitHub, signal: AbortSignal): Promise<void> {
  const { source, client } = github;
  const { webhookSecret, pollSeconds } = source.settings;
  const connectedAt = Math.floor(source.createdAt.getTime() / 1000) * 1000;
  const recovery = client.app && webhookSecret ? new Recovery(github) : undefined;
  const polling = !recovery || pollSeconds !== undefined;
  const cursor = Cursor.safeParse(await source.readCursor()).data ?? { at: connectedAt, marks: {} };

  let caughtUp = false;
  let offset = 0;

  while (!signal.aborted) {
    const startedAt = Date.now();
    const since = Math.max(cursor.at - OVERLAP_MS, connectedAt);
    // Each part goes on whatever became of the others: one repository's trouble must not deafen the rest.
    const failures: Error[] = [];
    const attempt = async <T>(work: Promise<T> | undefined): Promise<T | undefined> =>
      work?.catch((error) => void failures.push(error));
    await attempt(recovery?.run(since, caughtUp, signal));
    const { remotes = [], missing = [] } = (await attempt(polled(github))) ?? {};
    // So that a repository is known by its present name before a rename, even if nothing has happened in it.
    for (const remote of remotes) await github.noteName(remote);
    if (polling || startedAt - since > LOG_KEPT_MS) {
      for (const remote of remotes) if (!signal.aborted) await attempt(pollFrom(github, remote, cursor, since));
      if (missing.length > 0) failures.push(outOfReach(missing));
    }
    if (!polling) cursor.marks = {};
    if (failures.length === 0) [cursor.at, caughtUp] = [startedAt, true];

    // After the poll, which knows who closed a pull request where this does not.
    const pulls = await github.records.followed({ offset, limit: PULLS_PER_ROUND });
    offset = pulls.length < PULLS_PER_ROUND ? 0 : offset + PULLS_PER_ROUND;
    for (const pull of pulls) if (!signal.aborted) await attempt(follow(github, pull));
    const policy = await github.records.policy();
    const builds = remotes.filter((remote) => hearsBuilds(github, policy, remote));
    for (const remote of builds) if (!signal.aborted) await attempt(watchBuild(github, remote));
    if (signal.aborted) return;
    await source.saveCursor({ ...cursor }, failures[0] && troubleOf(client, failures[0]));

    const usual = polling ? (pollSeconds ?? POLL_SECONDS) * 1000 : failures.length > 0 ? RETRY_MS : SWEEP_MS;
    const looks = (polling ? remotes.length : 0) + pulls.length + builds.length;
    const spread = client.site.cloud ? looks * PER_LOOK_MS : 0;
    await sleep(Math.max(usual, spread), undefined, { signal }).catch(() => {});
  }
}

/** The mark is set before the poll, so a repository whose first poll fails is later read from the same time. */
async function pollFrom(github: GitHub, remote: Remote, { marks }: Cursor, from: number): Promise<void> {
  const mark = marks[remote.id] ?? { from, read: from };
  marks[remote.id] = mark;
  marks[remote.id] = await poll(github, remote, mark);
}

import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { troubleOf } from "./check.ts";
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
/** A poll, or a look at a pull request, is four requests, and GitHub allows 900 a minute. */
const PER_REPOSITORY_MS = 500;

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
    const attempt = (work: Promise<unknown> | undefined): unknown => work?.catch((error) => failures.push(error));
    await attempt(recovery?.run(since, caughtUp, signal));
    if (polling || startedAt - since > LOG_KEPT_MS) await attempt(pollAll(github, cursor, since, signal));
    if (!polling) cursor.marks = {};
    if (failures.length === 0) [cursor.at, caughtUp] = [startedAt, true];

    // After the poll, which knows who closed a pull request where this does not.
    const pulls = await github.records.followed({ offset, limit: PULLS_PER_ROUND });
    offset = pulls.length < PULLS_PER_ROUND ? 0 : offset + PULLS_PER_ROUND;
    for (const pull of pulls) if (!signal.aborted) await attempt(follow(github, pull));
    if (signal.aborted) return;
    await source.saveCursor({ ...cursor }, failures[0] && troubleOf(client, failures[0]));

    const usual = polling ? (pollSeconds ?? POLL_SECONDS) * 1000 : failures.length > 0 ? RETRY_MS : SWEEP_MS;
    const spread = client.site.cloud ? (Object.keys(cursor.marks).length + pulls.length) * PER_REPOSITORY_MS : 0;
    await sleep(Math.max(usual, spread), undefined, { signal }).catch(() => {});
  }
}

/** One repository's failure does not keep the others from being read. */
async function pollAll(github: GitHub, cursor: Cursor, from: number, signal: AbortSignal): Promise<void> {
  const { remotes, missing } = await polled(github);
  const failures: unknown[] = missing.length > 0 ? [outOfReach(missing)] : [];
  for (const remote of remotes) {
    signal.throwIfAborted();
    const mark = cursor.marks[remote.id] ?? { from, read: from };
    cursor.marks[remote.id] = await poll(github, remote, mark).catch((error) => {
      failures.unshift(error);
      return mark;
    });
  }
  if (failures.length > 0) throw failures[0];
}

import { type Product, watchForCopies } from "@farhand/channels";
import { copiesOf, statusOf } from "@farhand/channels/github/index";
import { isObject, parseJson } from "@farhand/protocol";
import { beforeWriting } from "../../context.ts";
import { type GitHubUse, readersOf } from "./access.ts";

type Post = { kind: "issue" } | { kind: "review" | "answer"; pull: number };

/**
 * Posts as the Outbox does: under a marker, which is looked for before any attempt but the first, and with copies
 * removed afterwards. `about` is the argument that tells one post from another. Gives the post's id, if there is one.
 */
export async function postOnce(
  use: GitHubUse,
  post: Post,
  about: string,
  send: (marker: string) => Promise<string | undefined>,
): Promise<{ id: string | undefined; earlier: boolean }> {
  const { github, remote, session, store } = use;
  const marker = markerFor(use, about);
  const product: Product = { ...post, marker, repository: github.client.nameOf(remote) };
  const look = async (): Promise<string | undefined> => (await copiesOf(github, remote, product))[0]?.id;
  let doubtful = !use.fresh || marker !== use.callId;
  try {
    const found = doubtful ? await look() : undefined;
    if (found) return { id: found, earlier: marker !== use.callId };
    await beforeWriting(use, readersOf(remote));
    const id = await send(marker).catch(async (error) => {
      if ((statusOf(error) ?? 500) < 500) throw error;
      doubtful = true;
      return (await look().catch(() => undefined)) ?? Promise.reject(error);
    });
    return { id, earlier: false };
  } finally {
    // A replica that has lost the Session meanwhile may have posted after its successor.
    if (doubtful || session.signal.aborted)
      await store.transaction((tx) => watchForCopies(tx, { teamId: session.teamId, product }));
  }
}

export const ALREADY = "Your earlier call had gone through after all, so nothing new was posted.";

/** A model that tries again after a failure makes a new call. That takes the id of the first one that failed. */
function markerFor({ session: { log }, callId }: GitHubUse, about: string): string {
  const calls = log.flatMap((entry) => (entry.kind === "answer" ? entry.calls : []));
  const subjects = calls.map(({ name, arguments: json }) => {
    const given = parseJson(json);
    return isObject(given) ? JSON.stringify([name, given.repository, given[about]]) : undefined;
  });
  const own = calls.findLastIndex(({ id }) => id === callId);
  const failed = new Set(
    log.flatMap((entry) => (entry.kind === "result" && (entry.isError || entry.final) ? entry.call : [])),
  );
  const tries = calls.filter((_, index) => index <= own && subjects[index] === subjects[own]);
  return tries[tries.findLastIndex(({ id }) => id !== callId && !failed.has(id)) + 1]?.id ?? callId;
}

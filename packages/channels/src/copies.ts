import type { Effect, Tx } from "@farhand/store";
import { type Copy, type Product, Undeliverable } from "./channel.ts";
import { prepare } from "./outgoing.ts";
import type { Sources } from "./sources.ts";

/**
 * No check before a request can stop a replica that freezes just after it, or a service that acts on a request long
 * after it has failed. So what may have been posted twice is looked for afterwards, and only one is kept.
 */

/** The pause before each look. The later looks are for a sender that posts and dies without a word. */
const LOOKS_MS = [0, 5000, 60_000, 15 * 60_000];

type Doubt = { teamId: string } & ({ replyId: string } | { product: Product });

export const removeCopies: Effect<Doubt & { round: number }> = { name: "remove-copies" };

export async function watchForCopies(tx: Tx, doubt: Doubt, round = 0): Promise<void> {
  const pause = LOOKS_MS[round];
  if (pause !== undefined) await tx.store.effects.enqueue(tx, removeCopies, { ...doubt, round }, pause);
}

export async function keepOneCopy(sources: Sources, doubt: Doubt, round: number): Promise<void> {
  try {
    const extra = await extraCopies(sources, doubt);
    if (!extra) return;
    for (const copy of extra) await copy.remove();
  } catch (error) {
    if (error instanceof Undeliverable) return;
    throw error;
  }
  await sources.engine.store.transaction((tx) => watchForCopies(tx, doubt, round + 1));
}

/** Undefined if there is nowhere to look. */
async function extraCopies(sources: Sources, doubt: Doubt): Promise<Copy[] | undefined> {
  if ("product" in doubt) {
    const host = await sources.forgeFor(doubt.teamId, doubt.product.repository);
    return (await host?.forge.copies(doubt.product))?.slice(1);
  }
  const replies = sources.engine.store.db.selectFrom("replies").selectAll();
  const reply = await replies.where("id", "=", doubt.replyId).executeTakeFirst();
  if (!reply) return undefined;
  const { connection, outgoing } = await prepare(sources, reply);
  const copies = await connection.copies?.(outgoing);
  // A person may have deleted the recorded one.
  const kept = copies?.find(({ id }) => id === reply.externalId) ?? copies?.[0];
  return copies?.filter(({ id }) => id !== kept?.id);
}

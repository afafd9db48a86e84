import {
  type Command,
  claimDelivery,
  type Delivery,
  deliverReplies,
  type Reply,
  recordDelivery,
} from "@farhand/engine";
import { inTurn } from "@farhand/store";
import { sql } from "kysely";
import { RateLimited, Undeliverable } from "./channel.ts";
import { keepOneCopy, removeCopies, watchForCopies } from "./copies.ts";
import { prepare } from "./outgoing.ts";
import type { Sources } from "./sources.ts";

const GIVE_UP_AFTER_MS = 20 * 3_600_000;
/** Ends any loop with another program that nothing else has caught. */
const MAX_REPLIES_AN_HOUR = 60;

/** An earlier attempt may have posted it, or may yet. */
const isDoubtful = (reply: Pick<Reply, "attempts">): boolean => reply.attempts > 1;

/** Sends the Outbox: one reply at a time in each Thread, in order, and each once. */
export function deliverOutbox(sources: Sources): void {
  const { effects } = sources.engine.store;
  const inThread = inTurn();
  effects.handle(deliverReplies, ({ teamId, threadId }) =>
    inThread(threadId, () => deliverThread(sources, teamId, threadId)),
  );
  effects.handle(removeCopies, ({ round, ...doubt }) => keepOneCopy(sources, doubt, round));
}

async function deliverThread(sources: Sources, teamId: string, threadId: string): Promise<void> {
  const { engine } = sources;
  for (;;) {
    const reply = await claimDelivery(engine.store, threadId);
    if (!reply) return;
    const record = (delivery: Delivery): Promise<void> => engine.command(teamId, (c) => endAttempt(c, reply, delivery));
    let externalId: string | undefined;
    try {
      externalId = await send(sources, reply);
    } catch (error) {
      const final =
        error instanceof Undeliverable ||
        (reply.attempts > 20 && Date.now() - reply.createdAt.getTime() > GIVE_UP_AFTER_MS);
      await record({ state: final ? "undeliverable" : "pending", problem: (error as Error).message });
      if (final) continue;
      if (!(error instanceof RateLimited)) throw error;
      return engine.store.transaction((tx) =>
        tx.store.effects.enqueue(tx, deliverReplies, { teamId, threadId }, error.retryAfterMs),
      );
    }
    await record({ state: "sent", externalId });
  }
}

/** It goes by the row and not by `reply`, since a replica that was frozen ends its attempt after later ones. */
async function endAttempt(c: Command, reply: Reply, delivery: Delivery): Promise<void> {
  await recordDelivery(c, reply, delivery);
  const now = await c.db
    .selectFrom("replies")
    .select(["attempts", "externalId"])
    .where("id", "=", reply.id)
    .executeTakeFirst();
  if (now?.externalId && isDoubtful(now)) await watchForCopies(c, { teamId: c.teamId, replyId: reply.id });
}

async function send(sources: Sources, reply: Reply): Promise<string | undefined> {
  const { connection, outgoing } = await prepare(sources, reply);
  const found = isDoubtful(reply) ? await connection.find?.(outgoing) : undefined;
  if (found) return found;

  const { rows } = await sql<{ mine: boolean; recent: number }>`
    select exists (select from replies r join replicas on replicas.id = r.replica where r.id = ${reply.id} and r.attempts = ${reply.attempts}) as mine,
      (select count(*) from replies where thread_id = ${reply.threadId} and external_id is not null
        and kind not in ('ack', 'status') and sent_at > now() - interval '1 hour') as recent`.execute(
    sources.engine.store.db,
  );
  // A replica that was frozen since its claim has been replaced, and must not send as well.
  if (!rows[0]?.mine) throw new Error("Another replica has taken this reply over.");
  if (rows[0].recent >= MAX_REPLIES_AN_HOUR) {
    throw new Undeliverable(
      `This Thread has had ${MAX_REPLIES_AN_HOUR} replies within an hour, which looks like a loop.`,
    );
  }
  return connection.send(outgoing);
}

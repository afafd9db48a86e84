import {
  type Command,
  claimDelivery,
  type Delivery,
  deliverReplies,
  getThread,
  getTrigger,
  type Reply,
  recordDelivery,
} from "@farhand/engine";
import type { Effect } from "@farhand/store";
import { sql } from "kysely";
import { type Connection, type Outgoing, RateLimited, Undeliverable } from "./channel.ts";
import type { Sources } from "./sources.ts";

const GIVE_UP_AFTER_MS = 20 * 3_600_000;
/** Ends any loop with another program that nothing else has caught. */
export const MAX_REPLIES_AN_HOUR = 60;
/** The pause before each look for copies. The later looks are for a sender that posts and dies without a word. */
const LOOKS_MS = [0, 5000, 60_000, 15 * 60_000];

interface Look {
  teamId: string;
  replyId: string;
  round: number;
}

const removeCopies: Effect<Look> = { name: "remove-copies" };

/** An earlier attempt may have posted it, or may yet. */
const isDoubtful = (reply: Pick<Reply, "attempts">): boolean => reply.attempts > 1;

/** Sends the Outbox: one reply at a time in each Thread, in order, and each once. */
export function deliverOutbox(sources: Sources): void {
  const busy = new Map<string, Promise<void>>();
  sources.engine.store.effects.handle(deliverReplies, async ({ teamId, threadId }) => {
    const run = (): Promise<void> => deliverThread(sources, teamId, threadId);
    const turn = (busy.get(threadId) ?? Promise.resolve()).then(run, run);
    busy.set(threadId, turn);
    await turn.finally(() => busy.get(threadId) === turn && busy.delete(threadId));
  });
  sources.engine.store.effects.handle(removeCopies, (look) => keepOneCopy(sources, look));
}

async function deliverThread(sources: Sources, teamId: string, threadId: string): Promise<void> {
  const { engine } = sources;
  for (
    let reply = await claimDelivery(engine.store, threadId);
    reply;
    reply = await claimDelivery(engine.store, threadId)
  ) {
    const claimed = reply;
    const record = (delivery: Delivery): Promise<void> =>
      engine.command(teamId, (c) => endAttempt(c, claimed, delivery));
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
  if (now?.externalId && isDoubtful(now)) {
    await c.store.effects.enqueue(c, removeCopies, { teamId: c.teamId, replyId: reply.id, round: 0 });
  }
}

/** No check before a request can stop a replica that freezes just after it, so what it posts late is deleted. */
async function keepOneCopy(sources: Sources, look: Look): Promise<void> {
  const { store } = sources.engine;
  const reply = await store.db.selectFrom("replies").selectAll().where("id", "=", look.replyId).executeTakeFirst();
  if (!reply) return;
  try {
    const { connection, outgoing } = await prepare(sources, reply);
    if (!connection.copies) return;
    const copies = await connection.copies(outgoing);
    // A person may have deleted the recorded one.
    const kept = copies.find(({ id }) => id === reply.externalId) ?? copies[0];
    for (const copy of copies) if (copy.id !== kept?.id) await copy.remove();
  } catch (error) {
    if (error instanceof Undeliverable) return;
    throw error;
  }
  const round = look.round + 1;
  const pause = LOOKS_MS[round];
  if (pause) await store.transaction((tx) => store.effects.enqueue(tx, removeCopies, { ...look, round }, pause));
}

async function prepare(sources: Sources, reply: Reply): Promise<{ connection: Connection; outgoing: Outgoing }> {
  const reader = { db: sources.engine.store.db, teamId: reply.teamId };
  const thread = await getThread(reader, reply.threadId);
  const { connection } = (await sources.get(thread.sourceId)) ?? {};
  if (!connection) throw new Undeliverable("Its Source has been removed.");
  const outgoing: Outgoing = {
    reply,
    thread,
    text: [reply.text, reply.footer].filter(Boolean).join("\n\n"),
    trigger: reply.triggerId ? await getTrigger(reader, reply.triggerId) : undefined,
    link: `${sources.serverUrl}/${reply.ticketId ? `tickets/${reply.ticketId}` : `threads/${thread.id}`}`,
  };
  return { connection, outgoing };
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

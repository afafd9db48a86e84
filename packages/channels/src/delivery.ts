import { type Delivery, deliverReplies, getThread, getTrigger, type Reply, recordDelivery } from "@farhand/engine";
import { vacant } from "@farhand/store";
import { sql } from "kysely";
import { type Outgoing, RateLimited, Undeliverable } from "./channel.ts";
import type { Sources } from "./sources.ts";

const GIVE_UP_AFTER_MS = 20 * 3_600_000;
/** Ends any loop with another program that nothing else has caught. */
export const MAX_REPLIES_AN_HOUR = 60;

/** Sends the Outbox: one reply at a time in each Thread, in order, and each once. */
export function deliverOutbox(sources: Sources): void {
  const busy = new Map<string, Promise<void>>();
  sources.engine.store.effects.handle(deliverReplies, async ({ teamId, threadId }) => {
    const run = (): Promise<void> => deliverThread(sources, teamId, threadId);
    const turn = (busy.get(threadId) ?? Promise.resolve()).then(run, run);
    busy.set(threadId, turn);
    await turn.finally(() => busy.get(threadId) === turn && busy.delete(threadId));
  });
}

async function deliverThread(sources: Sources, teamId: string, threadId: string): Promise<void> {
  const { engine } = sources;
  for (let reply = await claimNext(sources, threadId); reply; reply = await claimNext(sources, threadId)) {
    const claimed = reply;
    const record = (delivery: Delivery): Promise<void> =>
      engine.command(teamId, (c) => recordDelivery(c, claimed, delivery));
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
    if (externalId) await retractIfSecond(sources, reply, externalId);
  }
}

/** A replica that froze just as it sent may post after its successor has. Whichever is recorded second takes its post back. */
async function retractIfSecond(sources: Sources, reply: Reply, own: string): Promise<void> {
  const { db } = sources.engine.store;
  const recorded = await db.selectFrom("replies").select("externalId").where("id", "=", reply.id).executeTakeFirst();
  if (!recorded?.externalId || recorded.externalId === own) return;
  const thread = await getThread({ db, teamId: reply.teamId }, reply.threadId);
  await (await sources.get(thread.sourceId))?.connection.retract?.(reply, thread, own);
}

/** The attempt is counted before it is made, so whoever comes next knows to look before sending. */
function claimNext({ engine: { store } }: Sources, threadId: string): Promise<Reply | undefined> {
  return store.db
    .updateTable("replies")
    .set({ replica: store.replica.id, attempts: sql`attempts + 1` })
    .where(
      sql<boolean>`id = (select id from replies where thread_id = ${threadId} and state in ('wording', 'pending') order by seq limit 1)`,
    )
    .where("state", "=", "pending")
    .where(sql<boolean>`(select held_at is null from teams where id = replies.team_id)`)
    .where((eb) => eb.or([eb("replica", "=", store.replica.id), vacant("replies.replica")]))
    .returningAll()
    .executeTakeFirst();
}

async function send(sources: Sources, reply: Reply): Promise<string | undefined> {
  const { db } = sources.engine.store;
  const reader = { db, teamId: reply.teamId };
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
  const found = reply.attempts > 1 ? await connection.find?.(outgoing) : undefined;
  if (found) return found;

  const { rows } = await sql<{ mine: boolean; recent: number }>`
    select exists (select from replies r join replicas on replicas.id = r.replica where r.id = ${reply.id} and r.attempts = ${reply.attempts}) as mine,
      (select count(*) from replies where thread_id = ${thread.id} and external_id is not null
        and kind not in ('ack', 'status') and sent_at > now() - interval '1 hour') as recent`.execute(db);
  // A replica that was frozen since its claim has been replaced, and must not send as well.
  if (!rows[0]?.mine) throw new Error("Another replica has taken this reply over.");
  if (rows[0].recent >= MAX_REPLIES_AN_HOUR) {
    throw new Undeliverable(
      `This Thread has had ${MAX_REPLIES_AN_HOUR} replies within an hour, which looks like a loop.`,
    );
  }
  return connection.send(outgoing);
}

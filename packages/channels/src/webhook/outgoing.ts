import { setTimeout as sleep } from "node:timers/promises";
import type { Db, Json } from "@farhand/store";
import { Webhook } from "standardwebhooks";
import { RateLimited, type Source, Undeliverable } from "../channel.ts";
import { publicFetch } from "../public-fetch.ts";
import { watchTeam } from "../watch.ts";
import type { WebhookSettings } from "./settings.ts";

export const OWN_PREFIX = "farhand_";

const TIMEOUT_MS = 15_000;
const KEPT_MS = 3 * 24 * 3_600_000;
const HEALTH_EVERY_MS = 60_000;
const LONGEST_WAIT_MS = 3_600_000;
/** The receiver will never take this one event. Not 400, which is also how many answer a wrong signature. */
const BAD_EVENT = [413, 422];
export const GONE = "The receiver answered 410 Gone, so nothing more is sent. Save the settings to start again.";

export interface Event {
  uid: string;
  type: string;
  createdAt: Date;
  data: Json;
}

/** Whether anything is sent. Without an address nothing is, nor once the receiver has said that it is gone. */
export async function setSending(db: Db, id: string, followsTickets: boolean): Promise<void> {
  await db.updateTable("sources").set({ followsTickets }).where("id", "=", id).execute();
  if (!followsTickets) await db.deleteFrom("ticketEvents").where("sourceId", "=", id).execute();
}

export async function isSending({ id, engine }: Source): Promise<boolean> {
  const source = engine.store.db.selectFrom("sources").select("followsTickets").where("id", "=", id);
  return (await source.executeTakeFirstOrThrow()).followsTickets;
}

export async function deliver(source: Source<WebhookSettings>, event: Event, stop?: AbortSignal): Promise<void> {
  const { url, secret } = source.settings;
  const body = JSON.stringify({ type: event.type, timestamp: event.createdAt.toISOString(), data: event.data });
  const [id, now] = [OWN_PREFIX + event.uid, new Date()];
  const response = await publicFetch(url, {
    method: "POST",
    body,
    redirect: "manual",
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]),
    headers: {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": new Webhook(secret).sign(id, now, body),
    },
  });
  await response.body?.cancel();
  if (response.ok) return;
  if (response.status === 410) {
    await source.engine.store.transaction(({ db }) => setSending(db, source.id, false));
    await source.saveCursor({}, GONE);
    throw new Undeliverable(GONE);
  }
  const problem = `${new URL(url).host} answered ${response.status}. Check the address and the secret.`;
  if (BAD_EVENT.includes(response.status)) throw new Undeliverable(problem);
  // Either seconds or a date.
  const after = response.headers.get("retry-after") ?? "";
  const waitMs = /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  throw waitMs > 0 ? new RateLimited(Math.min(waitMs, LONGEST_WAIT_MS)) : new Error(problem);
}

/** Sends the queued changes of stage, oldest first and at least once. */
export async function sendTicketEvents(source: Source<WebhookSettings>, signal: AbortSignal): Promise<void> {
  const { store } = source.engine;
  const queue = store.db.selectFrom("ticketEvents").selectAll().where("sourceId", "=", source.id).orderBy("seq");
  const remove = store.db.deleteFrom("ticketEvents").where("sourceId", "=", source.id);
  await remove.where("createdAt", "<", new Date(Date.now() - KEPT_MS)).execute();
  let healthyAt = 0;

  for await (const _ of watchTeam(store, source.teamId, signal)) {
    for (let event = await queue.limit(1).executeTakeFirst(); event; event = await queue.limit(1).executeTakeFirst()) {
      const data = { ...event.data, url: `${source.serverUrl}/tickets/${event.ticketId}` };
      try {
        await deliver(source, { ...event, data }, signal);
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof RateLimited) {
          await source.saveCursor({}, error.message);
          healthyAt = 0;
          await sleep(error.retryAfterMs, undefined, { signal }).catch(() => {});
          continue;
        }
        if (!(error instanceof Undeliverable)) throw error;
        source.log.warn(`Dropped ${event.type} for ${event.ticketId}: ${error.message}`);
      }
      await remove.where("seq", "=", event.seq).execute();
    }
    if (Date.now() - healthyAt > HEALTH_EVERY_MS) {
      await source.saveCursor({}, (await isSending(source)) ? undefined : GONE);
      healthyAt = Date.now();
    }
  }
}

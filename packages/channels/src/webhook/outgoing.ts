import { setTimeout as sleep } from "node:timers/promises";
import type { Json } from "@farhand/store";
import { Webhook } from "standardwebhooks";
import { RateLimited, type Source, Undeliverable } from "../channel.ts";
import { publicFetch } from "../public-fetch.ts";
import { watchTeam } from "../watch.ts";
import type { WebhookSettings } from "./settings.ts";

export const OWN_PREFIX = "farhand_";

const TIMEOUT_MS = 15_000;
const KEPT_MS = 3 * 24 * 3_600_000;
const HEALTH_EVERY_MS = 60_000;
/** The receiver will never take this one event. Any other failure is the receiver's, and passes. */
const BAD_EVENT = [400, 413, 422];

export interface Event {
  uid: string;
  type: string;
  createdAt: Date;
  data: Json;
}

export async function deliver({ url, secret }: WebhookSettings, event: Event, stop?: AbortSignal): Promise<void> {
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
  const wait = Number(response.headers.get("retry-after"));
  if (response.status === 429 && wait > 0) throw new RateLimited(Math.min(wait, 3600) * 1000);
  const problem = `${new URL(url).host} answered ${response.status}. Check the address and the secret.`;
  throw BAD_EVENT.includes(response.status) ? new Undeliverable(problem) : new Error(problem);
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
        await deliver(source.settings, { ...event, data }, signal);
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof RateLimited) {
          await sleep(error.retryAfterMs, undefined, { signal }).catch(() => {});
          continue;
        }
        if (!(error instanceof Undeliverable)) throw error;
        source.log.warn(`Dropped ${event.type} for ${event.ticketId}: ${error.message}`);
      }
      await remove.where("seq", "=", event.seq).execute();
    }
    if (Date.now() - healthyAt > HEALTH_EVERY_MS) {
      await source.saveCursor({});
      healthyAt = Date.now();
    }
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Row } from "@farhand/store";
import { RateLimited, type Source, Undeliverable } from "../channel.ts";

const MINUTE = 60_000;
const HEALTH_EVERY_MS = 5 * MINUTE;
/** Allows for the service's clock, and for messages that appear in history late. */
export const OVERLAP_MS = 2 * MINUTE;
/** History lists topics by when they began, so it is read from this much earlier to find new replies and edits. */
export const LOOK_BACK_MS = 24 * 60 * MINUTE;
const REDIAL_MS = 1000;

export interface Socket {
  /** Settles when the socket has closed, from either end. */
  closed: Promise<unknown>;
  close(): unknown;
}

export interface ChatListener {
  /** Absent where events come by webhook. */
  dial?: (() => Promise<Socket>) | undefined;
  /** How often history is read while the connection lasts. */
  readEveryMinutes: number;
  /** Stores whatever was said or edited since then. `afterGap`: nobody was listening for some of that time. */
  catchUp(since: Date, signal: AbortSignal, afterGap: boolean): Promise<void>;
}

/**
 * Events make a chat prompt; history makes it complete. Only a reading of history moves the cursor, so an event
 * that was lost in any way is found at the next connection, or the next reading.
 */
export async function listenToChat(source: Source, listener: ChatListener, stop: AbortSignal): Promise<void> {
  const { dial, catchUp, readEveryMinutes } = listener;
  while (!stop.aborted) {
    const socket = await dial?.();
    const dropped = new AbortController();
    void socket?.closed.then(() => dropped.abort());
    const signal = AbortSignal.any([stop, dropped.signal]);
    try {
      for (let afterGap = true; ; afterGap = false) {
        signal.throwIfAborted();
        const startedAt = Date.now();
        const readAt = Number((await source.readCursor())?.readAt ?? 0);
        await catchUp(new Date(Math.max(readAt - OVERLAP_MS, source.createdAt.getTime())), signal, afterGap);
        do {
          await source.saveCursor({ readAt: startedAt });
          await sleep(HEALTH_EVERY_MS, undefined, { signal });
        } while (Date.now() < startedAt + readEveryMinutes * MINUTE);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      await socket?.close();
    }
    await sleep(REDIAL_MS, undefined, { signal: stop }).catch(() => {});
  }
}

/** Waits out rate limits. */
export async function patiently<Result>(signal: AbortSignal, request: () => Promise<Result>): Promise<Result> {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof RateLimited)) throw error;
      await sleep(error.retryAfterMs, undefined, { signal });
    }
  }
}

/** For `catch`: a chat or topic that is gone, or closed to Farhand, must not stop the reading of the others. */
export function unlessGone(error: unknown): undefined {
  if (!(error instanceof Undeliverable)) throw error;
}

/** Threads that are read however old they are: direct messages, and topics that an open Ticket follows. */
export function followedThreads(source: Source): Promise<Pick<Row<"threads">, "address" | "openEnded">[]> {
  const { db } = source.engine.store;
  const threads = db.selectFrom("threads").select(["address", "openEnded"]).where("sourceId", "=", source.id);
  const subscribed = db
    .selectFrom("tickets")
    .innerJoin("subscriptions", "subscriptions.ticketId", "tickets.id")
    .select("subscriptions.threadId")
    .where("tickets.teamId", "=", source.teamId)
    .where("tickets.outcome", "is", null);
  return threads.where((eb) => eb("openEnded", "=", true).or("id", "in", subscribed)).execute();
}

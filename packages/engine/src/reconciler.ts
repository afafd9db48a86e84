import type { Audience } from "@farhand/protocol";
import { type Repeater, repeat, vacant } from "@farhand/store";
import { sql } from "kysely";
import { type Desk, wakeDesk } from "./admission/decisions.ts";
import { type Command, getTicket } from "./command.ts";
import type { Engine } from "./engine.ts";
import { reviewWait, reviewWaitLater, WORTH_REVIEW } from "./machines/waiting.ts";
import { scheduleReply } from "./outbox.ts";
import { ringTimer } from "./tickets/idle.ts";
import { wakeAgents } from "./tickets/inputs.ts";

const TIMERS_MS = 2000;
const RECONCILE_MS = 30_000;
const BATCH = 200;

/** Rebuilds due work from the rows, so that a lost wake-up only delays. Safe on every replica at once. */
export class Reconciler {
  #tasks: Repeater[] = [];
  #unsubscribe = (): void => {};
  /** Waiting Tickets are visited a batch at a time, so a pass costs the same however many wait. */
  #waitingAfter = 0;

  constructor(private readonly engine: Engine) {}

  start(): void {
    const { log, signals, effects } = this.engine.store;
    effects.handle(reviewWaitLater, ({ teamId, ticketId }) =>
      this.engine.command(teamId, (c) => reviewWait(c, ticketId)),
    );
    const reconcile = repeat(log, "Reconciling", RECONCILE_MS, () => this.reconcile());
    this.#tasks = [reconcile, repeat(log, "Ringing timers", TIMERS_MS, () => this.ringTimers())];
    this.#unsubscribe = signals.on("vacancy", reconcile.kick);
  }

  async stop(): Promise<void> {
    this.#unsubscribe();
    await Promise.all(this.#tasks.map((task) => task.stop()));
  }

  async ringTimers(): Promise<void> {
    const due = this.#tickets().where(sql<boolean>`wake_at <= now()`).limit(BATCH);
    await this.#each(await due.execute(), (c, { id }) => ringTimer(c, id));
  }

  async reconcile(): Promise<void> {
    await this.#forgottenClaims();
    await this.#orphanedReplies();
    await this.#idleDesks();
    await this.#stalledTickets();
    const waiting = await this.#tickets()
      .select(["seq", WORTH_REVIEW.as("due")])
      .where(sql<boolean>`stage = 'waiting_for_endpoint'`)
      .where("seq", ">", this.#waitingAfter)
      .orderBy("seq")
      .limit(BATCH / 4)
      .execute();
    this.#waitingAfter = waiting.length < BATCH / 4 ? 0 : (waiting.at(-1)?.seq ?? 0);
    const due = waiting.filter((ticket) => ticket.due);
    await this.#each(due, (c, { id }) => reviewWait(c, id));
  }

  /** If the database was away when an attempt ended, this replica still holds the reply, and no other will touch it. */
  async #forgottenClaims(): Promise<void> {
    const { db, replica, effects } = this.engine.store;
    const own = sql<boolean>`state <> 'sent' and state <> 'undeliverable' and replica = ${replica.id}`;
    for (const reply of await db.selectFrom("replies").select(["id", "threadId", "attempts"]).where(own).execute()) {
      const running = effects.running as { threadId?: string; replyId?: string }[];
      if (running.some(({ threadId, replyId }) => threadId === reply.threadId || replyId === reply.id)) continue;
      const unchanged = db.updateTable("replies").where(own).where("id", "=", reply.id);
      await unchanged.where("attempts", "=", reply.attempts).set({ replica: null, problem: null }).execute();
    }
  }

  /** Those that a dead replica was sending, and those whose effect died before it could claim them. */
  async #orphanedReplies(): Promise<void> {
    const replies = await this.engine.store.db
      .selectFrom("replies")
      .select(["id", "teamId", "threadId", "state"])
      .where(sql<boolean>`state <> 'sent' and state <> 'undeliverable' and (problem is null or replica is not null)`)
      .where(vacant("replies.replica"))
      .limit(BATCH)
      .execute();
    await this.#each(replies, scheduleReply);
  }

  async #idleDesks(): Promise<void> {
    const { rows } = await sql<{ teamId: string; owner: Desk; audience: Audience }>`
      select distinct team_id, owner, audience from triggers t
      where owner in ('router', 'assessor') and not exists (
        select from sessions s where s.team_id = t.team_id and s.kind = t.owner and s.subject = t.audience
          and (s.replica is not null or s.due_at is not null))`.execute(this.engine.store.db);
    await this.#each(rows, (c, { owner, audience }) => wakeDesk(c, owner, audience));
  }

  /** A slot whose holder neither thinks nor waits for a machine: a result's wake-up was lost. */
  async #stalledTickets(): Promise<void> {
    const stalled = await this.#tickets()
      .where(sql<boolean>`slot
        and not exists (select from sessions where subject = tickets.id and (replica is not null or due_at is not null))
        and not exists (select from calls where ticket_id = tickets.id and state in ('queued', 'sent', 'job') and not quiet)`)
      .execute();
    await this.#each(stalled, async (c, { id }) => wakeAgents(c, await getTicket(c, id)));
  }

  #tickets() {
    return this.engine.store.db.selectFrom("tickets").select(["id", "teamId"]);
  }

  /** One item that keeps failing holds up no other. */
  async #each<Item extends { teamId: string }>(
    items: Item[],
    work: (c: Command, item: Item) => Promise<void>,
  ): Promise<void> {
    for (const item of items) {
      await this.engine
        .command(item.teamId, (c) => work(c, item))
        .catch((err) => this.engine.store.log.warn({ err, item }, "Could not reconcile an item"));
    }
  }
}

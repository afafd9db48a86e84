import { setTimeout as sleep } from "node:timers/promises";
import {
  getTicket,
  knowsTooMuch,
  type MonthSpend,
  monthSpend,
  monthUse,
  owedTriggers,
  report,
  type Ticket,
  ticketUse,
  unpricedTokens,
  WARN_AT,
  warnOfBudget,
} from "@farhand/engine";
import { backoff, type Mind, type Model, type ModelError, type Rest, type Session, type Usage } from "@farhand/loop";
import { isProviderTrouble, waitOutTrouble } from "../model-trouble.ts";
import type { TeamSetup } from "../models.ts";
import { prompt } from "../prompts.ts";
import type { Services } from "../services.ts";
import { COMPACT_AT, compact, dropRefused, openWork } from "./compaction.ts";
import { refreshTicket, type WorkerContext, type WorkerTool } from "./context.ts";
import { startAfresh } from "./fresh-start.ts";
import { subagentTools, workerTools } from "./tools/index.ts";

const MAX_RESULT_TOKENS = 12_000;
const RECORD_AFTER_MS = 100;
const MAX_FAILURES = 4;
/** Others spend too, and slots and the Policy change, so what the Worker knows is read again this often. */
const REFRESH_MS = 2000;

/** A Worker, or one of its subagents, while it holds its Session. */
export class Worker implements Mind<WorkerContext> {
  #readAt = Date.now();
  /** Apart from the Ticket's row, which tools read again while some requests are still unrecorded. */
  #spent: Pick<Ticket, "cost" | "unpricedTokens">;
  readonly #unrecorded: Usage[] = [];
  #recording: Promise<void> = Promise.resolve();
  /** Failures in a row that were the request's or the answer's fault. The Session's count includes outages. */
  #faults = 0;
  #warned = new Set<string>();

  private constructor(
    private readonly session: Session,
    readonly context: WorkerContext,
    readonly tools: readonly WorkerTool[],
    private setup: TeamSetup,
    private month: MonthSpend,
  ) {
    this.#spent = { ...context.work.ticket };
  }

  static async open(services: Services, session: Session): Promise<Worker> {
    const { store, models } = services;
    const { teamId, subject } = session;
    const [ticket, setup, month] = await Promise.all([
      getTicket({ db: store.db, teamId }, subject),
      models.setup(teamId),
      monthSpend(store.db, teamId),
    ]);
    const maxResultTokens = Math.min(MAX_RESULT_TOKENS, setup.worker.window / 10);
    const context = { ...services, work: { ticket, policy: setup.policy, maxResultTokens } };
    const announce = (): void => {
      store.signals.send("change", {
        team: teamId,
        audience: context.work.ticket.audience,
        kind: "transcript",
        id: subject,
      });
    };
    session.events.on("commit", announce);
    // The claim itself may have moved the inbox into the log.
    announce();
    return new Worker(
      session,
      context,
      session.kind === "subagent" ? subagentTools : await workerTools(context),
      setup,
      month,
    );
  }

  get system(): string {
    return prompt(this.session.kind === "subagent" ? "subagent" : "worker", this.setup.policy.prompts.worker);
  }

  get model(): Model {
    return this.setup.worker;
  }

  get maxResultTokens(): number {
    return this.context.work.maxResultTokens;
  }

  async prepare(): Promise<Rest | undefined> {
    const { session, context } = this;
    const { ticket } = context.work;
    const hasNews = session.log.at(-1)?.kind === "input";
    if (hasNews || ticket.outcome || !ticket.slot || Date.now() - this.#readAt > REFRESH_MS) await this.#refresh();
    if (context.work.ticket.outcome) return { why: "idle" };
    if (!context.work.ticket.slot) return { why: "retry", retryInMs: 0 };
    if (!(await this.#withinBudget())) return { why: "idle" };
    if (session.kind === "worker" && knowsTooMuch(context.work.ticket))
      await startAfresh(session, context, await openWork(context.store.db, session));
    if (session.tokens > this.model.window * COMPACT_AT) await this.#compact(this.model.window);
    return undefined;
  }

  used(usage: Usage): void {
    for (const spender of [this.#spent, this.month]) {
      spender.cost += usage.cost ?? 0;
      spender.unpricedTokens += unpricedTokens(usage);
    }
    // Recorded beside the steps, not among them, and quick ones together.
    if (this.#unrecorded.push(usage) === 1) setTimeout(() => this.record(), RECORD_AFTER_MS).unref();
  }

  async failed(error: ModelError): Promise<number | undefined> {
    const { session, context } = this;
    if (isProviderTrouble(error)) {
      return waitOutTrouble(context.engine, session, error, async (c) =>
        (await owedTriggers(c, session.subject)).map(({ threadId }) => threadId),
      );
    }
    this.#faults = session.failures === 1 ? 1 : this.#faults + 1;
    if (this.#faults < MAX_FAILURES) {
      if (error.fault === "garbled") return sleep(backoff(this.#faults), 0, { signal: session.signal });
      if (error.fault === "rejected" && (await dropRefused(session, "result", error.message))) return 0;
      if (error.fault === "overflow") {
        // Made smaller each time, in case the window is smaller than the provider let on.
        const window = Math.min(this.model.window, session.tokens) / this.#faults;
        return this.#compact(window).then(
          () => 0,
          () => backoff(session.failures),
        );
      }
    }
    if (error.fault === "rejected") await dropRefused(session, "input", error.message);
    session.failures = 0;
    const cause =
      error.fault === "overflow" ? "the work does not fit the model's window, even when summarised" : error.message;
    await this.#giveUp(
      "failed",
      `${session.subject} has stopped, and what you last wrote may not have been read: ${cause}\nReply to try again.`,
    );
    return undefined;
  }

  /** Writes the accounts up to now. */
  record(): Promise<void> {
    const { kind, subject } = this.session;
    const requests = this.#unrecorded.splice(0);
    if (requests.length > 0) this.#recording = this.#recording.then(() => this.setup.record(kind, requests, subject));
    return this.#recording;
  }

  async #refresh(): Promise<void> {
    const { store, models, work } = this.context;
    await this.record();
    const { teamId } = this.session;
    [this.setup, this.month] = await Promise.all([
      models.setup(teamId),
      monthSpend(store.db, teamId),
      refreshTicket(this.context),
    ]);
    work.policy = this.setup.policy;
    this.#spent = { ...work.ticket };
    this.#readAt = Date.now();
  }

  async #withinBudget(): Promise<boolean> {
    const { engine, work } = this.context;
    const { ticket, policy } = work;
    const { cost, unpricedTokens } = this.#spent;
    for (const budget of [
      ticketUse(policy, { ...ticket, cost, unpricedTokens }),
      monthUse(policy, this.month, ticket.silent),
    ]) {
      if (budget.share >= 1) {
        await this.#giveUp("blocked", `${ticket.id} is paused, because I have used ${budget.name}. ${budget.remedy}`);
        return false;
      }
      if (budget.share >= WARN_AT && !ticket.silent && !this.#warned.has(budget.key)) {
        this.#warned.add(budget.key);
        await engine.command(ticket.teamId, (c) => warnOfBudget(c, budget, ticket.threadId));
      }
    }
    return true;
  }

  /** A subagent just ends, and its Worker is told so. */
  async #giveUp(status: "blocked" | "failed", text: string): Promise<void> {
    const { session, context } = this;
    if (session.kind === "subagent") return;
    await context.engine.command(session.teamId, async (c) => {
      const ticket = await getTicket(c, session.subject);
      if (!ticket.outcome && ticket.report !== status) await report(c, ticket.id, { status, text, byCode: true });
    });
  }

  async #compact(window: number): Promise<void> {
    const { session, context } = this;
    await compact(session, {
      model: this.model,
      window,
      openWork: await openWork(context.store.db, session),
      used: async (usage) => this.used(usage),
    });
  }
}

import {
  countAttempt,
  getTrigger,
  monthSpend,
  monthUse,
  setAside,
  type Trigger,
  tag,
  WARN_AT,
  waitingFor,
  warnOfBudget,
} from "@farhand/engine";
import {
  type Agent,
  backoff,
  type Mind,
  type ModelError,
  needsAnswer,
  runTurn,
  type Session,
  type Usage,
} from "@farhand/loop";
import type { Audience } from "@farhand/protocol";
import type { Line } from "../context/lines.ts";
import { routerViewer } from "../context/viewer.ts";
import { deskAgent } from "../desk.ts";
import { isProviderTrouble, waitOutTrouble } from "../model-trouble.ts";
import type { TeamSetup } from "../models.ts";
import { prompt } from "../prompts.ts";
import type { Services } from "../services.ts";
import { confinements, type Item, nextBatch } from "./batch.ts";
import { board, Shown } from "./board.ts";
import { currentBatch, RECALL_TOKENS, type RouterContext } from "./context.ts";
import { routerTools } from "./tools/index.ts";

/** No request is larger, however long the history. The shares below leave room for the prompt and a few recalls. */
const WINDOW = 15_000;
const BOARD_SHARE = 0.17;
const BATCH_SHARE = 0.25;
const RESTART_SHARE = 0.35;

const MAX_BATCH = 30;
const MAX_ATTEMPTS = 3;
const MAX_REQUESTS_A_TURN = 6;
const MAX_GARBLED = 2;

export function routerAgent(services: Services): Agent {
  return deskAgent(services, "router", async (session) => {
    const router = new Router(services, session, await services.models.setup(session.teamId));
    await router.resume();
    return runTurn(session, router);
  });
}

class Router implements Mind<RouterContext> {
  readonly tools = routerTools;
  readonly maxResultTokens = RECALL_TOKENS;
  context: RouterContext;
  #lastFault = "The model did not come to a decision.";

  constructor(
    private readonly services: Services,
    private readonly session: Session,
    private setup: TeamSetup,
  ) {
    this.context = {
      ...services,
      viewer: routerViewer(services.store.db, session.teamId, session.subject as Audience),
    };
  }

  get system(): string {
    return prompt("router", this.setup.policy.prompts.router);
  }

  get model(): TeamSetup["router"] {
    return this.setup.router;
  }

  get #window(): number {
    return Math.min(WINDOW, this.model.window * 0.8);
  }

  /** Goes on seeing what it saw when its last batch was put to it. */
  async resume(): Promise<void> {
    const [repository] = (await confinements(this.context.viewer, currentBatch(this.session.log))).values();
    this.#confine(repository);
  }

  /** Whatever arrives during a turn joins the next. */
  async intake(): Promise<void> {
    const { session } = this;
    if (needsAnswer(session.log)) {
      const turn = session.log.slice(session.log.findLastIndex(({ kind }) => kind === "input"));
      const requests = turn.filter(({ kind }) => kind === "answer").length;
      if (requests < MAX_REQUESTS_A_TURN && session.tokens < this.#window) return;
      await session.restart([]);
    }
    const waiting = await this.#sameReach(await this.#waiting());
    const batch = await nextBatch(this.context.viewer, waiting, this.#window * BATCH_SHARE);
    if (batch.length > 0) await this.#present(batch);
  }

  used(usage: Usage): void {
    void this.setup.record("router", usage);
  }

  async failed(error: ModelError): Promise<number> {
    const { session, services } = this;
    if (isProviderTrouble(error)) {
      return waitOutTrouble(services.engine, session, error, async (c) =>
        (await waitingFor(c, "router", this.context.viewer.audience, 200)).map(({ threadId }) => threadId),
      );
    }
    if (error.fault === "garbled" && session.failures <= MAX_GARBLED) return backoff(session.failures);
    // Whatever upset the provider must leave the window, or it would spoil every later request.
    this.#lastFault = error.message;
    session.failures = 0;
    await session.restart([]);
    return 0;
  }

  /** A Member of one repository shares neither a batch nor a window with anyone who may see more. */
  async #sameReach(waiting: Trigger[]): Promise<Trigger[]> {
    const [first] = waiting;
    if (!first) return [];
    const confined = await confinements(
      this.context.viewer,
      waiting.map(({ id }) => id),
    );
    const repository = confined.get(first.id);
    if (repository && repository !== this.context.viewer.repository) await this.session.restart([]);
    this.#confine(repository);
    const end = waiting.findIndex(({ id }) => confined.get(id) !== repository);
    return end < 0 ? waiting : waiting.slice(0, end);
  }

  #confine(repository: string | undefined): void {
    const { db, teamId, audience } = this.context.viewer;
    this.context = { ...this.services, viewer: routerViewer(db, teamId, audience, repository) };
  }

  /** Sets aside what cannot be decided, and returns the rest. */
  async #waiting(): Promise<Trigger[]> {
    const { engine, models } = this.services;
    const { viewer } = this.context;
    const waiting = await waitingFor(viewer, "router", viewer.audience, MAX_BATCH);
    const [first] = waiting;
    if (!first) return [];
    this.setup = await models.setup(viewer.teamId);
    const budget = monthUse(this.setup.policy, await monthSpend(viewer.db, viewer.teamId));
    const hopeless = waiting.filter(({ attempts }) => attempts >= MAX_ATTEMPTS || budget.share >= 1);
    if (hopeless.length === 0 && budget.share < WARN_AT) return waiting;

    await engine.command(viewer.teamId, async (c) => {
      const reason = budget.share >= 1 ? `I have used ${budget.name}. ${budget.remedy}` : this.#lastFault;
      for (const { id } of hopeless) await setAside(c, await getTrigger(c, id), reason);
      await warnOfBudget(c, budget, first.threadId);
    });
    return hopeless.length > 0 ? this.#waiting() : waiting;
  }

  async #present(batch: Item[]): Promise<void> {
    const { session, services } = this;
    const { viewer } = this.context;
    const again = batch.some(({ trigger }) => currentBatch(session.log).includes(trigger.id));
    const full = session.tokens > this.#window * RESTART_SHARE;
    if (full || (await this.#holdsForgottenFact())) await session.restart([]);

    const shown = new Shown(session.log);
    // On the last try other messages are left out, in case it is one of those that the provider refuses.
    const lastTry = batch.some(({ trigger }) => trigger.attempts === MAX_ATTEMPTS - 1);
    const news = (lines: Line[]): string[] => shown.news(lastTry ? lines.filter(({ id }) => !/^[ER]/.test(id)) : lines);
    const parts = news(await board(viewer, this.#window * BOARD_SHARE));
    for (const { trigger, context, text } of batch) {
      parts.push(...news(context), text);
      shown.news([{ id: trigger.id, text }]);
    }
    if (again) parts.push(tag("notice", {}, "This still has no outcome. Give it one with a tool call."));
    const refs = batch.map(({ trigger }) => trigger.id);
    await session.commit(async (tx) => {
      await services.engine.within(tx, session.teamId, (c) => countAttempt(c, "router", refs));
      return { kind: "input", text: parts.join("\n"), refs };
    });
  }

  async #holdsForgottenFact(): Promise<boolean> {
    const { facts } = new Shown(this.session.log);
    if (facts.length === 0) return false;
    return (
      (await this.services.store.db.selectFrom("facts").select("id").where("id", "in", facts).execute()).length <
      facts.length
    );
  }
}

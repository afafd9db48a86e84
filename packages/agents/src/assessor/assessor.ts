import {
  applyRule,
  type Command,
  countAttempt,
  decide,
  getThread,
  getTrigger,
  joinTicket,
  monthSpend,
  monthUse,
  setAside,
  type Trigger,
  WARN_AT,
  waitingFor,
  warnAdmins,
} from "@farhand/engine";
import { type Agent, ModelError, type Rest, type Session } from "@farhand/loop";
import { type Audience, Refusal, type Rule } from "@farhand/protocol";
import type { Db } from "@farhand/store";
import { deskAgent } from "../desk.ts";
import { isProviderTrouble, waitOutTrouble } from "../model-trouble.ts";
import type { Services } from "../services.ts";
import { assess, type Case, type Judgement } from "./assess.ts";

const MAX_BATCH = 20;
const MAX_ATTEMPTS = 3;

/** Its Session has no log, since each request is isolated. The lease is what gives a Thread one evaluation at a time. */
export function assessorAgent(services: Services): Agent {
  return deskAgent(services, "assessor", async (session): Promise<Rest> => {
    const reader = { db: services.store.db, teamId: session.teamId };
    for (;;) {
      const [first, ...others] = await waitingFor(reader, "assessor", session.subject as Audience, MAX_BATCH);
      if (!first) return { why: "idle" };
      const retryInMs = await evaluate(services, session, [first, ...(await companions(reader, first, others))]);
      if (retryInMs) return { why: "retry", retryInMs };
    }
  });
}

/** Only one conversation shares a request, so that one issue's text cannot sway the judgement of another. */
async function companions(reader: { db: Db; teamId: string }, first: Trigger, others: Trigger[]): Promise<Trigger[]> {
  if (first.attempts > 0) return [];
  const { id, chat, place, sourceId } = await getThread(reader, first.threadId);
  const threads = await Promise.all(others.map(({ threadId }) => getThread(reader, threadId)));
  const together = threads.filter(
    (each) => each.id === id || (chat && place && each.place === place && each.sourceId === sourceId),
  );
  return others.filter(({ threadId, attempts }) => attempts === 0 && together.some((each) => each.id === threadId));
}

/** Returns how long to wait, if the model is away. */
async function evaluate(
  { store, engine, models }: Services,
  session: Session,
  triggers: Case["triggers"],
): Promise<number | undefined> {
  const { teamId, signal } = session;
  const setup = await models.setup(teamId);

  async function conclude(work: (c: Command, trigger: Trigger) => Promise<void>): Promise<undefined> {
    for (const { id } of triggers) {
      const attempt = (step: typeof work): Promise<void> =>
        engine.command(teamId, async (c) => {
          const trigger = await getTrigger(c, id);
          if (trigger.owner === "assessor") await step(c, trigger);
        });
      await attempt(work).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        return attempt((c, trigger) => setAside(c, trigger, error.message));
      });
    }
  }

  const again = (c: Command, trigger: Trigger, reason: string): Promise<void> =>
    trigger.attempts + 1 >= MAX_ATTEMPTS ? setAside(c, trigger, reason) : countAttempt(c, "assessor", [trigger.id]);

  const month = await monthSpend(store.db, teamId);
  const budget = monthUse(setup.policy, month);
  const near = [budget, monthUse(setup.policy, month, true)].filter(({ share }) => share >= WARN_AT);
  for (const each of near) await engine.command(teamId, (c) => warnAdmins(c, each));
  if (budget.share >= 1) return conclude((c, trigger) => setAside(c, trigger, `Farhand has used ${budget.name}.`));
  const affordable = ({ silent }: Rule): boolean => monthUse(setup.policy, month, silent).share < 1;

  let judgements: Map<string, Judgement>;
  try {
    judgements = await assess(store.db, setup, {
      triggers,
      rules: setup.policy.rules.filter(affordable),
      duplicates: true,
      signal,
    });
    session.failures = 0;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (!isProviderTrouble(error)) return conclude((c, trigger) => again(c, trigger, error.message));
    session.failures++;
    return waitOutTrouble(engine, session, error, async () => []);
  }

  return conclude((c, trigger) => {
    const judgement = judgements.get(trigger.id);
    if (c.policyVersion !== setup.policyVersion)
      return again(c, trigger, "The Policy kept changing while it was assessed.");
    if (!judgement) return decide(c, trigger, { verdict: "ignore", reason: "It matches no rule." });
    return "rule" in judgement ? applyRule(c, trigger, judgement.rule) : joinTicket(c, trigger, judgement.ticket);
  });
}

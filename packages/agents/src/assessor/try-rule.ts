import type { Trigger } from "@farhand/engine";
import { ModelError } from "@farhand/loop";
import { type Audience, Refusal, type Rule, visibleTo } from "@farhand/protocol";
import type { Services } from "../services.ts";
import { assess } from "./assess.ts";

const AT_ONCE = 5;

export interface Trial {
  trigger: Trigger;
  matched: boolean;
}

/** Judges recent Triggers that nobody addressed to Farhand by a rule that is not saved yet. Changes nothing. */
export async function tryRule(
  { store, models }: Services,
  reader: { id: string; teamId: string },
  rule: Rule,
  limit: number,
): Promise<Trial[]> {
  const setup = await models.setup(reader.teamId);
  const triggers = await store.db
    .selectFrom("triggers")
    .selectAll()
    .where("teamId", "=", reader.teamId)
    .where("audience", "in", visibleTo(reader.id as Audience))
    .where("strength", "<>", "explicit")
    .where("kind", "<>", "note")
    .orderBy("seq", "desc")
    .limit(limit)
    .execute();

  async function judge(trigger: Trigger): Promise<Trial> {
    const signal = AbortSignal.timeout(120_000);
    const judgements = await assess(store.db, setup, { triggers: [trigger], rules: [rule], duplicates: false, signal });
    return { trigger, matched: judgements.has(trigger.id) };
  }

  const trials: Trial[] = [];
  try {
    while (triggers.length > 0) trials.push(...(await Promise.all(triggers.splice(0, AT_ONCE).map(judge))));
  } catch (error) {
    throw error instanceof ModelError ? new Refusal(error.message, 502) : error;
  }
  return trials;
}

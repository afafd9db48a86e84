import { API_SOURCE } from "@farhand/engine";
import { probeModel } from "@farhand/loop";
import { type ModelChoice, type ModelSettings, Refusal } from "@farhand/protocol";
import type { ModelState } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import type { Context } from "../context.ts";
import type { Handlers } from "../http/handlers.ts";
import { iso } from "../time.ts";

export async function readModel({ core, store }: Context, teamId: string): Promise<ModelState> {
  const own = await core.models.settings(teamId);
  const settings = own ?? core.models.serverSettings;
  const team = await store.db
    .selectFrom("teams")
    .select("modelProblem")
    .where("id", "=", teamId)
    .executeTakeFirstOrThrow();
  return {
    origin: own ? "team" : settings ? "environment" : "none",
    settings: settings
      ? { ...withoutKey(settings), fallback: settings.fallback && withoutKey(settings.fallback) }
      : null,
    hasKey: Boolean(settings?.apiKey),
    hasFallbackKey: Boolean(settings?.fallback?.apiKey),
    problem: team.modelProblem,
  };
}

const withoutKey = <Choice extends ModelChoice>({ apiKey: _, ...rest }: Choice): Omit<Choice, "apiKey"> => rest;

async function inUse({ core }: Context, teamId: string): Promise<ModelSettings | undefined> {
  return (await core.models.settings(teamId)) ?? core.models.serverSettings;
}

/** A stored key is only ever sent where it was given for, so that no admin can have it sent to themselves. */
function keepKey<Choice extends ModelChoice>(next: Choice, before: ModelChoice | undefined): Choice {
  const placeOf = ({ baseUrl, format }: ModelChoice): string =>
    baseUrl?.replace(/\/+$/, "") ?? String(format === "anthropic");
  return before && placeOf(next) === placeOf(before) ? { ...next, apiKey: next.apiKey ?? before.apiKey } : next;
}

function keepKeys(next: ModelSettings, before: ModelSettings | undefined): ModelSettings {
  return { ...keepKey(next, before), fallback: next.fallback && keepKey(next.fallback, before?.fallback) };
}

export const modelHandlers = {
  getModel: (input) => readModel(input, input.teamId),

  async saveModel(input) {
    await input.core.models.save(input.teamId, keepKeys(input.body, await inUse(input, input.teamId)));
    return readModel(input, input.teamId);
  },

  async resetModel(input) {
    await input.core.models.save(input.teamId, undefined);
    return readModel(input, input.teamId);
  },

  async testModel(input) {
    const current = await inUse(input, input.teamId);
    const settings = input.body.settings ? keepKeys(input.body.settings, current) : current;
    if (!settings) throw new Refusal("No model is set. Give the settings to try.");
    return probeModel(settings);
  },

  async getSetup(input) {
    const { db, teamId } = input;
    const { settings, problem } = await readModel(input, teamId);
    const machines = db.selectFrom("endpoints").where("teamId", "=", teamId).where("revokedAt", "is", null);
    const { heldAt } = await db.selectFrom("teams").select("heldAt").where("id", "=", teamId).executeTakeFirstOrThrow();
    const found = await machines
      .select(({ exists }) => [
        sql`count(*) > 0`.as("endpoint"),
        sql`coalesce(bool_or(state -> 'shares' <> '[]'), false)`.as("share"),
        exists(
          db
            .selectFrom("sources")
            .select("id")
            .where("teamId", "=", teamId)
            .where("kind", "<>", API_SOURCE.kind)
            .where("removedAt", "is", null)
            .where("sealedSettings", "is not", null),
        ).as("source"),
        exists(db.selectFrom("tickets").select("id").where("teamId", "=", teamId)).as("ticket"),
      ])
      .$castTo<Record<"endpoint" | "share" | "source" | "ticket", boolean>>()
      .executeTakeFirstOrThrow();
    return { model: settings !== null, modelProblem: problem, heldSince: iso(heldAt), ...found };
  },
} satisfies Partial<Handlers>;

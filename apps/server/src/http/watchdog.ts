import { applyRemedy, monthSpend, monthUse, type Ticket } from "@farhand/engine";
import { ModelError } from "@farhand/loop";
import { parseJson, Refusal } from "@farhand/protocol";
import {
  WATCHDOG_PREFIX,
  type WatchdogCall,
  type WatchdogInput,
  type WatchdogOutput,
  watchdogCalls,
} from "@farhand/protocol/watchdog";
import type { FastifyInstance } from "fastify";
import { sql } from "kysely";
import { announce, type Context } from "../context.ts";
import { caseOf, trailOf } from "../operations/evidence.ts";
import { bears, refuseIfRevoked } from "../operations/operator-token.ts";
import { survey } from "../operations/survey.ts";
import { fromNow, NOW } from "../time.ts";
import { notFound, parse } from "./problems.ts";

const CONSULT_MS = 110_000;

type Calls = {
  [Name in WatchdogCall]: (context: Context, input: WatchdogInput<Name>) => Promise<WatchdogOutput<Name>>;
};

const anyTicket = ({ store }: Context, id: string): Promise<Ticket> =>
  store.db.selectFrom("tickets").selectAll().where("id", "=", id).executeTakeFirstOrThrow(notFound("Ticket"));

const calls: Calls = {
  survey: (context, { tickets }) => survey(context, tickets),
  trail: async (context, { id }) => trailOf(context.store.db, await anyTicket(context, id)),
  case: (context, { id }) => caseOf(context, id),

  async remedy(context, { id, remedy, cause }) {
    const { core, store } = context;
    const { teamId } =
      remedy === "reconnect"
        ? await core.sources.rows().where("id", "=", id).executeTakeFirstOrThrow(notFound("Source"))
        : await anyTicket(context, id);
    const done = await core.engine.command(teamId, (c) => applyRemedy(c, id, remedy, cause));
    const record = { teamId, action: "watchdogRemedy", target: id, detail: { remedy, cause } };
    if (done) await store.db.insertInto("audit").values(record).execute();
    return { done };
  },

  async consult({ core, store }, { team, system, text, tool }) {
    const setup = await core.models.setup(team);
    const budget = monthUse(setup.policy, await monthSpend(store.db, team));
    if (budget.share >= 1) throw new Refusal(`Farhand has used ${budget.name}. ${budget.remedy}`, 424);
    try {
      const { answer, usage } = await setup.router.complete({
        system,
        tools: [tool],
        messages: [{ kind: "input", text }],
        cacheKey: `farhand-${tool.name}`,
        signal: AbortSignal.timeout(CONSULT_MS),
      });
      await setup.record("watchdog", usage);
      const call = answer.calls.find(({ name }) => name === tool.name);
      return { text: answer.text, arguments: call && parseJson(call.arguments) };
    } catch (error) {
      if (error instanceof ModelError && error.usage) await setup.record("watchdog", error.usage);
      throw new Refusal((error as Error).message, 424);
    }
  },

  answer: ({ store }, { id, ...answer }) =>
    store.transaction(async (tx) => {
      const unanswered = tx.db.updateTable("questions").where("id", "=", id).where("answer", "is", null);
      const question = await unanswered.set(answer).returning("teamId").executeTakeFirst();
      if (question) announce(tx, question.teamId, "settings", "health");
      return { done: question !== undefined };
    }),

  report: ({ store }, { incidents, everySeconds }) =>
    store.transaction(async (tx) => {
      const seen = { at: NOW, expiresAt: fromNow(`${3 * everySeconds + 60} seconds`) };
      await tx.db
        .insertInto("marks")
        .values({ name: "watchdog", ...seen })
        .onConflict((conflict) => conflict.column("name").doUpdateSet(seen))
        .execute();
      for (const { team, ...document } of incidents) {
        // A restore may have undone the Team itself.
        await sql`
          insert into incidents (id, team_id, audience, document, closed_at)
          select ${document.id}, ${team}, coalesce((select audience from tickets where id = ${document.subject}), 'team'),
            ${document}, ${document.closedAt}
          where ${team}::text is null or exists (select from teams where id = ${team})
          on conflict (id) do update set document = excluded.document, closed_at = excluded.closed_at`.execute(tx.db);
        if (team) announce(tx, team, "settings", "health");
      }
      return { done: true };
    }),
};

/** The admin API. It is outside the route table, whose every route belongs to one Team. */
export function serveWatchdog(app: FastifyInstance, context: Context): void {
  const token = context.config.FARHAND_WATCHDOG_TOKEN ?? context.config.FARHAND_ADMIN_TOKEN;
  for (const name of Object.keys(watchdogCalls) as WatchdogCall[]) {
    app.post(`${WATCHDOG_PREFIX}/${name}`, {
      async onRequest(request) {
        if (!bears(request, token))
          throw new Refusal("Give the server and the Watchdog the same FARHAND_WATCHDOG_TOKEN.", 401);
        if (context.config.FARHAND_WATCHDOG_TOKEN) return;
        await refuseIfRevoked(context, request);
        // The admin token belongs to a Member of the first Team, and must open no other.
        if ((await context.store.db.selectFrom("teams").select("id").limit(2).execute()).length > 1)
          throw new Refusal("With several Teams, give the server and the Watchdog a FARHAND_WATCHDOG_TOKEN.", 401);
      },
      handler: async ({ body }) => calls[name](context, parse(watchdogCalls[name].input, body, "body") as never),
    });
  }
}

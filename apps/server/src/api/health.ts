import { releaseTeam, savePolicy } from "@farhand/engine";
import { Policy, Refusal } from "@farhand/protocol";
import type { Health, WatchdogQuestion } from "@farhand/protocol/api/index";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import { announce } from "../context.ts";
import type { Handlers, Reader } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { showProposal, withProposal } from "../operations/proposals.ts";
import { iso } from "../time.ts";
import { named, paged, toPage } from "../views/page.ts";

const MOST_UNANSWERED = 5;

const incidents = ({ db, teamId }: Reader) =>
  db.selectFrom("incidents").where(sql<boolean>`(team_id = ${teamId} or team_id is null)`);

const questions = ({ db, teamId }: Reader) =>
  db
    .selectFrom("questions as q")
    .innerJoin("members", "members.id", "q.askerId")
    .leftJoin("policies as p", (join) => join.onRef("p.teamId", "=", "q.teamId").onRef("p.version", "=", "q.basedOn"))
    .selectAll("q")
    .select(["members.name", "p.document"])
    .where("q.teamId", "=", teamId);

type Question = Row<"questions"> & { name: string; document: Policy | null };

const findQuestion = (reader: Reader, id: string): Promise<Question> =>
  questions(reader).where("q.id", "=", id).executeTakeFirstOrThrow(notFound("question"));

function toQuestion(row: Question): WatchdogQuestion {
  const { id, askerId, name, text, answer, proposal, document, version, createdAt } = row;
  const change = proposal && { ...showProposal(Policy.parse(document ?? {}), proposal), version };
  return { id, asker: named(askerId, name), text, answer, change, createdAt: iso(createdAt) };
}

async function readHealth(reader: Reader): Promise<Health> {
  const open = incidents(reader).select(sql`count(*)`.as("count")).where("closedAt", "is", null);
  const { watchedAt, heldAt, ...counts } = await reader.db
    .selectFrom("teams")
    .leftJoin("marks", (join) => join.on("marks.name", "=", "watchdog"))
    .select(["heldAt", "marks.at as watchedAt"])
    .select([
      sql<boolean>`coalesce(expires_at > now(), false)`.as("watched"),
      sql<number>`(select count(*) from replicas)`.as("replicas"),
      sql<number>`${open}`.as("openIncidents"),
    ])
    .where("id", "=", reader.teamId)
    .executeTakeFirstOrThrow();
  return { ...counts, watchedAt: iso(watchedAt), heldSince: iso(heldAt) };
}

export const healthHandlers = {
  getHealth: readHealth,

  async releaseHold(input) {
    await input.core.engine.command(input.teamId, releaseTeam);
    return readHealth(input);
  },

  async listIncidents(input) {
    const rows = await incidents(input).selectAll().$call(paged("seq", input.query)).execute();
    return toPage(rows, input.query, ({ document, audience }) =>
      input.audiences.includes(audience) ? document : { ...document, detail: null },
    );
  },

  async listQuestions(input) {
    return toPage(await questions(input).$call(paged("q.seq", input.query)).execute(), input.query, toQuestion);
  },

  async askWatchdog(input) {
    const { db, teamId, member, body, store } = input;
    if ((await questions(input).where("answer", "is", null).execute()).length >= MOST_UNANSWERED)
      throw new Refusal(`${MOST_UNANSWERED} questions wait already. Check that the Watchdog is running.`, 429);
    const row = { teamId, askerId: member.id, text: body.text };
    const { id } = await db.insertInto("questions").values(row).returning("id").executeTakeFirstOrThrow();
    announce(store.autocommit, teamId, "settings", "health");
    return toQuestion(await findQuestion(input, id));
  },

  /** Safe to repeat. */
  async approveChange(input) {
    await input.core.engine.command(input.teamId, async (c) => {
      const { id, proposal, version, document } = await findQuestion({ ...input, db: c.db }, input.id);
      if (!proposal) throw new Refusal(`The Watchdog proposed no change for ${id}.`);
      if (version !== null) return;
      const shown = showProposal(Policy.parse(document ?? {}), proposal);
      if (showProposal(c.policy, proposal).before !== shown.before)
        throw new Refusal(`${shown.title} has changed since this was proposed. Ask the Watchdog again.`);
      const changed = Policy.safeParse(withProposal(c.policy, proposal)).data;
      if (!changed) throw new Refusal("The Policy has no room for another rule. Remove one first.");
      const note = `${shown.title}, as the Watchdog proposed in ${id}.`;
      const saved = await savePolicy(c, { document: changed, authorId: input.member.id, note });
      await c.db.updateTable("questions").set({ version: saved }).where("id", "=", id).execute();
    });
    return toQuestion(await findQuestion(input, input.id));
  },
} satisfies Partial<Handlers>;

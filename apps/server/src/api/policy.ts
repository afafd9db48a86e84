import { tryRule } from "@farhand/agents";
import { rollBackPolicy, savePolicy } from "@farhand/engine";
import { Policy } from "@farhand/protocol";
import type { PolicyVersion } from "@farhand/protocol/api/index";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import type { Handlers, Reader } from "../http/handlers.ts";
import { iso } from "../time.ts";
import { named, paged, toPage } from "../views/page.ts";
import { selectTriggers, toTrigger } from "../views/threads.ts";

const selectPolicies = ({ db, teamId }: Reader) =>
  db
    .selectFrom("policies")
    .where("teamId", "=", teamId)
    .selectAll()
    .select(["version as seq", sql<string | null>`(select name from members where id = author_id)`.as("name")]);

function toVersion({
  version,
  document,
  authorId,
  name,
  note,
  createdAt,
}: Row<"policies"> & { name: string | null }): PolicyVersion {
  return { version, policy: Policy.parse(document), author: named(authorId, name), note, createdAt: iso(createdAt) };
}

/** Default: the latest. */
export async function readPolicy(reader: Reader, version?: number): Promise<PolicyVersion> {
  return toVersion(
    await selectPolicies(reader)
      .where((eb) => eb.and({ version }))
      .orderBy("version", "desc")
      .limit(1)
      .executeTakeFirstOrThrow(),
  );
}

export const policyHandlers = {
  getPolicy: (input) => readPolicy(input),

  async listPolicies(input) {
    return toPage(await selectPolicies(input).$call(paged("version", input.query)).execute(), input.query, toVersion);
  },

  async savePolicy(input) {
    const { policy: document, note, basedOn } = input.body;
    const change = { document, note, basedOn, authorId: input.member.id };
    return readPolicy(input, await input.core.engine.command(input.teamId, (c) => savePolicy(c, change)));
  },

  async rollBackPolicy(input) {
    const { core, teamId, member, body } = input;
    return readPolicy(input, await core.engine.command(teamId, (c) => rollBackPolicy(c, body.version, member.id)));
  },

  async tryRule(input) {
    const trials = await tryRule(input.core, input.member, input.body.rule, input.body.limit);
    const matched = new Map(trials.map(({ trigger, matched }) => [trigger.id, matched]));
    const rows = await selectTriggers(input)
      .where(sql<boolean>`id = any(${[...matched.keys()]})`)
      .orderBy("seq", "desc")
      .execute();
    return { results: rows.map((row) => ({ trigger: toTrigger(row), matched: matched.get(row.id) === true })) };
  },
} satisfies Partial<Handlers>;

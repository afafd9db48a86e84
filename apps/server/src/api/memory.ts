import { editFact, forget, remember } from "@farhand/engine";
import type { Audience } from "@farhand/protocol";
import type { Fact } from "@farhand/protocol/api/index";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import type { Handlers, Reader } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { iso } from "../time.ts";
import { named, paged, toPage } from "../views/page.ts";

const selectFacts = ({ db, teamId, audiences }: Reader) =>
  db
    .selectFrom("facts")
    .where("teamId", "=", teamId)
    .where("audience", "in", audiences)
    .selectAll()
    .select(sql<string | null>`(select name from members where id = member_id)`.as("name"));

const findFact = (reader: Reader, id: string) =>
  selectFacts(reader).where("id", "=", id).executeTakeFirstOrThrow(notFound("fact"));

function toFact({
  id,
  text,
  audience,
  triggerId,
  memberId,
  name,
  createdAt,
}: Row<"facts"> & { name: string | null }): Fact {
  return { id, text, audience, trigger: triggerId, author: named(memberId, name), createdAt: iso(createdAt) };
}

export const memoryHandlers = {
  async listFacts(input) {
    return toPage(await selectFacts(input).$call(paged("seq", input.query)).execute(), input.query, toFact);
  },

  async addFact({ core, teamId, member, body }) {
    const audience = body.audience === "me" ? (member.id as Audience) : body.audience;
    const fact = await core.engine.command(teamId, (c) => remember(c, { audience, memberId: member.id }, body.text));
    return toFact({ ...fact, name: member.name });
  },

  async editFact(input) {
    const { id, audience, name } = await findFact(input, input.id);
    const fact = await input.core.engine.command(input.teamId, (c) => editFact(c, id, audience, input.body.text));
    return toFact({ ...fact, name });
  },

  async deleteFact(input) {
    const { id, audience } = await findFact(input, input.id);
    await input.core.engine.command(input.teamId, (c) => forget(c, id, audience));
  },
} satisfies Partial<Handlers>;

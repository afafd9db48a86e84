import {
  approvePush,
  type Command,
  eligibleEndpoints,
  getOpenTicket,
  getTicket,
  hasWords,
  moveTicket,
  postToTicket,
  retryTicket,
  stopTicket,
} from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { Id, MAX_ENDED_COUNT, type Routes, type Ticket } from "@farhand/protocol/api/index";
import type { Tables } from "@farhand/store";
import { type Expression, type ExpressionBuilder, type SqlBool, sql } from "kysely";
import type { Exchange, Handlers, Input, Reader } from "../http/handlers.ts";
import { paged, toPage } from "../views/page.ts";
import { findTicket, selectTickets, toTicket, visibleTickets } from "../views/tickets.ts";
import { sendMessage } from "./threads.ts";

type Filter = Input<Routes["countTickets"]>["query"];

function matching({ teamId }: Reader, { q, stage, open, outcome, asker, endpoint, repository }: Filter) {
  return (eb: ExpressionBuilder<Tables, "tickets">): Expression<SqlBool> => {
    const id = Id.safeParse(q).data;
    const conditions = [
      q && (id?.startsWith("T") ? eb("tickets.id", "=", id) : hasWords("tickets.id", teamId, q)),
      stage && eb("stage", "in", stage),
      open !== undefined && eb("outcome", open ? "is" : "is not", null),
      outcome && eb("outcome", "=", outcome),
      asker && eb("askerId", "=", asker),
      endpoint && sql<boolean>`tickets.id in (select ticket_id from assignments where endpoint_id = ${endpoint})`,
      repository && sql<boolean>`repositories @> ${[repository]}`,
    ];
    return eb.and(conditions.flatMap((condition) => condition || []));
  };
}

/** Runs a command on a Ticket that the caller may see, and returns the Ticket as it then is. */
async function act(input: Exchange & Reader & { id: string }, work: (c: Command) => Promise<unknown>): Promise<Ticket> {
  await findTicket(input, input.id);
  await input.core.engine.command(input.teamId, work);
  return toTicket(await findTicket(input, input.id));
}

export const ticketHandlers = {
  async listTickets(input) {
    const rows = await selectTickets(input)
      .where(matching(input, input.query))
      .$call(paged("tickets.seq", input.query))
      .execute();
    return toPage(rows, input.query, toTicket);
  },

  async countTickets(input) {
    const stages = visibleTickets(input).where(matching(input, input.query)).select("stage");
    const ended = stages.where("stage", "=", "ended").orderBy("seq", "desc").limit(MAX_ENDED_COUNT);
    const found = stages.where("outcome", "is", null).unionAll(input.db.selectFrom(ended.as("ended")).select("stage"));
    const rows = await input.db
      .selectFrom(found.as("found"))
      .select(["stage", sql<number>`count(*)`.as("count")])
      .groupBy("stage")
      .execute();
    return Object.fromEntries(rows.map(({ stage, count }) => [stage, count]));
  },

  async messageTicket(input) {
    const { id } = await findTicket(input, input.id);
    return sendMessage(input, (c, message) => postToTicket(c, id, message));
  },

  /** Safe to repeat. */
  stopTicket: (input) =>
    act(input, async (c) => {
      if (!(await getTicket(c, input.id)).outcome) await stopTicket(c, input.id, { memberId: input.member.id });
    }),

  retryTicket: (input) => act(input, (c) => retryTicket(c, input.id, input.member.name)),

  approveTicket: (input) =>
    act(input, async (c) => {
      const { id, member, body } = input;
      const { approval } = await getOpenTicket(c, id);
      if (approval?.head !== body.head || approval.by)
        throw new Refusal(`${id} is not waiting to push that commit. Reload, and look again.`);
      if (body.approve) await approvePush(c, id, member.id);
      else await postToTicket(c, id, { member, text: `I do not approve the push of ${body.head.slice(0, 10)}.` });
    }),

  moveTicket: (input) =>
    act(input, (c) => moveTicket(c, input.id, { endpoint: input.body.endpoint, memberId: input.member.id })),

  acceptTicket: (input) =>
    act(input, async (c) => {
      const { id, member } = input;
      const ticket = await getOpenTicket(c, id);
      if (!ticket.unplaced) throw new Refusal(`${id} is not waiting for somebody to take it. Move it instead.`);
      const candidates = await eligibleEndpoints(c, {
        ...ticket,
        hostId: member.id,
        needs: { ...ticket.needs, endpoint: undefined },
      });
      const own = candidates.find(({ ownerId }) => ownerId === member.id);
      const needed = [...ticket.repositories, ...(ticket.needs.labels ?? [])].join(", ") || "a checkout";
      if (!own)
        throw new Refusal(`No machine of yours has ${needed}. Run \`farhand share DIR\` on one, then try again.`);
      await moveTicket(c, id, { endpoint: own.id, memberId: member.id });
    }),
} satisfies Partial<Handlers>;

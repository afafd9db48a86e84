import { revokeEndpoint } from "@farhand/engine";
import type { Action } from "@farhand/protocol";
import type { Endpoint } from "@farhand/protocol/api/index";
import { confirmPairing, createEnrolmentToken, findPairing, LIVE } from "@farhand/relay";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import { requireRole } from "../auth/caller.ts";
import type { Handlers, Reader } from "../http/handlers.ts";
import { DAEMON_PATH } from "../http/machines.ts";
import { notFound } from "../http/problems.ts";
import { iso } from "../time.ts";
import { clip, paged, toPage } from "../views/page.ts";

type Joined = Row<"endpoints"> & {
  ownerName: string;
  queuedCalls: number;
  openTickets: number;
  shownTickets: string[];
};

const selectEndpoints = ({ db, teamId, audiences }: Reader) =>
  db
    .selectFrom("endpoints")
    .where("teamId", "=", teamId)
    .where("revokedAt", "is", null)
    .selectAll()
    .select([
      sql<string>`(select name from members where id = owner_id)`.as("ownerName"),
      sql<number>`(select count(*) from calls where endpoint_id = endpoints.id and state = 'queued')`.as("queuedCalls"),
      sql<number>`(select count(*) from tickets where endpoint_id = endpoints.id and outcome is null)`.as(
        "openTickets",
      ),
      sql<string[]>`array(
        select t.id from jsonb_array_elements(state -> 'approvals') request join tickets t on t.id = request.value ->> 'ticket'
        where t.team_id = ${teamId} and t.audience = any(${audiences}))`.as("shownTickets"),
    ]);

const findEndpoint = (reader: Reader, id: string): Promise<Joined> =>
  selectEndpoints(reader).where("id", "=", id).executeTakeFirstOrThrow(notFound("Endpoint"));

function toEndpoint({ id, name, state, queuedCalls, openTickets, shownTickets, ...row }: Joined): Endpoint {
  return {
    id,
    name,
    online: row.replica !== null,
    owner: { id: row.ownerId, name: row.ownerName },
    state: state && { ...state, approvals: state.approvals.filter(({ ticket }) => shownTickets.includes(ticket)) },
    presenceAt: iso(row.presenceAt),
    queuedCalls,
    openTickets,
    createdAt: iso(row.createdAt),
  };
}

function subjectOf(action: Action): string {
  if (action.tool === "shell") return action.command;
  if ("path" in action) return action.path;
  return "repository" in action ? action.repository : "";
}

export const endpointHandlers = {
  async listEndpoints(input) {
    return toPage(await selectEndpoints(input).$call(paged("seq", input.query)).execute(), input.query, toEndpoint);
  },

  getEndpoint: async (input) => toEndpoint(await findEndpoint(input, input.id)),

  async getPresence(input) {
    const { id } = await findEndpoint(input, input.id);
    const rows = await input.db
      .selectFrom("presence")
      .selectAll()
      .where("endpointId", "=", id)
      .$call(paged("seq", input.query))
      .execute();
    return toPage(rows, input.query, ({ online, createdAt }) => ({ online, at: iso(createdAt) }));
  },

  async listQueuedCalls(input) {
    const { id } = await findEndpoint(input, input.id);
    const rows = await input.db
      .selectFrom("calls")
      .innerJoin("tickets", "tickets.id", "calls.ticketId")
      .selectAll("calls")
      .where("calls.endpointId", "=", id)
      .where(LIVE)
      .where("tickets.audience", "in", input.audiences)
      .$call(paged("calls.seq", input.query))
      .execute();
    return toPage(rows, input.query, ({ id, ticketId: ticket, action, state, createdAt }) => ({
      id,
      ticket,
      tool: action.tool,
      text: clip(subjectOf(action), 500),
      state,
      createdAt: iso(createdAt),
    }));
  },

  async revokeEndpoint(input) {
    const { id, ownerId } = await findEndpoint(input, input.id);
    if (ownerId !== input.member.id) requireRole(input.caller, "admin");
    await input.core.engine.command(input.teamId, async (c) => {
      await revokeEndpoint(c, id);
      const tokens = c.db.deleteFrom("apiTokens").where("memberId", "=", ownerId).where("revokedAt", "is", null);
      await tokens.where("endpointId", "=", id).execute();
    });
  },

  async createEnrollment({ db, member, url }) {
    const token = await createEnrolmentToken(db, member);
    return { token, command: `npm install -g ${url}${DAEMON_PATH} && farhand connect ${url} --token ${token}` };
  },

  getPairing: ({ db, code }) => findPairing(db, code),

  confirmPairing: ({ db, code, member }) => confirmPairing(db, code, member),
} satisfies Partial<Handlers>;

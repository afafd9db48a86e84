import type { CallResult } from "@farhand/protocol";
import { inTurn, type Store, statement } from "@farhand/store";
import { sql } from "kysely";
import { type CallRow, LIVE, type NewCall } from "./calls.ts";
import type { Connection } from "./connection.ts";
import type { Clearance, RelayHost } from "./host.ts";
import type { Results } from "./results.ts";

const JOURNAL_LOST: CallResult = {
  status: "unknown",
  text: "The outcome is unknown: the machine lost its journal after this was sent. It may have run, wholly or in part.",
};

/** The Session that makes a Call, by the lease that it holds. */
export interface Caller {
  id: number;
  fence: number;
  /** The length of its log, which holds the tool call. */
  committed: number;
}

/** Inserts nothing if the Session was stopped, has lost the tool call, or has a person's message to read first. */
const insert = statement<{ id: string }>(`
  insert into calls (id, team_id, endpoint_id, ticket_id, assignment, action, state, journal, connection, session_id)
  select $1, $2, $3, $4, $5, $6, case when $7::uuid is null then 'queued' else 'sent' end, $7, $11, id
  from sessions where id = $8 and fence = $9 and length >= $10 and not urgent for share
  returning id`);

/** Sends Calls. Each is recorded as sent, with the journal that it went to, before it leaves. */
export class Dispatch {
  readonly #inTurn = inTurn();

  constructor(
    private readonly store: Store,
    private readonly host: RelayHost,
    private readonly results: Results,
  ) {}

  /** Records an agent's Call, and sends it in the same breath if its Endpoint is connected here. */
  async submit(
    call: NewCall,
    caller: Caller,
    connection: Connection | undefined,
  ): Promise<"sent" | "queued" | "barred"> {
    const clearance = connection && (await this.host.clear({ ...call, sessionId: caller.id, journal: null }));
    const journal = clearance?.kind === "send" ? connection?.proof?.journal : undefined;
    const { id, teamId, endpointId, ticketId, assignment, action } = call;
    const values = [id, teamId, endpointId, ticketId, assignment, action, journal ?? null, caller.id, caller.fence];
    if ((await insert(this.store.db, ...values, caller.committed, connection?.nonce ?? null)).length === 0)
      return "barred";
    if (!connection || clearance?.kind !== "send") return "queued";
    await send(connection, call, clearance);
    return "sent";
  }

  /**
   * Sends what is queued, and what went to another connection: the daemon's journal drops repeats. A connection that
   * has been replaced may not know it yet, so such Calls can appear at any time.
   */
  drain(connection: Connection): Promise<void> {
    return this.#inTurn(connection.nonce, () => this.#drain(connection)).catch((err) => {
      this.store.log.warn({ err, endpoint: connection.id }, "Could not send Calls");
      connection.close(1011, "The server failed to send a Call.");
    });
  }

  async #drain(connection: Connection): Promise<void> {
    const calls = await this.store.db
      .selectFrom("calls")
      .selectAll()
      .where("endpointId", "=", connection.id)
      .where(LIVE)
      .where(sql<boolean>`(state = 'queued' or connection is distinct from ${connection.nonce})`)
      .orderBy(sql`action ->> 'tool' <> 'end'`)
      .orderBy("seq")
      .execute();
    for (const call of calls) if (connection.isOpen) await this.#offer(connection, call);
  }

  async #offer(connection: Connection, call: CallRow): Promise<void> {
    const journal = connection.proof?.journal;
    if (call.journal && call.journal !== journal) return this.results.receive(connection, call.id, JOURNAL_LOST);
    // The daemon has this one, and reports its end unasked.
    if (call.state === "job" && call.interim?.status === "running") return void (await this.#tie(connection, call));

    const clearance = await this.host.clear(call);
    if (clearance.kind === "hold") return;
    if (clearance.kind === "refuse") {
      const result: CallResult = call.journal
        ? { status: "unknown", text: `It may have run already, and will not be sent again. ${clearance.reason}` }
        : { status: "error", text: `Not run. ${clearance.reason}` };
      return this.results.receive(connection, call.id, result);
    }
    if (await this.#tie(connection, call)) await send(connection, call, clearance, call.state === "job" || undefined);
  }

  /** Records the Call as this connection's, unless it has moved on since it was read. */
  async #tie({ proof, nonce }: Connection, { id, state }: CallRow): Promise<boolean> {
    const { numUpdatedRows } = await this.store.db
      .updateTable("calls")
      .set({ journal: proof?.journal, connection: nonce, state: state === "job" ? "job" : "sent" })
      .where("id", "=", id)
      .where("state", "=", state)
      .executeTakeFirst();
    return numUpdatedRows > 0;
  }
}

function send(
  connection: Connection,
  { id, action }: NewCall,
  { workspace, tokens, bundles }: Clearance & { kind: "send" },
  /** A Member has written since it was sent: if it never arrived, it must not start now. */
  ifKnown?: true,
): Promise<void> {
  return connection.send({ type: "call", call: { id, action, workspace, tokens, bundles, ifKnown } });
}

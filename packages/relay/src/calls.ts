import type { Action } from "@farhand/protocol";
import { type CallState, type Row, statement, type Tx } from "@farhand/store";
import { sql } from "kysely";

/** What the engine may do to the queue of Calls, inside its own transaction. */

export type CallRow = Row<"calls">;

/** Spelled out, so that Postgres can match it to the partial indexes. */
export const LIVE = sql<boolean>`calls.state in ('queued', 'sent', 'job')`;

export interface NewCall {
  id: string;
  teamId: string;
  endpointId: string;
  ticketId: string;
  assignment: number;
  action: Action;
}

/** Queues a Call that no agent waits for. */
export async function queueCall(tx: Tx, call: NewCall): Promise<void> {
  await tx.db
    .insertInto("calls")
    .values({ ...call, state: "queued", quiet: true })
    .execute();
  await nudgeEndpoint(tx, call.endpointId);
}

const withdraw = statement(`
  update calls set state = 'withdrawn', finished_at = now()
  where ticket_id = any($1) and state in ('queued', 'sent', 'job') and state = any($2) and action ->> 'tool' <> 'end'`);

/** A withdrawn Call is never sent, or sent again, and its result is refused. */
export async function withdrawCalls(tx: Tx, ticketIds: string[], states: CallState[]): Promise<void> {
  await withdraw(tx.db, ticketIds, states);
}

/** Has the replica that holds the Endpoint's socket look at its queue, after the commit. */
export async function nudgeEndpoint(tx: Tx, id: string): Promise<void> {
  const endpoint = await tx.db.selectFrom("endpoints").select("replica").where("id", "=", id).executeTakeFirst();
  const replica = endpoint?.replica;
  if (replica) tx.afterCommit(() => tx.store.signals.send("endpoint", { id }, replica));
}

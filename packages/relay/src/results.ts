import type { CallResult } from "@farhand/protocol";
import { type Store, statement, type Tx } from "@farhand/store";
import { sql } from "kysely";
import type { CallRow } from "./calls.ts";
import type { EndpointRef, RelayHost } from "./host.ts";

/** Wakes nobody, so it holds only while the waiter's replica ($4) has the lease. One that was frozen may have lost it. */
const finish = statement<{ id: string }>(`
  update calls set state = 'done', result = $3, finished_at = now()
  where id = $1 and endpoint_id = $2 and state = 'sent' and (select replica from sessions where id = session_id) = $4
  returning id`);

/** Takes in the results of Calls, and hands each to whoever waits for it. */
export class Results {
  readonly #waiting = new Map<string, { endpointId: string; resolve(result: CallResult): void }>();

  constructor(
    private readonly store: Store,
    private readonly host: RelayHost,
  ) {}

  /** Calls `resolve` if the Call's last result reaches this replica. Returns a function that stops waiting. */
  expect(callId: string, endpointId: string, resolve: (result: CallResult) => void): () => void {
    this.#waiting.set(callId, { endpointId, resolve });
    return () => this.#waiting.delete(callId);
  }

  async receive(endpoint: EndpointRef, callId: string, result: CallResult): Promise<void> {
    const waiter = this.#waiting.get(callId);
    if (waiter?.endpointId === endpoint.id && result.status !== "running") {
      // The agent goes on at once. Should this commit be lost, the daemon still has the result.
      waiter.resolve(result);
      await new Promise(setImmediate);
      if ((await finish(this.store.db, callId, endpoint.id, result, this.store.replica.id)).length > 0) return;
    }
    await this.host.callAnswered(endpoint.teamId, result, (tx) => record(tx, endpoint, callId, result));
  }
}

/** A repeated result, or one for a withdrawn Call or another Endpoint's, changes nothing. */
async function record(tx: Tx, endpoint: EndpointRef, id: string, result: CallResult): Promise<CallRow | undefined> {
  const running = result.status === "running";
  const call = await tx.db
    .selectFrom("calls")
    .selectAll()
    .where("id", "=", id)
    .where("endpointId", "=", endpoint.id)
    .where("state", "in", running ? ["sent"] : ["queued", "sent", "job"])
    .forUpdate()
    .executeTakeFirst();
  if (!call) return undefined;
  await tx.db
    .updateTable("calls")
    .set(running ? { state: "job", interim: result } : { state: "done", result, finishedAt: sql`now()` })
    .where("id", "=", id)
    .execute();
  if (call.sessionId === null) tx.afterCommit(() => tx.store.signals.send("call", { id }));
  return call;
}

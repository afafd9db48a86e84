import type { EndpointState } from "@farhand/protocol";
import type { Tx } from "@farhand/store";
import { sql } from "kysely";
import type { EndpointRef } from "./host.ts";

/** Each function returns whether it changed anything. */

/** The newest connection wins: any other is told to close. */
export async function markOnline(
  tx: Tx,
  endpoint: EndpointRef,
  connection: string,
  state: EndpointState,
): Promise<boolean> {
  const before = await tx.db
    .selectFrom("endpoints")
    .select("replica")
    .where("id", "=", endpoint.id)
    .where("revokedAt", "is", null)
    .forUpdate()
    .executeTakeFirst();
  if (!before) return false;
  await tx.db
    .updateTable("endpoints")
    .set({ replica: tx.store.replica.id, connection, state, presenceAt: sql`now()` })
    .where("id", "=", endpoint.id)
    .execute();
  const { replica } = before;
  if (replica) tx.afterCommit(() => tx.store.signals.send("endpoint", { id: endpoint.id, keep: connection }, replica));
  else await record(tx, endpoint, true);
  return true;
}

/** Only the current connection can take an Endpoint offline, however late an old one is noticed. */
export async function markOffline(tx: Tx, endpoint: EndpointRef, connection: string | null): Promise<boolean> {
  const { numUpdatedRows } = await tx.db
    .updateTable("endpoints")
    .set({ replica: null, connection: null, presenceAt: sql`now()` })
    .where("id", "=", endpoint.id)
    .where("connection", "=", connection)
    .executeTakeFirst();
  if (numUpdatedRows > 0) await record(tx, endpoint, false);
  return numUpdatedRows > 0;
}

export async function saveState(
  tx: Tx,
  endpoint: EndpointRef,
  connection: string,
  state: EndpointState,
): Promise<boolean> {
  const { numUpdatedRows } = await tx.db
    .updateTable("endpoints")
    .set({ state })
    .where("id", "=", endpoint.id)
    .where("connection", "=", connection)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Ends the trust in an Endpoint's key, and cuts its connection. */
export async function revokeKey(tx: Tx, endpoint: EndpointRef): Promise<boolean> {
  const revoked = await tx.db
    .updateTable("endpoints")
    .set({ revokedAt: sql`now()` })
    .where("id", "=", endpoint.id)
    .where("teamId", "=", endpoint.teamId)
    .where("revokedAt", "is", null)
    .returning("connection")
    .executeTakeFirst();
  if (!revoked) return false;
  await markOffline(tx, endpoint, revoked.connection);
  tx.afterCommit(() => tx.store.signals.send("endpoint", { id: endpoint.id, keep: null }));
  return true;
}

async function record(tx: Tx, { id, teamId }: EndpointRef, online: boolean): Promise<void> {
  await tx.db.insertInto("presence").values({ endpointId: id, teamId, online }).execute();
}

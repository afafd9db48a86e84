import type { Call } from "@farhand/protocol";
import type { Db } from "@farhand/store";
import { sql } from "kysely";

/**
 * The work that a Ticket's last machine handed over when the Ticket was moved. `wait` while that machine is online and
 * has yet to answer; if it is gone, the Ticket goes on from its last push.
 */
export async function handedOver(db: Db, ticketId: string, assignment: number): Promise<Call["bundles"] | "wait"> {
  const end = await db
    .selectFrom("calls")
    .innerJoin("endpoints", "endpoints.id", "calls.endpointId")
    .select(["calls.state", "result", "replica"])
    .where("ticketId", "=", ticketId)
    .where("assignment", "=", assignment - 1)
    .where(sql<boolean>`action ->> 'pack' = 'true'`)
    .executeTakeFirst();
  return end?.replica && (end.state === "queued" || end.state === "sent") ? "wait" : end?.result?.bundles;
}

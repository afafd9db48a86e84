import { createHash } from "node:crypto";
import { checkoutsOf, pullsOf } from "@farhand/engine";
import { PARKED } from "@farhand/loop";
import { atLeast, ScopeLevel } from "@farhand/protocol";
import { sql } from "kysely";
import { refreshTicket, type WorkerUse } from "./context.ts";
import { callMachine } from "./machine.ts";

/**
 * Changes that are in no pull request must still reach the asker: they are committed to the Ticket's branch
 * on its machine. Returns the line that says how to get them, if there are any.
 */
export async function keepBranches(use: WorkerUse): Promise<string | undefined | typeof PARKED> {
  const ticket = await refreshTicket(use);
  const { db } = use.store;
  if (!ticket.endpointId || !atLeast(ScopeLevel, ticket.level, "propose")) return undefined;
  const pulls = await pullsOf(db, ticket.id);
  const { name, state } = await db
    .selectFrom("endpoints")
    .select(["name", "state"])
    .where("id", "=", ticket.endpointId)
    .executeTakeFirstOrThrow();
  const branches: string[] = [];

  for (const { repository, branch } of checkoutsOf(ticket)) {
    const kind = state?.shares.find((share) => share.name === repository)?.kind;
    if (!kind || pulls.some((pull) => pull.repository === repository)) continue;
    const last = await db
      .selectFrom("calls")
      .select(["action", "result"])
      .where("ticketId", "=", ticket.id)
      .where("journal", "is not", null)
      .where(
        sql<boolean>`(action ->> 'tool' in ('shell', 'write', 'edit') or (action ->> 'repository' = ${repository} and result -> 'pushed' is not null))`,
      )
      .orderBy("seq", "desc")
      .limit(1)
      .executeTakeFirst();
    if (!last) continue;
    const push = { tool: "push", repository, message: ticket.title, remote: false, guard: "risky" } as const;
    const result = last.result?.pushed ? last.result : await callMachine(use, push, derivedId(use.callId, repository));
    if (result === PARKED) return PARKED;
    if (result.pushed?.commits) branches.push(kind === "git" ? `\`${branch}\`` : `a copy of ${repository}`);
  }
  if (branches.length === 0) return undefined;
  return `The change is on ${branches.join(" and ")}. To get it, run \`farhand fetch ${ticket.id}\` in your checkout on ${name}.`;
}

/** A Call id that is the same each time this tool call is run. */
export function derivedId(callId: string, name: string): string {
  return (
    callId.slice(0, 24) +
    createHash("sha256")
      .update(callId + name)
      .digest("hex")
      .slice(0, 12)
  );
}

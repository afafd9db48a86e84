import { type Audience, atLeast, Refusal, ScopeLevel } from "@farhand/protocol";
import type { Db } from "@farhand/store";
import { sql } from "kysely";
import { announce, type Command, type Member, type Ticket } from "./command.ts";
import { resolveRepositories } from "./machines/repositories.ts";
import type { Scope } from "./tickets/mandates.ts";

/** A peer is another Team's agent. It is a Member of its own, who cannot sign in and speaks only in its own room. */

export const peerRoom = (sourceId: string): Audience => `room:${sourceId}`;

export function findPeer(db: Db, sourceId: string): Promise<Member | undefined> {
  const members = db.selectFrom("members").selectAll().where("peer", "is not", null);
  return members.where(sql`peer ->> 'source'`, "=", sourceId).executeTakeFirst();
}

/** With no `grant`, the peer may no longer ask for anything. */
export async function savePeer(c: Command, source: string, grant?: Scope & { name: string }): Promise<void> {
  const known = await findPeer(c.db, source);
  if (grant) {
    const repositories = await resolveRepositories(c, grant.repositories, { repository: null });
    const fields = { name: grant.name, peer: { source, level: grant.level, repositories }, removedAt: null };
    if (known) await c.db.updateTable("members").set(fields).where("id", "=", known.id).execute();
    else
      await c.db
        .insertInto("members")
        .values({ teamId: c.teamId, role: "member", ...fields })
        .execute();
  } else if (known) {
    await c.db.updateTable("members").set({ removedAt: sql`now()` }).where("id", "=", known.id).execute();
  }
  announce(c, "member", known?.id ?? source);
}

export function checkPeerScope({ name, peer }: Member, { level, repositories }: Scope): void {
  if (!peer) return;
  const covered = repositories.length > 0 && repositories.every((each) => peer.repositories.includes(each));
  if (covered && atLeast(ScopeLevel, peer.level, level)) return;
  throw new Refusal(`${name} may ask for scope "${peer.level}" at most, in ${peer.repositories.join(" or ")}.`, 403);
}

/** A peer can see public Tickets, like anyone, but directs only its own. */
export function checkPeerOwns({ id, name, peer }: Member, ticket: Ticket): void {
  if (peer && ticket.askerId !== id)
    throw new Refusal(`${name} did not ask for ${ticket.id}, and cannot direct it.`, 403);
}

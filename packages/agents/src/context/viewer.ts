import { comingAudience, getThread, isUntrusted, type Thread, type Ticket, type Trigger } from "@farhand/engine";
import { type Audience, maySee } from "@farhand/protocol";
import type { Db } from "@farhand/store";

/** What one Session may be shown. Every `recall` and `search` goes through it. */
export interface Viewer {
  readonly db: Db;
  readonly teamId: string;
  readonly audience: Audience;
  /** A Worker's own. */
  readonly ticketId?: string;
  /** The Router's, while it answers someone who is a Member of this repository alone. */
  readonly repository?: string;

  seesThread(thread: Pick<Thread, "id" | "audience" | "repository">): boolean;
  seesTicket(ticket: Pick<Ticket, "id" | "audience" | "threadId" | "repositories">): boolean;
  seesTrigger(trigger: Trigger): Promise<boolean>;
  /** Whether quoted text, and a Thread's title, may be shown. Nobody vouches for either. */
  readonly readsUntrusted: boolean;
  /** Set once it has been shown outsiders' text. */
  sawUntrusted: boolean;
}

/** Everything that its audience may see, but only in Members' own words. */
export function routerViewer(db: Db, teamId: string, audience: Audience, repository?: string): Viewer {
  const sees = (owner: Audience, repositories: (string | null)[]): boolean =>
    maySee(audience, owner) &&
    (!repository || owner === "public" || (repositories.length === 1 && repositories[0] === repository));
  const seesThread: Viewer["seesThread"] = (thread) => sees(thread.audience, [thread.repository]);
  return {
    db,
    teamId,
    audience,
    repository,

    seesThread,
    seesTicket: (ticket) => sees(ticket.audience, ticket.repositories),
    seesTrigger: async (trigger) =>
      trigger.memberId !== null &&
      maySee(audience, trigger.audience) &&
      (!repository || seesThread(await getThread({ db, teamId }, trigger.threadId))),
    readsUntrusted: false,
    sawUntrusted: false,
  };
}

/** Its own subscribed and correlated Threads, with outsiders' words only up to where a Member or a rule pointed. */
export async function workerViewer(db: Db, ticket: Ticket): Promise<Viewer> {
  const { id, teamId, authorisedSeq } = ticket;
  // What it finds would still be in its log when a pull request brings it more readers.
  const audience = await comingAudience(db, ticket);
  const links = await db
    .selectFrom("subscriptions")
    .select("threadId")
    .where("ticketId", "=", id)
    .union(db.selectFrom("correlations").select("threadId").where("ticketId", "=", id))
    .execute();
  const mandates = await db.selectFrom("mandates").select("triggerId").where("ticketId", "=", id).execute();
  const own = new Set(links.map(({ threadId }) => threadId));
  const pulls = await db.selectFrom("pullRequests").select("threadId").where("ticketId", "=", id).execute();
  const seesThread = (thread: Pick<Thread, "id" | "audience">): boolean =>
    own.has(thread.id) && (maySee(audience, thread.audience) || pulls.some(({ threadId }) => threadId === thread.id));
  const sentToIt = (trigger: Trigger): boolean =>
    (trigger.verdict === "accept" && trigger.ticketId === id && trigger.memberId !== null) ||
    mandates.some(({ triggerId }) => triggerId === trigger.id);
  return {
    db,
    teamId,
    audience,
    ticketId: id,
    seesThread,
    seesTicket: (other) => other.id === id || seesThread({ id: other.threadId, audience: other.audience }),
    seesTrigger: async (trigger) =>
      sentToIt(trigger) ||
      (seesThread({ id: trigger.threadId, audience: trigger.audience }) &&
        (!isUntrusted(trigger) || trigger.seq <= authorisedSeq)),
    readsUntrusted: true,
    sawUntrusted: false,
  };
}

import { type Audience, maySee } from "@farhand/protocol";
import type { Db } from "@farhand/store";
import { type Command, type Thread, type Ticket, type Trigger, updateTicket } from "../command.ts";

const LINK = /https?:\/\/[^\s<>()[\]"'#?]*[^\s<>()[\]"'#?.,;:!/]/g;
const MAX_LINKS = 20;

export function widest(a: Audience, b: Audience): Audience {
  if (a === b) return a;
  if (a === "public" || b === "public") return "public";
  // A room may hold outsiders. Work that reports to one must not be shown the Team's affairs for opening a pull request.
  return a.startsWith("room:") ? a : "team";
}

/** A Ticket's audience is the widest place it writes to. */
export async function widen(c: Command, ticket: Ticket, place: Audience): Promise<Ticket> {
  const audience = widest(ticket.audience, place);
  if (audience === ticket.audience) return ticket;
  await c.db.updateTable("searchIndex").set({ audience }).where("id", "=", ticket.id).execute();
  return updateTicket(c, ticket.id, { audience });
}

/** For a Thread that has turned public, along with its repository. */
export async function widenSubscribers(c: Command, { id, audience }: Thread): Promise<void> {
  const subscribers = c.db.selectFrom("subscriptions").select("ticketId").where("threadId", "=", id);
  const open = c.db.selectFrom("tickets").selectAll().where("id", "in", subscribers).where("outcome", "is", null);
  for (const ticket of await open.execute()) await widen(c, ticket, audience);
}

/** The audience that a Ticket will have once it writes to its repositories, as far as their Threads tell. */
export async function comingAudience(
  db: Db,
  { teamId, level, repositories, audience }: Pick<Ticket, "teamId" | "level" | "repositories" | "audience">,
): Promise<Audience> {
  let coming = audience;
  for (const repository of level === "read" ? [] : repositories) {
    const threads = db.selectFrom("threads").select("audience").where("teamId", "=", teamId);
    const newest = await threads
      .where("repository", "=", repository)
      .orderBy("seq", "desc")
      .limit(1)
      .executeTakeFirst();
    if (newest) coming = widest(coming, newest.audience);
  }
  return coming;
}

/** An open-ended chat is never subscribed: each message in it may be about anything. */
export async function subscribe(c: Command, ticket: Ticket, thread: Thread): Promise<Ticket> {
  if (!thread.openEnded) await link(c, "subscriptions", ticket, thread);
  return widen(c, ticket, thread.audience);
}

export async function unsubscribe(c: Command, ticketId: string, threadId: string): Promise<boolean> {
  const gone = await c.db
    .deleteFrom("subscriptions")
    .where("ticketId", "=", ticketId)
    .where("threadId", "=", threadId)
    .returningAll()
    .executeTakeFirst();
  if (gone) await link(c, "correlations", { id: ticketId }, { id: threadId });
  return gone !== undefined;
}

export function correlate(c: Command, ticket: Ticket, thread: Thread): Promise<void> {
  return link(c, "correlations", ticket, thread);
}

/** Correlates the Threads that a Member's message links to, and returns those that the Ticket may read. */
export async function correlateLinks(c: Command, ticket: Ticket, trigger: Trigger): Promise<Thread[]> {
  const urls = [...new Set(trigger.text.match(LINK))].slice(0, MAX_LINKS);
  if (urls.length === 0) return [];
  const linked = await c.db
    .selectFrom("threads")
    .selectAll()
    .where("teamId", "=", c.teamId)
    .where("url", "in", urls)
    .execute();
  return correlateFor(c, ticket, trigger, linked);
}

/** Correlates, and returns, those of the Threads that both the Ticket and the Trigger's sender may read. */
export async function correlateFor(c: Command, ticket: Ticket, trigger: Trigger, wanted: Thread[]): Promise<Thread[]> {
  const { vouched } = await c.db
    .selectFrom("members")
    .select("vouched")
    .where("id", "=", trigger.memberId)
    .executeTakeFirstOrThrow();
  const reachable = ({ audience, repository }: Thread): boolean =>
    maySee(ticket.audience, audience) &&
    (!vouched || audience === "public" || ticket.repositories.includes(repository ?? ""));
  const threads = wanted.filter(reachable);
  for (const thread of threads) await correlate(c, ticket, thread);
  return threads;
}

async function link(
  c: Command,
  table: "subscriptions" | "correlations",
  ticket: { id: string },
  thread: { id: string },
): Promise<void> {
  await c.db
    .insertInto(table)
    .values({ teamId: c.teamId, ticketId: ticket.id, threadId: thread.id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

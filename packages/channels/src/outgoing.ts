import { getThread, getTrigger, type Reply } from "@farhand/engine";
import { type Connection, type Outgoing, Undeliverable } from "./channel.ts";
import type { Sources } from "./sources.ts";

/** A reply as its channel is handed it, and the connection that it goes by. */
export async function prepare(sources: Sources, reply: Reply): Promise<{ connection: Connection; outgoing: Outgoing }> {
  const reader = { db: sources.engine.store.db, teamId: reply.teamId };
  const thread = await getThread(reader, reply.threadId);
  const { connection } = (await sources.get(thread.sourceId)) ?? {};
  if (!connection) throw new Undeliverable("Its Source has been removed.");
  const outgoing: Outgoing = {
    reply,
    thread,
    text: [reply.text, reply.footer].filter(Boolean).join("\n\n"),
    trigger: reply.triggerId ? await getTrigger(reader, reply.triggerId) : undefined,
    link: `${sources.serverUrl}/${reply.ticketId ? `tickets/${reply.ticketId}` : `threads/${thread.id}`}`,
  };
  return { connection, outgoing };
}

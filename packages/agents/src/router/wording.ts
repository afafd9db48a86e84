import {
  claimWording,
  excerpt,
  finishWording,
  getThread,
  getTicket,
  getTrigger,
  leaveNote,
  mandatesOf,
  noteShown,
  type Reply,
  releaseWording,
  type Ticket,
  tag,
  wordReply,
  wordsOf,
} from "@farhand/engine";
import { type AnswerMessage, estimateTokens, ModelError, toolSpec } from "@farhand/loop";
import { sql } from "kysely";
import { z } from "zod";
import { argumentsOf, askOnce } from "../ask-once.ts";
import { prompt } from "../prompts.ts";
import type { Services } from "../services.ts";
import { Id } from "./context.ts";
import { replySpec } from "./tools/reply.ts";

const MAX_TRIES = 2;
/** A longer report is itself the work, and goes out as it is. */
const MAX_REPORT_TOKENS = 3000;

const noteSpec = {
  name: "note_to_ticket",
  description: "Leave another Ticket's Worker a fact. It carries no authority.",
  parameters: z.object({ ticket: Id, text: z.string().min(1).max(2000) }),
};
const tools = [replySpec, noteSpec].map(toolSpec);

/** A report is worded in a request of its own, which sees one Ticket and can do nothing but reply and leave a note. */
export function wordReports(services: Services): void {
  const { store, engine } = services;
  store.effects.handle(wordReply, async ({ teamId, replyId }, signal) => {
    const reply = await claimWording(store, replyId);
    if (!reply?.ticketId) return;
    try {
      const ticket = await getTicket({ db: store.db, teamId }, reply.ticketId);
      const others = await neighbours(services, ticket);
      const { calls = [] } = (await word(services, reply, ticket, others, signal)) ?? {};
      const [said] = argumentsOf(calls, replySpec).filter(({ thread }) => thread === reply.threadId);
      await engine.command(teamId, async (c) => {
        if (!(await finishWording(c, replyId, said?.text))) return;
        for (const note of argumentsOf(calls, noteSpec)) {
          if (!others.some(({ id }) => id === note.ticket)) continue;
          await noteShown(c, note.ticket, [ticket.audience]);
          await leaveNote(c, ticket, await getTicket(c, note.ticket), note.text);
        }
      });
    } catch (error) {
      await releaseWording(store, replyId);
      throw error;
    }
  });
}

/** The Tickets that may be left a note: open ones that stay within its repositories, with the same readers. */
function neighbours({ store }: Services, ticket: Ticket): Promise<Pick<Ticket, "id" | "title">[]> {
  return store.db
    .selectFrom("tickets")
    .select(["id", "title"])
    .where("teamId", "=", ticket.teamId)
    .where("id", "<>", ticket.id)
    .where("outcome", "is", null)
    .where("audience", "=", ticket.audience)
    .where(sql<boolean>`repositories <> '{}' and repositories <@ ${ticket.repositories}::text[]`)
    .orderBy("updatedAt", "desc")
    .limit(8)
    .execute();
}

/** Undefined if the report should go out in the Worker's own words. */
async function word(
  { store, models }: Services,
  reply: Reply,
  ticket: Ticket,
  others: Pick<Ticket, "id" | "title">[],
  signal: AbortSignal,
): Promise<AnswerMessage | undefined> {
  if (estimateTokens(reply.text) > MAX_REPORT_TOKENS) return undefined;
  const reader = { db: store.db, teamId: ticket.teamId };
  const [setup, thread] = [await models.setup(ticket.teamId), await getThread(reader, reply.threadId)];
  const askedIn = reply.triggerId ?? (await mandatesOf(store.db, ticket.id))[0]?.triggerId;
  const asked = askedIn ? await getTrigger(reader, askedIn) : undefined;
  const attributes = {
    ticket: ticket.id,
    thread: thread.id,
    status: reply.status,
    title: ticket.title,
    style: thread.chat ? "chat" : "full",
  };
  const text = [
    ...others.map(({ id, title }) => tag("other_ticket", { id }, title)),
    ...(asked?.memberId ? [tag("asked", { by: asked.sender.name }, excerpt(wordsOf(asked), 400))] : []),
    tag("report", attributes, reply.text),
  ].join("\n");
  const system = prompt("wording", setup.policy.prompts.router);

  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      return await askOnce(setup.router, {
        system,
        tools,
        text,
        signal,
        used: (usage) => setup.record("wording", usage, ticket.id),
      });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
    }
  }
  return undefined;
}

import {
  getTicket,
  mandatesOf,
  noteShown,
  showAttachments,
  showBrief,
  showTrigger,
  stopSubagents,
  type Ticket,
  type Trigger,
  tag,
  updateTicket,
} from "@farhand/engine";
import type { Input, Session } from "@farhand/loop";
import type { Db } from "@farhand/store";
import { sql } from "kysely";
import { refreshTicket, type WorkerContext } from "./context.ts";

const MESSAGES = 20;
const NOTICE =
  "This Ticket has gained readers who may not see all that you were shown, so your earlier steps are withheld and your " +
  "subagents were stopped. Your workspace is as you left it: read `git status`, `git diff` and `git log`, take out " +
  "anything internal that the request does not need, and go on. What you were about to post or push was not sent.";

/** Restarts the log from what was released to the Ticket, and the memory that its present readers may see. */
export async function startAfresh(session: Session, context: WorkerContext, openWork: string): Promise<void> {
  const { store, engine, work } = context;
  const { id, teamId } = work.ticket;
  await engine.command(teamId, (c) => stopSubagents(c, id));
  const ticket = await refreshTicket(context);
  const brief = await showBrief(store.db, ticket, ticket.audience);
  const messages = await Promise.all(
    (await sentTo(store.db, ticket)).map(async (trigger) => {
      const { text, images } = await showAttachments(store.db, trigger);
      return { text: showTrigger(trigger) + text, images };
    }),
  );
  const guidance = session.log.flatMap((entry) =>
    entry.kind === "result" && entry.guidance ? [{ text: entry.guidance }] : [],
  );
  const kept = [{ text: brief.text }, ...messages, ...guidance].map(
    (input): Input => ({ kind: "input", ...input, pinned: true }),
  );
  await session.restart([...kept, { kind: "input", text: tag("notice", {}, NOTICE) + openWork }]);
  work.ticket = await engine.command(teamId, async (c) => {
    await updateTicket(c, id, { shown: [], logFrom: session.start });
    await noteShown(c, id, brief.audiences);
    return getTicket(c, id);
  });
}

/** The Triggers that authorised it, and the last messages and events that it was given. Oldest first. */
async function sentTo(db: Db, { id, teamId }: Ticket): Promise<Trigger[]> {
  const triggers = db.selectFrom("triggers").selectAll().where("teamId", "=", teamId);
  const given = await triggers
    .where("ticketId", "=", id)
    .where(sql<boolean>`verdict = 'accept' and (member_id is not null or kind = 'event')`)
    .orderBy("seq", "desc")
    .limit(MESSAGES)
    .execute();
  const ids = [...(await mandatesOf(db, id)).map(({ triggerId }) => triggerId), ...given.map((trigger) => trigger.id)];
  return triggers.where("id", "in", ids).orderBy("seq").execute();
}

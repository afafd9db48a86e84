import { sql } from "kysely";
import { describeEvent } from "../calendar/describe.ts";
import { type Invitation, readInvitation } from "../calendar/ics.ts";
import type { Source } from "../channel.ts";
import type { Mail } from "./message.ts";
import { membersAt } from "./notes.ts";

const MAX_BYTES = 1024 * 1024;

/** One that cannot be read stays an ordinary message with an attachment. */
export function invitationIn(source: Source, mail: Mail): Invitation | undefined {
  const part = mail.attachments.find(({ mediaType }) => mediaType === "text/calendar");
  if (!part || part.content.length > MAX_BYTES) return undefined;
  try {
    return readInvitation(new TextDecoder().decode(part.content));
  } catch (err) {
    source.log.info({ err }, "A mailed invitation could not be read");
    return undefined;
  }
}

export async function describeInvitation(source: Source, mail: Mail, invitation: Invitation): Promise<string> {
  const { db } = source.engine.store;
  const members = await membersAt(db, source.teamId, [mail.from.address, ...mail.to, ...mail.cc]);
  const zone = members.find(({ timeZone }) => timeZone)?.timeZone ?? "UTC";
  const news = invitation.cancelled ? "Cancelled" : invitation.sequence > 0 ? "Updated invitation" : "Invitation";
  const facts = await describeEvent(db, source.teamId, news, invitation, invitation.allDay ? "UTC" : zone);
  return invitation.repeats ? `${facts}\nRepeats: ${invitation.repeats}` : facts;
}

/** Why no rule should see it. The highest SEQUENCE wins, in whatever order they arrive. */
export async function staleReason(
  source: Source,
  threadKey: string,
  from: string,
  { method, recurrenceId, sequence }: Invitation,
): Promise<string | undefined> {
  if (method === "REPLY") return "An answer to an invitation.";
  const newer = await source.engine.store.db
    .selectFrom("triggers")
    .innerJoin("threads", "threads.id", "triggers.threadId")
    .select("triggers.id")
    .where("threads.sourceId", "=", source.id)
    .where("threads.key", "=", threadKey)
    .where(sql`sender ->> 'id'`, "=", from)
    .where(sql`data #>> '{mail,invitation,recurrenceId}'`, "=", recurrenceId)
    .where(sql`(data #>> '{mail,invitation,sequence}')::numeric`, ">", sequence)
    .executeTakeFirst();
  return newer && `A newer version of this invitation is ${newer.id}.`;
}

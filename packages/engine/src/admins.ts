import { sql } from "kysely";
import { chatThread } from "./admission/messages.ts";
import { saveThreads } from "./admission/threads.ts";
import type { Command } from "./command.ts";
import { post } from "./outbox.ts";
import { apiSource } from "./teams.ts";

/** Tells each admin but `except`, once for each key: in the console, and by direct message if they have ever sent one. */
export async function tellAdmins(c: Command, text: string, once: string, except?: string | null): Promise<void> {
  const members = c.db.selectFrom("members").select("id").where("teamId", "=", c.teamId).where("removedAt", "is", null);
  const admins = (await members.where("role", "in", ["owner", "admin"]).execute()).filter(({ id }) => id !== except);
  if (admins.length === 0) return;
  const chats = admins.map(({ id }) => ({ thread: chatThread(id), memberId: id }));
  await saveThreads(c, (await apiSource(c.db, c.teamId)).id, chats);
  const { rows } = await sql<{ id: string }>`
    select distinct on (h.audience, h.source_id) h.id from threads h join sources s on s.id = h.source_id
    where h.open_ended and h.audience = any(${admins.map(({ id }) => id)}) and s.removed_at is null
    order by h.audience, h.source_id, h.seq`.execute(c.db);
  for (const { id } of rows) await post(c, { threadId: id, kind: "notice", text, once });
}

import { chatThread } from "./admission/messages.ts";
import { saveThreads } from "./admission/threads.ts";
import type { Command } from "./command.ts";
import { post } from "./outbox.ts";
import { apiSource } from "./teams.ts";

/** Tells each admin, but for `except`, in their own chat in the console: once for each key. */
export async function tellAdmins(c: Command, text: string, once: string, except?: string | null): Promise<void> {
  const members = c.db.selectFrom("members").select("id").where("teamId", "=", c.teamId).where("removedAt", "is", null);
  const admins = await members.where("role", "in", ["owner", "admin"]).execute();
  const chats = admins.filter(({ id }) => id !== except).map(({ id }) => ({ thread: chatThread(id), memberId: id }));
  if (chats.length === 0) return;
  for (const { id } of (await saveThreads(c, (await apiSource(c.db, c.teamId)).id, chats)).values())
    await post(c, { threadId: id, kind: "notice", text, once });
}

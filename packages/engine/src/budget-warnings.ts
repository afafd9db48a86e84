import { sql } from "kysely";
import { chatThread } from "./admission/messages.ts";
import { saveThreads } from "./admission/threads.ts";
import { type BudgetUse, WARN_AT } from "./budgets.ts";
import type { Command } from "./command.ts";
import { post } from "./outbox.ts";
import { apiSource } from "./teams.ts";

/** Each budget is warned of once, in the first Thread that works past the mark. */
export async function warnOfBudget(c: Command, { share, key, name }: BudgetUse, threadId: string): Promise<void> {
  if (share < WARN_AT || share >= 1 || (await wasSaid(c, key))) return;
  await post(c, { threadId, kind: "notice", text: `I have used ${WARN_AT * 100}% of ${name}.`, once: key });
}

/** Where nobody asked for the work, nobody waits in its Thread. The admins hear, in their own chats in the console. */
export async function warnAdmins(c: Command, { share, key, name, remedy }: BudgetUse): Promise<void> {
  const spent = share >= 1;
  const once = `${key}:admins:${spent}`;
  if (share < WARN_AT || (await wasSaid(c, once))) return;
  const members = c.db.selectFrom("members").select("id").where("teamId", "=", c.teamId).where("removedAt", "is", null);
  const admins = await members.where("role", "in", ["owner", "admin"]).execute();
  const chats = admins.map(({ id }) => ({ thread: chatThread(id), memberId: id }));
  const text = spent
    ? `I have used all of ${name}, so the rules that it pays for no longer act. ${remedy}`
    : `I have used ${WARN_AT * 100}% of ${name}. ${remedy}`;
  for (const { id } of (await saveThreads(c, (await apiSource(c.db, c.teamId)).id, chats)).values())
    await post(c, { threadId: id, kind: "notice", text, once });
}

async function wasSaid(c: Command, once: string): Promise<boolean> {
  const warnings = c.db
    .selectFrom("replies")
    .select("id")
    .where("teamId", "=", c.teamId)
    .where(sql<boolean>`once like 'budget:%'`);
  return (await warnings.where("once", "=", once).limit(1).executeTakeFirst()) !== undefined;
}

import { sql } from "kysely";
import { tellAdmins } from "./admins.ts";
import { type BudgetUse, WARN_AT } from "./budgets.ts";
import type { Command } from "./command.ts";
import { post } from "./outbox.ts";

/** Each budget is warned of once, in the first Thread that works past the mark. */
export async function warnOfBudget(c: Command, { share, key, name }: BudgetUse, threadId: string): Promise<void> {
  if (share < WARN_AT || share >= 1 || (await wasSaid(c, key))) return;
  await post(c, { threadId, kind: "notice", text: `I have used ${WARN_AT * 100}% of ${name}.`, once: key });
}

/** Where nobody asked for the work, nobody waits in its Thread. So the admins hear. */
export async function warnAdmins(c: Command, { share, key, name, remedy }: BudgetUse): Promise<void> {
  const spent = share >= 1;
  const once = `${key}:admins:${spent}`;
  if (share < WARN_AT || (await wasSaid(c, once))) return;
  const text = spent
    ? `I have used all of ${name}, so the rules that it pays for no longer act. ${remedy}`
    : `I have used ${WARN_AT * 100}% of ${name}. ${remedy}`;
  await tellAdmins(c, text, once);
}

async function wasSaid(c: Command, once: string): Promise<boolean> {
  const warnings = c.db
    .selectFrom("replies")
    .select("id")
    .where("teamId", "=", c.teamId)
    .where(sql<boolean>`once like 'budget:%'`);
  return (await warnings.where("once", "=", once).limit(1).executeTakeFirst()) !== undefined;
}

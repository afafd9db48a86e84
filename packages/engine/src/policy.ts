import { isDeepStrictEqual } from "node:util";
import { Policy, Refusal } from "@farhand/protocol";
import { announce, type Command, updateTicket } from "./command.ts";
import { tell } from "./tickets/inputs.ts";
import { levelUnderPolicy, mandatesOf } from "./tickets/mandates.ts";

export interface PolicyChange {
  document: Policy;
  authorId: string | null;
  note: string;
  /** The version that the author was looking at. */
  basedOn?: number;
}

/** Makes a new version, and tells the live Tickets that it touches. Returns its number. */
export async function savePolicy(c: Command, { basedOn, ...change }: PolicyChange): Promise<number> {
  if (basedOn !== undefined && basedOn !== c.policyVersion) {
    throw new Refusal(`The Policy has moved on to version ${c.policyVersion}. Reload it, and make your change again.`);
  }
  const before = c.policy;
  const version = c.policyVersion + 1;
  await c.db
    .insertInto("policies")
    .values({ teamId: c.teamId, version, ...change })
    .execute();
  await c.db.updateTable("teams").set({ policyVersion: version }).where("id", "=", c.teamId).execute();
  Object.assign(c, { policy: change.document, policyVersion: version, slotsChanged: true });
  if (before.maxScope !== c.policy.maxScope || !isDeepStrictEqual(before.rules, c.policy.rules))
    await notify(c, before);
  announce(c, "settings", "policy");
  return version;
}

/** A rollback is a new version with an old document. */
export async function rollBackPolicy(c: Command, version: number, authorId: string | null): Promise<number> {
  const old = await c.db
    .selectFrom("policies")
    .select("document")
    .where("teamId", "=", c.teamId)
    .where("version", "=", version)
    .executeTakeFirst();
  if (!old) throw new Refusal(`The Policy has no version ${version}.`, 404);
  return savePolicy(c, { document: Policy.parse(old.document), authorId, note: `Rolled back to version ${version}.` });
}

async function notify(c: Command, before: Policy): Promise<void> {
  const live = await c.db
    .selectFrom("tickets")
    .selectAll()
    .where("teamId", "=", c.teamId)
    .where("outcome", "is", null)
    .execute();
  for (const ticket of live) {
    const mandates = await mandatesOf(c.db, ticket.id);
    const level = levelUnderPolicy(mandates, c.policy);
    const news = level === ticket.level ? [] : [`Your scope is now "${level}", not "${ticket.level}".`];
    for (const name of new Set(mandates.flatMap(({ rule }) => rule ?? []))) {
      const [was, is] = [before, c.policy].map(({ rules }) => rules.find((rule) => rule.name === name));
      if (was && !is) news.push(`The rule "${name}" is gone. Unless a Member has asked for this work, drop it.`);
      else if (is && was?.brief !== is.brief) news.push(`The rule "${name}" now says: ${is.brief}`);
    }
    if (news.length === 0) continue;
    await tell(c, await updateTicket(c, ticket.id, { level }), `The Team's Policy changed. ${news.join(" ")}`);
  }
}

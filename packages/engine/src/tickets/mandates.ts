import { atLeast, type Policy, Refusal, ScopeLevel } from "@farhand/protocol";
import type { Db, Row } from "@farhand/store";
import { mayAct } from "../admission/senders.ts";
import { type Command, getMember, type Member, type Thread, type Trigger } from "../command.ts";
import { checkPeerScope } from "../peers.ts";

export type Mandate = Row<"mandates">;

export interface Scope {
  level: ScopeLevel;
  /** Empty: whichever shared repository the Worker chooses. */
  repositories: string[];
}

export const lower = (a: ScopeLevel, b: ScopeLevel): ScopeLevel => (atLeast(ScopeLevel, a, b) ? b : a);
const higher = (a: ScopeLevel, b: ScopeLevel): ScopeLevel => (atLeast(ScopeLevel, a, b) ? a : b);

/** The Member behind a Trigger, if they still have the right to direct work. */
export async function authorOf(c: Command, trigger: Trigger): Promise<Member> {
  const member = trigger.memberId ? await getMember(c, trigger.memberId) : undefined;
  if (!member || !mayAct(member))
    throw new Refusal(`${trigger.id} is not from a present Member, so it authorises nothing.`, 403);
  return member;
}

/** A vouched Member is one only in the repository where they write. */
export function isVouchedFor(thread: Thread, repositories: string[]): boolean {
  return repositories.length > 0 && repositories.every((name) => name === thread.repository);
}

/** Refuses whatever lies beyond the Member's own rights or the Policy. */
export function checkScope(policy: Policy, member: Member, thread: Thread, { level, repositories }: Scope): void {
  if (!atLeast(ScopeLevel, policy.maxScope, level)) {
    throw new Refusal(`The Policy allows scope "${policy.maxScope}" at most. An admin can change that.`, 403);
  }
  checkPeerScope(member, { level, repositories });
  if (member.vouched && !isVouchedFor(thread, repositories)) {
    throw new Refusal(
      `${member.name} is a Member only in ${thread.repository}, and can direct no work elsewhere.`,
      403,
    );
  }
  // Whatever the Worker reads there could end up in its public reply.
  if (thread.audience === "public" && repositories.some((name) => name !== thread.repository)) {
    throw new Refusal("This Thread is public, so work on another repository must be asked for elsewhere.", 403);
  }
}

export async function addMandate(
  c: Command,
  grounds: Scope & { ticketId: string; trigger: Trigger; memberId: string | null; rule?: string },
): Promise<void> {
  const { trigger, ...fields } = grounds;
  const strength = trigger.strength === "explicit" ? "explicit" : "inferred";
  await c.db
    .insertInto("mandates")
    .values({ teamId: c.teamId, triggerId: trigger.id, strength, policyVersion: c.policyVersion, ...fields })
    .execute();
}

export function mandatesOf(db: Db, ticketId: string): Promise<Mandate[]> {
  return db.selectFrom("mandates").selectAll().where("ticketId", "=", ticketId).orderBy("seq").execute();
}

/** The most that any Mandate grants, as far as today's Policy still stands behind it. */
export function levelUnderPolicy(mandates: Mandate[], policy: Policy): ScopeLevel {
  const granted = mandates.map(({ level, rule, memberId }) => {
    if (rule === null || memberId !== null) return level;
    return lower(level, policy.rules.find(({ name }) => name === rule)?.scope ?? "read");
  });
  return lower(granted.reduce(higher, "read"), policy.maxScope);
}

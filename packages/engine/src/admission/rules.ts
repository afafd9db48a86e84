import { Refusal, type Rule } from "@farhand/protocol";
import { type Command, getMember, getThread, getTicket, getTrigger, type Ticket, type Trigger } from "../command.ts";
import { tag } from "../tags.ts";
import { give } from "../tickets/inputs.ts";
import { correlate, subscribe } from "../tickets/links.ts";
import { openByRule, sendToTicket } from "../tickets/open.ts";
import { decide } from "./decisions.ts";
import { mayAct } from "./senders.ts";

/** What code does with the Assessor's judgement. */

export async function applyRule(c: Command, trigger: Trigger, rule: Rule): Promise<void> {
  if (c.policy.mode === "off") return decide(c, trigger, { verdict: "ignore", reason: "The Policy's rules are off." });
  if (c.policy.mode === "observe" && !rule.auto) {
    return decide(c, trigger, {
      verdict: "ignore",
      reason: `Observed: "${rule.name}" would have accepted it.`,
      rule: rule.name,
    });
  }
  // Two events about one thing, such as an issue and its label, make one Ticket.
  const twin = await c.db
    .selectFrom("tickets")
    .innerJoin("subscriptions", "subscriptions.ticketId", "tickets.id")
    .select("tickets.id")
    .where("subscriptions.threadId", "=", trigger.threadId)
    .where("outcome", "is", null)
    .executeTakeFirst();
  if (twin)
    return decide(c, trigger, {
      verdict: "accept",
      reason: `${twin.id} is already on this Thread.`,
      ticketId: twin.id,
    });
  await openByRule(c, trigger, rule);
}

/** The Trigger is about the same thing as an existing Ticket. */
export async function joinTicket(c: Command, trigger: Trigger, ticketId: string): Promise<void> {
  const ticket = await getTicket(c, ticketId);
  const leave = (reason: string): Promise<void> => decide(c, trigger, { verdict: "ignore", reason, ticketId });
  if (c.policy.mode !== "auto") return leave(`Observed: it would have joined ${ticketId}.`);
  if (ticket.outcome && (!trigger.memberId || ticket.outcome === "stopped"))
    return leave(`It is about ${ticketId}, which has ended.`);
  if (trigger.memberId && !ticket.silent) return void (await sendToTicket(c, { trigger, ticketId }));
  if (ticket.outcome) return leave(`It is about ${ticketId}, which has ended.`);

  // An outsider's report must not widen who sees the Ticket, nor be read by it unasked.
  const thread = await getThread(c, trigger.threadId);
  await (thread.audience === ticket.audience ? subscribe : correlate)(c, ticket, thread);
  const text = tag("notice", {}, `${thread.id} (${thread.label}) reports the same thing.`);
  await give(c, ticket, { text, quiet: true });
  await decide(c, trigger, { verdict: "accept", reason: `A duplicate of ${ticketId}.`, ticketId });
}

/** A Member accepts what a rule would have, had it not been observing. */
export async function acceptObserved(c: Command, triggerId: string, memberId: string): Promise<Ticket> {
  const trigger = await getTrigger(c, triggerId);
  const rule = c.policy.rules.find(({ name }) => name === trigger.rule);
  if (trigger.verdict !== "ignore" || !rule)
    throw new Refusal(`No rule of today's Policy is waiting to accept ${triggerId}.`);
  if (!mayAct(await getMember(c, memberId))) throw new Refusal("Only a Member can accept work.", 403);
  return openByRule(c, trigger, rule, memberId);
}

import { createSession } from "@farhand/loop";
import { atLeast, maySee, Refusal, type Rule, ScopeLevel } from "@farhand/protocol";
import type { Needs } from "@farhand/store";
import { decide } from "../admission/decisions.ts";
import { catchUp, obeyBareWord } from "../admission/fast-path.ts";
import {
  type Command,
  getThread,
  getTicket,
  type Thread,
  type Ticket,
  type Trigger,
  updateTicket,
} from "../command.ts";
import type { Inbound } from "../inbound.ts";
import { requireQueueRoom } from "../limits.ts";
import { findEndpoint, resolveRepositories } from "../machines/repositories.ts";
import { postAbout } from "../outbox.ts";
import { checkPeerOwns } from "../peers.ts";
import { index } from "../search.ts";
import { excerpt, tag } from "../tags.ts";
import { retireClosedPulls } from "./end.ts";
import { give, markUntrusted } from "./inputs.ts";
import { comingAudience, subscribe, widen } from "./links.ts";
import { addMandate, authorOf, checkScope, levelUnderPolicy, lower, mandatesOf, type Scope } from "./mandates.ts";
import { deliverMessages } from "./messages.ts";
import { isUntrusted, showAttachments, showThreadBefore, showTrigger } from "./present.ts";
import { noteShown, showBrief } from "./shown.ts";

export interface Request {
  trigger: Trigger;
  level?: ScopeLevel;
  repositories?: string[];
}

export interface OpenRequest extends Request {
  title: string;
  brief: string;
  endpoint?: string;
  labels?: string[];
  uncommitted?: boolean;
}

/** Opens a Ticket on a Member's request. */
export async function openTicket(c: Command, request: OpenRequest): Promise<Ticket> {
  const { trigger, title, brief, labels, uncommitted } = request;
  const [member, thread] = [await authorOf(c, trigger), await getThread(c, trigger.threadId)];
  const level = request.level ?? lower(member.peer?.level ?? "propose", c.policy.maxScope);
  const scope = { level, repositories: await resolveRepositories(c, request.repositories, thread, member) };
  checkScope(c.policy, member, thread, scope);
  const endpoint = request.endpoint && (await findEndpoint(c, request.endpoint)).id;
  const needs = { endpoint, labels, uncommitted };
  const { ticket, preface } = await create(c, { trigger, thread, scope, title, brief, askerId: member.id, needs });
  if (member.peer) await markUntrusted(c, ticket.id);
  await deliverMessages(c, [{ ticket, trigger, preface, opening: true }]);
  await catchUp(c, ticket.id, thread, trigger);
  return ticket;
}

/** Opens a Ticket with a rule's brief and scope. The title is code's, since the Thread's may be an outsider's. */
export async function openByRule(c: Command, trigger: Trigger, rule: Rule, acceptedBy?: string): Promise<Ticket> {
  const thread = await getThread(c, trigger.threadId);
  const repositories = await resolveRepositories(c, rule.repositories, thread);
  const { ticket, preface } = await create(c, {
    trigger,
    thread,
    scope: { level: lower(rule.scope, c.policy.maxScope), repositories },
    title: `${rule.name}: ${thread.label}`,
    brief: rule.brief,
    askerId: acceptedBy ?? null,
    needs: {},
    rule,
  });
  const { text, images } = await showAttachments(c.db, trigger);
  await give(c, ticket, { text: `${preface}${showTrigger(trigger)}${text}`, images, pinned: true });
  if (isUntrusted(trigger)) await markUntrusted(c, ticket.id);
  await decide(c, trigger, {
    verdict: "accept",
    reason: `Matched "${rule.name}".`,
    rule: rule.name,
    ticketId: ticket.id,
  });
  await postAbout(c, ticket, { triggerId: trigger.id, kind: "ack", text: `Looking into this (${ticket.id}).` });
  if (!acceptedBy) await catchUp(c, ticket.id, thread, trigger);
  return ticket;
}

interface Draft {
  trigger: Trigger;
  thread: Thread;
  scope: Scope;
  title: string;
  brief: string;
  askerId: string | null;
  needs: Needs;
  rule?: Rule;
}

async function create(c: Command, draft: Draft): Promise<{ ticket: Ticket; preface: string }> {
  const { trigger, thread, scope, brief, askerId, rule } = draft;
  const silent = Boolean(rule?.silent) && askerId === null;
  await requireQueueRoom(c, silent);
  const { checkout } = trigger.data as NonNullable<Inbound["data"]>;
  const checkouts = checkout && scope.repositories.includes(checkout.repository) ? [checkout] : undefined;
  // Known from the start, so that the Worker is never shown what its pull request would leak.
  const coming = await comingAudience(c.db, { teamId: c.teamId, ...scope, audience: thread.audience });
  const audience = coming === "public" ? coming : thread.audience;
  const before = await showThreadBefore(c.db, thread, trigger, coming);
  const { id } = await c.db
    .insertInto("tickets")
    .values({
      teamId: c.teamId,
      title: excerpt(draft.title, 120),
      brief,
      audience,
      threadId: thread.id,
      askerId,
      ...scope,
      needs: { ...draft.needs, checkouts },
      silent,
      untrusted: before.untrusted || Boolean(checkouts?.[0]?.pull?.fork),
      authorisedSeq: trigger.seq,
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  const sessionId = await createSession(c, { teamId: c.teamId, kind: "worker", subject: id, held: true });
  const ticket = await subscribe(c, await updateTicket(c, id, { sessionId }), thread);
  await addMandate(c, { ...scope, ticketId: id, trigger, memberId: askerId, rule: rule?.name });
  await index(c.db, [[ticket, [ticket.title, brief, trigger.memberId ? trigger.text : ""].join("\n")]]);

  const opening = await showBrief(c.db, ticket, coming);
  await noteShown(c, id, [...opening.audiences, ...before.audiences]);
  return { ticket, preface: opening.text + before.text };
}

/** Gives a Ticket a Member's message from anywhere. A request for more, or to an ended Ticket, adds a Mandate. */
export async function sendToTicket(c: Command, request: Request & { ticketId: string }): Promise<Ticket> {
  const { trigger } = request;
  const [member, thread] = [await authorOf(c, trigger), await getThread(c, trigger.threadId)];
  let ticket = await getTicket(c, request.ticketId);
  if (!maySee(thread.audience, ticket.audience)) throw new Refusal(`There is no ${ticket.id}.`, 404);
  checkPeerOwns(member, ticket);

  if (ticket.outcome === "stopped" && ticket.endedAt && trigger.createdAt < ticket.endedAt) {
    throw new Refusal(`${ticket.id} was stopped after ${trigger.id} was written, so that message cannot reopen it.`);
  }
  const added = request.repositories?.length ? await resolveRepositories(c, request.repositories, thread, member) : [];
  const scope = {
    level: request.level ?? lower(ticket.level, c.policy.maxScope),
    repositories: [...new Set([...ticket.repositories, ...added])],
  };
  checkScope(c.policy, member, thread, scope);
  const widened =
    !atLeast(ScopeLevel, ticket.level, scope.level) || scope.repositories.length > ticket.repositories.length;
  if (trigger.declinedBy.includes(ticket.id) && !widened) {
    throw new Refusal(
      `${ticket.id} has already handed ${trigger.id} back. Send it again only with more than scope "${ticket.level}" or with another repository.`,
    );
  }
  const unmentioned = trigger.text.replace(/@\S+/, "");
  if (trigger.strength === "explicit" && (await obeyBareWord(c, [ticket], trigger, unmentioned))) return ticket;
  if (ticket.outcome) await retireClosedPulls(c, ticket.id);

  let preface = "";

  if (widened || ticket.outcome) {
    await addMandate(c, { ...scope, ticketId: ticket.id, trigger, memberId: member.id });
    const level = levelUnderPolicy(await mandatesOf(c.db, ticket.id), c.policy);
    const news = ticket.outcome ? REOPENED : "A Member has widened your scope.";
    preface = `${tag("notice", { scope: level, repositories: scope.repositories.join(" ") }, news)}\n`;
    ticket = await updateTicket(c, ticket.id, {
      ...scope,
      level,
      ...(ticket.outcome && { outcome: null, endedAt: null, report: null }),
    });
  }
  const coming = await comingAudience(c.db, ticket);
  if (coming === "public") ticket = await widen(c, ticket, coming);
  const known = await c.db
    .selectFrom("subscriptions")
    .select("ticketId")
    .where("ticketId", "=", ticket.id)
    .where("threadId", "=", thread.id)
    .executeTakeFirst();
  ticket = await subscribe(c, ticket, thread);
  if (!known) {
    const before = await showThreadBefore(c.db, thread, trigger, coming);
    await noteShown(c, ticket.id, before.audiences);
    if (before.untrusted) ticket = await markUntrusted(c, ticket.id);
    preface += before.text;
  }
  await deliverMessages(c, [{ ticket, trigger, preface }]);
  await catchUp(c, ticket.id, thread, trigger);
  return ticket;
}

const REOPENED =
  "This Ticket had ended, and a Member has reopened it. Its jobs were stopped and the workspace may have been " +
  "made afresh from the Ticket's branch, so look before you rely on earlier state.";

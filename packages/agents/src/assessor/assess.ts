import {
  excerpt,
  getThread,
  search,
  spillTrigger,
  type Ticket,
  type Trigger,
  tag,
  wordsOf,
  wrap,
} from "@farhand/engine";
import { toolSpec } from "@farhand/loop";
import { type Rule, visibleTo } from "@farhand/protocol";
import type { Db } from "@farhand/store";
import { z } from "zod";
import { argumentsOf, askOnce } from "../ask-once.ts";
import type { TeamSetup } from "../models.ts";
import { prompt } from "../prompts.ts";
import { Id } from "../router/context.ts";

const BATCH_TOKENS = 3000;
const NEIGHBOURS = 6;
const TICKETS = 10;

const matchRule = {
  name: "match_rule",
  description: "The trigger fits this rule.",
  parameters: z.object({ trigger: Id, rule: z.string().trim() }),
};
const duplicateOf = {
  name: "duplicate_of",
  description: "The trigger is about the same thing as this Ticket.",
  parameters: z.object({ trigger: Id, ticket: Id }),
};
const noMatch = { name: "no_match", description: "No trigger calls for anything.", parameters: z.object({}) };
const tools = [matchRule, duplicateOf, noMatch].map(toolSpec);

export type Judgement = { rule: Rule } | { ticket: string };

export interface Case {
  /** From one place, with one audience. */
  triggers: [Trigger, ...Trigger[]];
  rules: Rule[];
  /** Also look for Tickets that a Trigger duplicates. */
  duplicates: boolean;
  signal: AbortSignal;
}

/** The model can name a rule or a Ticket that it was shown, and nothing else. Code does the rest. */
export async function assess(
  db: Db,
  setup: TeamSetup,
  { triggers, rules, duplicates, signal }: Case,
): Promise<Map<string, Judgement>> {
  const judgements = new Map<string, Judgement>();
  const tickets = duplicates ? await relatedTickets(db, triggers) : [];
  if (rules.length === 0 && tickets.length === 0) return judgements;

  const text = [
    ...tickets.map(({ id, title, outcome }) => tag("ticket", { id, ended: outcome }, title)),
    await earlier(db, triggers[0]),
    ...(await Promise.all(
      triggers.map((trigger) => describe(db, trigger, BATCH_TOKENS / Math.max(triggers.length, 3))),
    )),
  ].join("\n");
  const listed = rules.map(({ name, when }) => tag("rule", { name }, when)).join("\n");
  const system = `${prompt("assessor", setup.policy.prompts.assessor)}\n\n${listed}`;
  const { calls } = await askOnce(setup.router, {
    system,
    tools,
    text,
    signal,
    used: (usage) => setup.record("assessor", usage),
  });

  for (const named of argumentsOf(calls, matchRule)) {
    const rule = rules.find(({ name }) => name.toLowerCase() === named.rule.toLowerCase());
    if (rule) judgements.set(named.trigger, { rule });
  }
  for (const { trigger, ticket } of argumentsOf(calls, duplicateOf)) {
    if (tickets.some(({ id }) => id === ticket)) judgements.set(trigger, { ticket });
  }
  return judgements;
}

async function describe(db: Db, trigger: Trigger, maxTokens: number): Promise<string> {
  const { id, label, title } = await getThread({ db, teamId: trigger.teamId }, trigger.threadId);
  const sender = trigger.sender.bot ? "bot" : trigger.memberId ? "member" : "outsider";
  const attributes = {
    id: trigger.id,
    thread: id,
    where: label,
    title: excerpt(title, 120),
    from: trigger.sender.name,
    sender,
  };
  return tag("trigger", attributes, spillTrigger(trigger, maxTokens));
}

/** In a chat, each message may start a Thread of its own, so the neighbours are those of the whole room. */
async function earlier(db: Db, first: Trigger): Promise<string> {
  const { id, chat, place, sourceId } = await getThread({ db, teamId: first.teamId }, first.threadId);
  const before = db.selectFrom("triggers").selectAll().where("teamId", "=", first.teamId).where("seq", "<", first.seq);
  const room = db.selectFrom("threads").select("id").where("sourceId", "=", sourceId).where("place", "=", place);
  const near =
    chat && place
      ? before.where("seq", ">", first.seq - 2000).where("threadId", "in", room)
      : before.where("threadId", "=", id);
  const rows = await near
    .where("audience", "=", first.audience)
    .where("kind", "=", "message")
    .orderBy("seq", "desc")
    .limit(NEIGHBOURS)
    .execute();
  const lines = rows
    .reverse()
    .map((each) => `\n${tag("said", { by: each.sender.name, ticket: each.ticketId }, excerpt(wordsOf(each), 200))}`);
  return lines.length > 0 ? wrap("earlier", {}, lines.join("")) : "";
}

/** Those that share its words, and those most lately active. */
async function relatedTickets(db: Db, triggers: Case["triggers"]): Promise<Pick<Ticket, "id" | "title" | "outcome">[]> {
  const [{ teamId, audience }] = triggers;
  const words = triggers.map((trigger) => excerpt(wordsOf(trigger), 200)).join(" ");
  const found = (await search(db, teamId, audience, words, { tickets: TICKETS, messages: 0 }))
    .filter((id) => id.startsWith("T"))
    .slice(0, TICKETS / 2);
  const visible = db
    .selectFrom("tickets")
    .select(["id", "title", "outcome"])
    .where("teamId", "=", teamId)
    .where("audience", "in", visibleTo(audience));
  const similar = found.length > 0 ? await visible.where("id", "in", found).execute() : [];
  const active = await visible.where("outcome", "is", null).orderBy("updatedAt", "desc").limit(TICKETS).execute();
  return [...similar, ...active.filter(({ id }) => !found.includes(id))].slice(0, TICKETS);
}

import {
  excerpt,
  findFact,
  getThread,
  getTrigger,
  minute,
  pullsOf,
  showAttachments,
  tag,
  wordsOf,
  wrap,
} from "@farhand/engine";
import { fittingLength, type Result } from "@farhand/loop";
import { maySee, Refusal } from "@farhand/protocol";
import { z } from "zod";
import { show, showReply, showTicketLine, threadLines, ticketLines } from "./lines.ts";
import type { Viewer } from "./viewer.ts";

const THREAD_PAGE = 8;

export const recallSpec = {
  name: "recall",
  description:
    "Open an id: T a Ticket, H a Thread, E a message, R a reply, F a fact, O cut output. Shows the ids that lead on.",
  parameters: z.object({
    id: z.string(),
    offset: z.int().min(0).optional().describe("To read on, as a result tells you"),
  }),
};

export interface Recall {
  id: string;
  offset?: number;
  sessionId: number;
  /** Its log before this position was written for other readers. */
  logFrom: number;
  maxTokens: number;
}

/** What cannot be seen and what does not exist get the same answer. */
export async function recall(viewer: Viewer, request: Recall): Promise<string> {
  const id = request.id.trim().toUpperCase();
  const text = await OPENERS[id.charAt(0)]?.(viewer, { offset: 0, ...request, id }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (!text) throw new Refusal(`There is no ${id} that you may see.`);
  return text;
}

type Opener = (viewer: Viewer, request: Required<Recall>) => Promise<string | undefined>;

function page(text: string, { id, offset, maxTokens }: Required<Recall>): string {
  const rest = text.slice(offset);
  // Escaping makes text longer, and the page must not be cut again.
  const length = fittingLength(rest, maxTokens * 0.7);
  return length < rest.length ? `${rest.slice(0, length)}\n[more: recall ${id} with offset ${offset + length}]` : rest;
}

const OPENERS: Record<string, Opener> = {
  async E(viewer, request) {
    const trigger = await getTrigger(viewer, request.id);
    if (!(await viewer.seesTrigger(trigger))) return undefined;
    const quoted = viewer.readsUntrusted && trigger.quoted ? trigger.quoted : "";
    const own = wordsOf(trigger);
    const parts = [];
    if (request.offset < Math.max(own.length, 1))
      parts.push(show(viewer, { ...trigger, data: {}, text: page(own, request) }, Infinity));
    if (quoted && request.offset < own.length && own.length > 0)
      parts.push(`[what it quotes: recall ${trigger.id} with offset ${own.length}]`);
    else if (quoted) {
      viewer.sawUntrusted = true;
      parts.push(tag("untrusted", { quoted_in: trigger.id }, page(own + quoted, request)));
    }
    if (trigger.ticketId) parts.push(`[went to ${trigger.ticketId}]`);
    return parts.join("\n") + (viewer.readsUntrusted ? (await showAttachments(viewer.db, trigger)).text : "");
  },

  async H(viewer, { id, offset, maxTokens }) {
    const thread = await getThread(viewer, id);
    if (!viewer.seesThread(thread)) return undefined;
    const { lines, more } = await threadLines(viewer, id, {
      limit: THREAD_PAGE,
      skip: offset,
      tokens: maxTokens / THREAD_PAGE / 2,
    });
    const subscribers = viewer.db.selectFrom("subscriptions").select("ticketId").where("threadId", "=", id);
    const tickets = await ticketLines(viewer).where("id", "in", subscribers).orderBy("seq", "desc").limit(5).execute();
    const inner = [
      ...(more ? [`[earlier: recall ${id} with offset ${offset + THREAD_PAGE}]`] : []),
      ...lines.map(({ text }) => text),
      ...tickets.filter(viewer.seesTicket).map((ticket) => showTicketLine(ticket)),
    ];
    return wrap("thread", { id, where: thread.label, url: thread.url }, `\n${inner.join("\n")}\n`);
  },

  async T(viewer, { id }) {
    const ticket = await ticketLines(viewer).where("id", "=", id).executeTakeFirst();
    if (!ticket || !viewer.seesTicket(ticket)) return undefined;
    const threads = await viewer.db
      .selectFrom("threads")
      .select(["id", "audience", "repository", "label"])
      .where("id", "in", viewer.db.selectFrom("subscriptions").select("threadId").where("ticketId", "=", id))
      .limit(20)
      .execute();
    const replies = await viewer.db
      .selectFrom("replies")
      .innerJoin("threads", "threads.id", "replies.threadId")
      .selectAll("replies")
      .select(["threads.audience", "threads.repository"])
      .where("ticketId", "=", id)
      .where("state", "=", "sent")
      .where("kind", "in", ["report", "notice"])
      .orderBy("replies.seq", "desc")
      .limit(3)
      .execute();
    const scope = {
      scope: ticket.level,
      repositories: ticket.repositories.join(" "),
      opened: minute(ticket.createdAt),
    };
    return [
      showTicketLine(ticket, scope),
      tag("brief", {}, ticket.brief.slice(0, 1000)),
      ...threads.filter(viewer.seesThread).map((thread) => tag("thread", { id: thread.id }, thread.label)),
      ...(await pullsOf(viewer.db, id)).map(({ url, state, checks }) => tag("pull_request", { state, checks }, url)),
      ...replies
        .filter(
          ({ audience, repository }) =>
            maySee(viewer.audience, audience) && (!viewer.repository || repository === viewer.repository),
        )
        .reverse()
        .map((reply) => showReply(viewer, reply, (text) => excerpt(text, 600))),
    ].join("\n");
  },

  async R(viewer, request) {
    const replies = viewer.db.selectFrom("replies").selectAll().where("teamId", "=", viewer.teamId);
    const reply = await replies.where("id", "=", request.id).where("state", "=", "sent").executeTakeFirst();
    if (!reply || reply.kind === "status" || !viewer.seesThread(await getThread(viewer, reply.threadId)))
      return undefined;
    return showReply(viewer, reply, (text) => page(text, request));
  },

  async F(viewer, { id }) {
    const fact = await findFact(viewer.db, viewer.teamId, viewer.audience, id);
    return fact && tag("memory", { id, from: fact.triggerId, at: minute(fact.createdAt) }, fact.text);
  },

  async O(viewer, request) {
    if (!/^O\d{1,9}$/.test(request.id) || Number(request.id.slice(1)) < request.logFrom) return undefined;
    const log = viewer.db.selectFrom("log").select("entry").where("sessionId", "=", request.sessionId);
    const row = await log.where("position", "=", Number(request.id.slice(1))).executeTakeFirst();
    const entry = row?.entry as Result | undefined;
    return entry && page(entry.whole ?? entry.text, request);
  },
};

import { excerpt, recentFacts, sharedRepositories, tag, wordsOf } from "@farhand/engine";
import { type Entry, estimateTokens } from "@farhand/loop";
import { visibleTo } from "@farhand/protocol";
import { sql } from "kysely";
import { type Line, showTicketLine, ticketLines } from "../context/lines.ts";
import type { Viewer } from "../context/viewer.ts";

const TICKETS = 40;
const ENDED_TICKETS = 5;
const FACTS = 20;
const DIGESTS = 6;
/** Anything older is no news, and an audience that has little traffic must not read the whole past to find some. */
const DIGESTS_AMONG = 100;

/**
 * What the Router should know before it decides, most useful first in each part. The database is its
 * memory: this is read afresh for each batch, and only what its window lacks is shown.
 */
export async function board(viewer: Viewer, maxTokens: number): Promise<Line[]> {
  const { db, teamId, audience, repository } = viewer;
  const visible = ticketLines(viewer)
    .where("audience", "in", visibleTo(audience))
    .where("silent", "=", false)
    .$if(repository !== undefined, (query) => query.where(sql<boolean>`repositories = array[${repository}]`));
  const lately = db
    .selectFrom("triggers")
    .selectAll()
    .where("teamId", "=", teamId)
    .where(sql<boolean>`member_id is not null and ticket_id is not null`)
    .orderBy("seq", "desc")
    .limit(DIGESTS_AMONG);
  const [live, ended, facts, shares, passed] = await Promise.all([
    visible.where("outcome", "is", null).orderBy("updatedAt", "desc").limit(TICKETS).execute(),
    visible.where("stage", "=", "ended").orderBy("seq", "desc").limit(ENDED_TICKETS).execute(),
    recentFacts(db, teamId, audience, FACTS),
    // The names of private repositories are the Team's own business.
    visibleTo(audience).includes("team") && !repository ? sharedRepositories(db, teamId) : [],
    db
      .selectFrom(lately.as("lately"))
      .selectAll()
      .where("audience", "in", visibleTo(audience))
      .orderBy("seq", "desc")
      .limit(DIGESTS)
      .execute(),
  ]);
  const repositories = tag("repositories", { id: "shared" }, excerpt(shares.map(({ name }) => name).join(" "), 1200));
  const tickets = [...live, ...ended].map((ticket) => ({ id: ticket.id, text: showTicketLine(ticket) }));
  const memory = facts.map(({ id, text }) => ({ id, text: tag("memory", { id }, text) }));
  const digests = passed
    .filter(({ reason }) => !repository && reason?.startsWith("Passed"))
    .map((each) => ({
      id: each.id,
      text: tag("digest", { id: each.id, from: each.sender.name, to: each.ticketId }, excerpt(wordsOf(each), 100)),
    }));
  return [
    ...(shares.length > 0 ? [{ id: "shared", text: repositories }] : []),
    ...within(memory, maxTokens * 0.25),
    ...within(tickets, maxTokens * 0.55),
    ...within(digests, maxTokens * 0.1),
  ];
}

function within(lines: Line[], maxTokens: number): Line[] {
  let used = 0;
  const fitting = lines.filter(({ text }) => {
    used += estimateTokens(text);
    return used <= maxTokens;
  });
  return fitting.reverse();
}

/** What the window has been shown, to tell which lines are news. */
export class Shown {
  #text: string;

  constructor(log: readonly Entry[]) {
    this.#text = log.map((entry) => (entry.kind === "input" ? entry.text : "")).join("\n");
  }

  /** A message never changes, so it is shown once; a Ticket or a fact again whenever it differs from its last line. */
  news(lines: Line[]): string[] {
    return lines.flatMap(({ id, text }) => {
      const marker = ` id="${id}"`;
      const last = this.#text.lastIndexOf(marker);
      if (last >= 0 && (/^[ER]/.test(id) || this.#text.startsWith(text, last - text.indexOf(marker)))) return [];
      this.#text += `\n${text}`;
      return [text];
    });
  }

  /** Facts that the window holds. */
  get facts(): string[] {
    return [...new Set([...this.#text.matchAll(/<memory id="(F\d+)"/g)].flatMap(([, id]) => id ?? []))];
  }
}

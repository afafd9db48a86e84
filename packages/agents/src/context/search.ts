import { findFact, getTrigger, minute, search, tag } from "@farhand/engine";
import { z } from "zod";
import { show, showTicketLine, ticketLines } from "./lines.ts";
import type { Viewer } from "./viewer.ts";

const SHOWN = { tickets: 6, messages: 3 };
/** A Worker sees few of the Team's things, so more are ranked than are shown. */
const CANDIDATES = { tickets: 30, messages: 30 };

export const searchSpec = {
  name: "search",
  description:
    "Find earlier Tickets, messages and remembered facts by words, in any language. Any word may match, so add synonyms.",
  parameters: z.object({ query: z.string().max(500) }),
};

export async function searchAs(viewer: Viewer, query: string): Promise<string> {
  const lines: string[] = [];
  const room = { ...SHOWN };
  for (const id of await search(viewer.db, viewer.teamId, viewer.audience, query, CANDIDATES)) {
    const kind = id.startsWith("E") ? "messages" : "tickets";
    const line = room[kind] > 0 && (await describe(viewer, id));
    if (!line) continue;
    lines.push(line);
    room[kind]--;
  }
  return lines.join("\n") || "Nothing was found.";
}

async function describe(viewer: Viewer, id: string): Promise<string | undefined> {
  if (id.startsWith("T")) {
    const ticket = await ticketLines(viewer).where("id", "=", id).executeTakeFirst();
    return ticket && viewer.seesTicket(ticket)
      ? showTicketLine(ticket, { opened: minute(ticket.createdAt) })
      : undefined;
  }
  if (id.startsWith("F")) {
    const fact = await findFact(viewer.db, viewer.teamId, viewer.audience, id);
    return fact && tag("memory", { id }, fact.text);
  }
  const trigger = await getTrigger(viewer, id);
  // One that still waits for a decision is the very message that prompted the search.
  if (!(await viewer.seesTrigger(trigger)) || trigger.owner === "router") return undefined;
  return `${show(viewer, trigger, 60)}${trigger.ticketId ? ` [went to ${trigger.ticketId}]` : ""}`;
}

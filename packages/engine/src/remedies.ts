import { interrupt } from "@farhand/loop";
import type { IncidentKind, Remedy } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import { announce, type Command, getTicket } from "./command.ts";
import { endAssignment, restartAssignment } from "./machines/assignments.ts";
import { tell } from "./tickets/inputs.ts";
import { report } from "./tickets/reports.ts";

/** Code's words alone: the Watchdog's model reads untrusted transcripts, so nothing that it writes reaches a Worker. */
const FINDINGS: Partial<Record<IncidentKind, string>> = {
  circling: "kept repeating steps that fail",
  off_mandate: "strayed from what was asked",
};

/** All that the Watchdog can do to a Ticket or a Source. Returns false if the Ticket is no longer working. */
export async function applyRemedy(c: Command, id: string, remedy: Remedy, cause: IncidentKind): Promise<boolean> {
  if (remedy === "reconnect") {
    const afresh = { replica: null, revision: sql<number>`revision + 1` };
    await c.db.updateTable("sources").set(afresh).where("id", "=", id).where("teamId", "=", c.teamId).execute();
    announce(c, "source", id);
    return true;
  }
  const ticket = await getTicket(c, id);
  if (!ticket.slot) return false;
  const finding = FINDINGS[cause] ?? "made no progress";
  const found = `The Watchdog finds that you have ${finding}.`;

  if (remedy === "nudge") {
    await tell(c, ticket, `${found} Read the request again and change course, or report blocked.`);
  } else if (remedy === "restart") {
    await restartAssignment(c, ticket, found);
  } else {
    await interrupt(c, [ticket.sessionId]);
    const paused = await endAssignment(c, ticket, "The Watchdog paused the Ticket.");
    await tell(c, paused, `${found} It paused you, and stopped your jobs.`, { quiet: true });
    const text = `I paused ${id}, because it ${finding}. Reply to set it going again, or say "stop".`;
    await report(c, id, { status: "blocked", text, byCode: true });
  }
  return true;
}

import { createHash } from "node:crypto";
import { excerpt, type Ticket } from "@farhand/engine";
import type { Entry } from "@farhand/loop";
import { visibleTo } from "@farhand/protocol";
import type { Case, Step, Trail } from "@farhand/protocol/watchdog";
import type { Db } from "@farhand/store";
import { sql } from "kysely";
import type { Context } from "../context.ts";
import { notFound } from "../http/problems.ts";

const STEPS = 16;
const LENGTH = 300;
const TICKETS_IN_A_CASE = 3;

const tail = (text: string): string => (text.length > LENGTH ? `…${text.slice(-LENGTH)}` : text);

export async function trailOf(db: Db, ticket: Ticket): Promise<Trail> {
  const { id, title, stage, brief, reportText } = ticket;
  const asked = await db
    .selectFrom("triggers")
    .select("text")
    .where("ticketId", "=", id)
    .where("memberId", "is not", null)
    .orderBy("seq", "desc")
    .limit(5)
    .execute();
  const log = await db
    .selectFrom("log")
    .select("entry")
    .where("sessionId", "=", ticket.sessionId)
    .orderBy("position", "desc")
    .limit(3 * STEPS)
    .execute();
  return {
    id,
    title,
    stage,
    brief: excerpt(brief, 2000),
    asked: asked.reverse().map(({ text }) => excerpt(text, 1000)),
    report: reportText && excerpt(reportText, 1000),
    steps: stepsIn(log.reverse().map(({ entry }) => entry as Entry)).slice(-STEPS),
  };
}

function stepsIn(log: Entry[]): Step[] {
  const steps = new Map<string, Step>();
  let latest: Step | undefined;
  for (const entry of log.filter(({ copy }) => !copy)) {
    if (entry.kind === "answer") {
      for (const { id, name, arguments: text } of entry.calls) {
        const fingerprint = createHash("sha256").update(`${name} ${text}`).digest("base64url").slice(0, 12);
        latest = { tool: name, arguments: excerpt(text, LENGTH), fingerprint, result: "", failed: false };
        steps.set(id, latest);
      }
      continue;
    }
    // A slow command's result comes later, as an event.
    const step = entry.kind === "result" ? steps.get(entry.call) : entry.text.startsWith("<job ") && latest;
    if (!step) continue;
    step.result = tail(entry.text);
    step.failed = (entry.kind === "result" && entry.isError === true) || /\[exit code -?\d+\]/.test(step.result);
  }
  return [...steps.values()];
}

/** Every admin reads the answer, so the evidence is only what the whole Team may see. */
export async function caseOf({ store: { db }, core }: Context, id: string): Promise<Case> {
  const { teamId, text, policyVersion } = await db
    .selectFrom("questions")
    .innerJoin("teams", "teams.id", "teamId")
    .select(["teamId", "text", "policyVersion"])
    .where("questions.id", "=", id)
    .executeTakeFirstOrThrow(notFound("question"));
  const named = text.toUpperCase().match(/\b[TE]\d{1,15}\b/g) ?? [];
  const visible = sql<boolean>`team_id = ${teamId} and audience = any(${visibleTo("team")})`;
  const wanted = (otherwise: string) =>
    named.length > 0 ? sql<boolean>`id = any(${named})` : sql.raw<boolean>(otherwise);

  const tickets = await db
    .selectFrom("tickets")
    .selectAll()
    .where(visible)
    .where(wanted("stage in ('blocked', 'failed', 'input_undelivered')"))
    .orderBy("seq", "desc")
    .limit(TICKETS_IN_A_CASE)
    .execute();
  const triggers = await db
    .selectFrom("triggers")
    .select(["id", "text", "verdict", "reason"])
    .where(visible)
    .where(wanted("strength <> 'not_admitted'"))
    .orderBy("seq", "desc")
    .limit(10)
    .execute();
  const incidents = await db
    .selectFrom("incidents")
    .select("document")
    .where((eb) => eb.or([visible, eb("teamId", "is", null)]))
    .orderBy("seq", "desc")
    .limit(10)
    .execute();
  return {
    team: teamId,
    text,
    policy: await core.engine.policy(teamId, policyVersion),
    policyVersion,
    tickets: await Promise.all(tickets.map((ticket) => trailOf(db, ticket))),
    decisions: triggers.map(({ id, text, verdict, reason }) => ({
      id,
      text: excerpt(text, LENGTH),
      decision: `${verdict ?? "undecided"}: ${reason ?? ""}`,
    })),
    incidents: incidents.map(({ document }) => document),
  };
}

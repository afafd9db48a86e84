import { type Command, getTicket, give, tag, waitsForMember, workerIdle } from "@farhand/engine";
import { type Agent, interrupt, needsAnswer, runTurn, type Session, spill } from "@farhand/loop";
import { LIVE } from "@farhand/relay";
import { sql } from "kysely";
import type { Services } from "../services.ts";
import { Worker } from "./worker.ts";

const SUBAGENT_ANSWER_TOKENS = 3000;

/** Runs Workers and subagents alike. When one rests, its Ticket's slot and stage are settled in the same commit. */
export function workerAgent(services: Services): Agent {
  return {
    async run(session) {
      const worker = await Worker.open(services, session);
      return runTurn(session, worker).finally(() => worker.record());
    },
    rest: (session, { why }, release) =>
      services.engine.command(session.teamId, async (c) => {
        await release(c);
        c.touched.add(session.subject);
        if (why !== "idle") return;
        await (session.kind === "subagent"
          ? answerWorker(c, session)
          : workerIdle(c, session.subject, lastWords(session), calledNoTool(session)));
      }),
  };
}

function calledNoTool({ log }: Session): boolean {
  return log.findLast((entry) => entry.kind === "answer")?.calls.length === 0;
}

function lastWords({ log }: Session): string {
  return log.findLast(({ kind }) => kind === "answer")?.text ?? "";
}

async function answerWorker(c: Command, session: Session): Promise<void> {
  const jobs = c.db
    .selectFrom("calls")
    .select("id")
    .where("ticketId", "=", session.subject)
    .where(LIVE)
    .where("sessionId", "=", session.id);
  const finished = await c.db
    .selectFrom("sessions")
    .select("id")
    .where("id", "=", session.id)
    .where(sql<boolean>`abandoned = 0 and due_at is null and not exists (${jobs})`)
    .executeTakeFirst();
  if (!finished) return;
  await interrupt(c, [session.id]);
  const ticket = await getTicket(c, session.subject);
  const answer = needsAnswer(session.log)
    ? "It could not finish: its budget ran out or the model failed."
    : lastWords(session);
  const text = tag(
    "subagent",
    { id: session.id },
    spill(answer, SUBAGENT_ANSWER_TOKENS, () => "too long"),
  );
  await give(c, ticket, { text, quiet: waitsForMember(ticket) || ticket.report === "ready" });
}

import { Task } from "@a2a-js/sdk";
import type { Db, Row } from "@farhand/store";
import { sql } from "kysely";

/** An A2A task is one Thread, and its state is derived from that Thread's rows. */

type State = "WORKING" | "INPUT_REQUIRED" | "COMPLETED" | "FAILED" | "CANCELED" | "REJECTED";

export interface Facts {
  /** The Router or the Outbox still has something to do. */
  busy: boolean;
  tickets: Pick<Row<"tickets">, "id" | "stage" | "outcome" | "question">[];
  messages: { id: string; kind: string; status: string | null; text: string; at: string }[];
}

/** For a row of `threads`. It is what dates a task's status. */
export const LAST_MESSAGE_AT = sql`greatest(
  (select max(created_at) from triggers where thread_id = threads.id),
  (select max(created_at) from replies where thread_id = threads.id and state <> 'wording' and kind <> 'status'))`;

/** One statement, so that a Ticket is never seen to be over without the reply that says how. */
export async function readFacts(db: Db, { id, teamId }: Row<"threads">): Promise<Facts> {
  const { rows } = await sql<Facts>`
    select
      exists (select from triggers where thread_id = ${id} and owner = 'router')
        or exists (select from replies where thread_id = ${id} and state = 'wording') as busy,
      (select coalesce(json_agg(json_build_object('id', id, 'stage', stage, 'outcome', outcome, 'question', question)), '[]')
        from tickets where team_id = ${teamId} and id in (
          select ticket_id from subscriptions where thread_id = ${id} union select ticket_id from triggers where thread_id = ${id}
        )) as tickets,
      (select coalesce(json_agg(said order by at), '[]') from (
        select key as id, 'request' as kind, null as status, text, created_at as at from triggers where thread_id = ${id}
        union all select uid::text, kind, status, concat_ws(e'\n\n', text, footer), created_at + interval '1 microsecond'
        from replies where thread_id = ${id} and state <> 'wording' and kind <> 'status'
      ) said) as messages`.execute(db);
  return rows[0] as Facts;
}

/** A task that is over never changes, though its Tickets go on through review: it ends at their first results. */
function outlook(facts: Facts): { state: State; messages: Facts["messages"] } {
  const { tickets, messages } = facts;
  const results = messages.filter(({ status }) => status === "ready" || status === "failed" || status === "dropped");
  const last = results[tickets.length - 1];
  if (!last) return { state: stateOf(facts), messages };
  const succeeded = results.slice(0, tickets.length).every(({ status }) => status === "ready");
  return { state: succeeded ? "COMPLETED" : "FAILED", messages: messages.slice(0, messages.indexOf(last) + 1) };
}

function stateOf({ busy, tickets, messages }: Facts): State {
  if (busy) return "WORKING";
  const states = tickets.map(stateOfTicket);
  const last = messages.at(-1)?.kind;
  if (states.length === 0) return last === "answer" ? "COMPLETED" : last === "notice" ? "FAILED" : "REJECTED";
  const first = (["INPUT_REQUIRED", "WORKING", "FAILED", "CANCELED"] as const).find((each) => states.includes(each));
  return first ?? "COMPLETED";
}

/** An approval is the Team's to give, so to the peer that wait is part of the work. */
function stateOfTicket({ stage, outcome, question }: Facts["tickets"][number]): State {
  if (outcome) return outcome === "done" ? "COMPLETED" : outcome === "stopped" ? "CANCELED" : "FAILED";
  if (stage === "failed") return "FAILED";
  if (stage === "blocked" || question !== null) return "INPUT_REQUIRED";
  return stage === "awaiting_review" ? "COMPLETED" : "WORKING";
}

export function toTask({ key: taskId, address }: Row<"threads">, facts: Facts, historyLength?: number): Task {
  const { contextId, canceled } = address;
  const { state, messages } = canceled ? { state: "CANCELED", messages: facts.messages } : outlook(facts);
  const history = messages.map(({ id, kind, text }) => ({
    messageId: id,
    taskId,
    contextId,
    role: kind === "request" ? "ROLE_USER" : "ROLE_AGENT",
    parts: [{ text, mediaType: "text/markdown" }],
  }));
  const last = history.at(-1);
  const message = last?.role === "ROLE_AGENT" ? last : undefined;
  return Task.fromJSON({
    id: taskId,
    contextId,
    status: {
      state: `TASK_STATE_${state}`,
      message,
      timestamp: new Date(messages.at(-1)?.at ?? 0).toISOString(),
    },
    artifacts: state === "COMPLETED" && message ? [{ artifactId: "result", name: "Result", parts: message.parts }] : [],
    history: history.slice(Math.max(0, history.length - (historyLength ?? history.length))),
  });
}

import { type Action, type CallResult, Refusal } from "@farhand/protocol";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import { z } from "zod";
import type { Exchange, Handlers, Reader } from "../http/handlers.ts";
import { notFound } from "../http/problems.ts";
import { findTicket } from "../views/tickets.ts";
import { askMachine, type Workplace } from "./ask-machine.ts";

const SHELL: Action = { tool: "shell", command: 'exec "$(command -v bash || echo sh)" -i', console: true };

type OfTicket = Exchange & Reader & { id: string };

/** The machine that has the Ticket's workspace, which must be there to answer. */
async function machineOf(input: OfTicket): Promise<{ place: Workplace; endpoint: Row<"endpoints">; live: boolean }> {
  const { id: ticketId, teamId, machine, assignment, endpointId } = await findTicket(input, input.id);
  if (!machine) throw new Refusal(`${ticketId} has not used a machine, so it has no workspace.`);
  const endpoint = await input.db
    .selectFrom("endpoints")
    .selectAll()
    .where("id", "=", machine.id)
    .executeTakeFirstOrThrow();
  if (!endpoint.replica) {
    throw new Refusal(
      `The workspace is on ${machine.name}, which ${endpoint.revokedAt ? "was removed from the Team" : "is offline"}.`,
    );
  }
  return { place: { teamId, endpointId: machine.id, ticketId, assignment }, endpoint, live: endpointId !== null };
}

async function terminalPlace(input: OfTicket): Promise<Workplace> {
  const {
    place,
    live,
    endpoint: { name, ownerId, state },
  } = await machineOf(input);
  if (ownerId !== input.member.id && state?.access !== "team")
    throw new Refusal(`Only its owner may open a terminal on ${name}.`, 403);
  if (!state?.terminal)
    throw new Refusal(`${name} opens no terminals. Its owner can run \`farhand config terminal true\`.`);
  if (!live) throw new Refusal(`${place.ticketId} has left ${name}, so it has no workspace there.`);
  return place;
}

/** Only a person's terminal: a Worker's jobs are not to be typed into. */
async function findTerminal(input: OfTicket & { terminal: string }): Promise<{ place: Workplace; job: string }> {
  const place = await terminalPlace(input);
  const { id: job } = await input.db
    .selectFrom("calls")
    .select("id")
    .where("ticketId", "=", place.ticketId)
    .where("id", "=", z.guid().safeParse(input.terminal).data ?? null)
    .where(sql<boolean>`action ->> 'console' = 'true'`)
    .executeTakeFirstOrThrow(notFound("terminal"));
  return { place, job };
}

async function ask({ store }: Exchange, place: Workplace, action: Action): Promise<CallResult & { id: string }> {
  const result = await askMachine(store, place, action);
  if (result.status === "error" || result.status === "unknown") throw new Refusal(result.text);
  return result;
}

export const workspaceHandlers = {
  async getDiff(input) {
    try {
      return { diff: (await ask(input, (await machineOf(input)).place, { tool: "diff" })).text, problem: null };
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 404) throw error;
      return { diff: null, problem: error.message };
    }
  },

  async openTerminal(input) {
    const { id, status, text } = await ask(input, await terminalPlace(input), SHELL);
    if (status !== "running") throw new Refusal(`The shell ended at once. ${text}`);
    return { terminal: id };
  },

  async exchangeTerminal(input) {
    const { place, job } = await findTerminal(input);
    const { text: typed, offset: from } = input.body;
    // If the shell has just ended, the read below says so.
    if (typed) await askMachine(input.store, place, { tool: "job_input", job, text: typed });
    const { text, offset = from, exitCode } = await ask(input, place, { tool: "job_output", job, offset: from });
    return { text, offset, ended: exitCode !== undefined };
  },

  async closeTerminal(input) {
    const { place, job } = await findTerminal(input);
    await askMachine(input.store, place, { tool: "job_stop", job });
  },
} satisfies Partial<Handlers>;

import { createSession, give } from "@farhand/loop";
import { Refusal } from "@farhand/protocol";
import { sql } from "kysely";
import { z } from "zod";
import { act, workerTool } from "../context.ts";

const MAX_AT_ONCE = 4;

export const subagentTool = workerTool({
  name: "subagent",
  description:
    "Have a helper do a self-contained part in your workspace, such as a wide search, while you go on. It sees only `task`. Its answer comes to you, unless you first ask or report an outcome.",
  parameters: z.object({ task: z.string().min(1).max(20_000) }),
  run: ({ task }, use) =>
    act(use, async (c, ticket) => {
      if (ticket.outcome) throw new Refusal("This Ticket has ended.");
      const helpers = c.db
        .selectFrom("sessions")
        .select("id")
        .where("subject", "=", ticket.id)
        .where("kind", "=", "subagent");
      if ((await helpers.where(sql<boolean>`abandoned = 0`).execute()).length >= MAX_AT_ONCE) {
        throw new Refusal(`${MAX_AT_ONCE} subagents are at work already. Wait for one.`);
      }
      const id = await createSession(c, { teamId: c.teamId, kind: "subagent", subject: ticket.id, held: !ticket.slot });
      await give(c, id, { text: task, pinned: true });
      return `Subagent ${id} has started.`;
    }),
});

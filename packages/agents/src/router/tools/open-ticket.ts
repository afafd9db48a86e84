import { correlateFor, getThread, getTicket, openTicket } from "@farhand/engine";
import { ScopeLevel } from "@farhand/protocol";
import { z } from "zod";
import { actOn, Id, routerTool } from "../context.ts";

export const openTicketTool = routerTool({
  name: "open_ticket",
  description: "Start new work.",
  parameters: z.object({
    trigger: Id,
    title: z.string().min(1),
    brief: z.string().max(8000),
    repositories: z.array(z.string()).max(8).optional().describe("Default: the Thread's, or the only one"),
    scope: ScopeLevel.optional(),
    endpoint: z.string().optional().describe("A machine, if the Member names one"),
    labels: z.array(z.string()).max(10).optional().describe("What the machine must have, such as gpu or macos"),
    uncommitted: z.boolean().optional().describe("Start from the Member's uncommitted changes"),
    related: z
      .array(Id)
      .max(10)
      .optional()
      .describe("Earlier Tickets or Threads that the Worker should be able to read"),
  }),
  run: ({ trigger, scope, related = [], brief, ...request }, use) =>
    actOn(use, trigger, async (c, cited) => {
      const pointers = related.length > 0 ? `\nRelated, open with recall: ${related.join(", ")}` : "";
      const ticket = await openTicket(c, { ...request, brief: brief + pointers, trigger: cited, level: scope });
      for (const id of related) {
        const thread = await getThread(c, id.startsWith("T") ? (await getTicket(c, id)).threadId : id);
        await correlateFor(c, ticket, cited, [thread]);
      }
      return `Opened ${ticket.id}.`;
    }),
});

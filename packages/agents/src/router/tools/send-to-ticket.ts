import { sendToTicket } from "@farhand/engine";
import { ScopeLevel } from "@farhand/protocol";
import { z } from "zod";
import { actOn, Id, routerTool } from "../context.ts";

export const sendToTicketTool = routerTool({
  name: "send_to_ticket",
  description:
    "Give the Member's message to an existing Ticket. Add `scope` or `repositories` only if they ask for more.",
  parameters: z.object({
    trigger: Id,
    ticket: Id,
    scope: ScopeLevel.optional(),
    repositories: z.array(z.string()).max(8).optional(),
  }),
  run: ({ trigger, ticket, scope, repositories }, use) =>
    actOn(use, trigger, async (c, cited) => {
      await sendToTicket(c, { trigger: cited, ticketId: ticket, level: scope, repositories });
      return `Sent to ${ticket}.`;
    }),
});

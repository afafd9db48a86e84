import { authorOf, checkScope, getThread, getTicket, stopTicket } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { actOn, Id, routerTool } from "../context.ts";

export const stopTicketTool = routerTool({
  name: "stop_ticket",
  description: "Call a Ticket off at once.",
  parameters: z.object({ trigger: Id, ticket: Id }),
  run: ({ trigger, ticket: id }, use) =>
    actOn(use, trigger, async (c, cited) => {
      const [member, ticket] = [await authorOf(c, cited), await getTicket(c, id)];
      if (!use.viewer.seesTicket(ticket)) throw new Refusal(`There is no ${id}.`);
      checkScope(c.policy, member, await getThread(c, cited.threadId), {
        level: "read",
        repositories: ticket.repositories,
      });
      await stopTicket(c, id, { memberId: member.id, trigger: cited });
      return `Stopped ${id}.`;
    }),
});

import { getThread, getTrigger, handBack, subscribe, unsubscribe } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { workerViewer } from "../../context/viewer.ts";
import { Id } from "../../router/context.ts";
import { act, workerTool } from "../context.ts";

export const handBackTool = workerTool({
  name: "hand_back",
  description: "Pass on a message that is not about this Ticket, or asks for more than you may do.",
  parameters: z.object({ trigger: Id }),
  run: ({ trigger }, use) =>
    act(use, async (c, ticket) => {
      const { strength } = await getTrigger(c, trigger);
      await handBack(c, ticket, trigger);
      return strength === "explicit"
        ? "Handed back."
        : "Dropped, since it does not address Farhand. To get more scope, ask them to say it again with a mention.";
    }),
});

export const subscribeTool = workerTool({
  name: "subscribe",
  description: "Get the new messages of a Thread that you can recall.",
  parameters: z.object({ thread: Id }),
  run: ({ thread: id }, use) =>
    act(use, async (c, ticket) => {
      const thread = await getThread(c, id);
      if (!(await workerViewer(c.db, ticket)).seesThread(thread)) throw new Refusal(`There is no ${id}.`);
      if (thread.audience !== ticket.audience || thread.openEnded)
        throw new Refusal(`${id} has other readers than this Ticket. Only a Member can join the two.`);
      await subscribe(c, ticket, thread);
      return "Subscribed.";
    }),
});

export const unsubscribeTool = workerTool({
  name: "unsubscribe",
  description: "Stop getting a Thread's messages, when it has moved on to other things.",
  parameters: z.object({ thread: Id }),
  run: ({ thread }, use) =>
    act(use, async (c, { id }) =>
      (await unsubscribe(c, id, thread)) ? "Unsubscribed." : `You were not subscribed to ${thread}.`,
    ),
});

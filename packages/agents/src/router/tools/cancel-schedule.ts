import { cancelSchedule } from "@farhand/channels/schedule/index";
import { authorOf, decide, post } from "@farhand/engine";
import { visibleTo } from "@farhand/protocol";
import { z } from "zod";
import { actOn, Id, routerTool } from "../context.ts";
import { Confirmation } from "./schedule.ts";

export const cancelScheduleTool = routerTool({
  name: "cancel_schedule",
  description: "To change one, cancel it and schedule anew.",
  parameters: z.object({ trigger: Id, schedule: Id, say: Confirmation }),
  run: ({ trigger, schedule, say }, use) =>
    actOn(use, trigger, async (c, cited) => {
      await cancelSchedule(c, await authorOf(c, cited), visibleTo(cited.audience), schedule);
      const text = `Cancelled ${schedule}.`;
      await post(c, {
        threadId: cited.threadId,
        triggerId: cited.id,
        kind: "answer",
        text: say ? `${say} (${schedule})` : text,
      });
      if (cited.owner === "router") await decide(c, cited, { verdict: "accept", reason: text });
      return text;
    }),
});

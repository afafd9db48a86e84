import { decide } from "@farhand/engine";
import { z } from "zod";
import { actOn, Id, routerTool } from "../context.ts";

export const ignoreTool = routerTool({
  name: "ignore",
  description: "The message needs no action and no answer.",
  parameters: z.object({ trigger: Id, reason: z.string().max(300).optional() }),
  run: ({ trigger, reason }, use) =>
    actOn(use, trigger, async (c, cited) => {
      if (cited.owner !== "router") return "It has an outcome already.";
      await decide(c, cited, { verdict: "ignore", reason: reason ?? "The Router found nothing to do." });
      return "Ignored.";
    }),
});

import { authorOf, decide, forget, post, remember } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { actOn, Id, routerTool } from "../context.ts";

export const rememberTool = routerTool({
  name: "remember",
  description: "Keep a short fact that the Member states, for all later work.",
  parameters: z.object({
    trigger: Id,
    fact: z.string().trim().min(1),
    replaces: Id.optional().describe("A fact that this outdates"),
  }),
  run: ({ trigger, fact: text, replaces }, use) =>
    actOn(use, trigger, async (c, cited) => {
      const { id: memberId, name, vouched, peer } = await authorOf(c, cited);
      // Memory steers work in every repository. A peer's own facts stay in its room.
      if (vouched || (peer && replaces))
        throw new Refusal(`${name} may ask for work here, but not change the Team's memory.`);
      if (replaces) await forget(c, replaces, cited.audience);
      const { id } = await remember(c, { audience: cited.audience, memberId, triggerId: cited.id }, text);
      await post(c, { threadId: cited.threadId, triggerId: cited.id, kind: "answer", text: `Noted: ${text}` });
      if (cited.owner === "router") await decide(c, cited, { verdict: "accept", reason: `Remembered as ${id}.` });
      return `Remembered as ${id}.`;
    }),
});

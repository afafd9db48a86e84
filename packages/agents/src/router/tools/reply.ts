import { decide, post } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { act, currentBatch, Id, routerTool } from "../context.ts";

export const replySpec = {
  name: "reply",
  description: "Say something in a Thread, in Markdown.",
  parameters: z.object({ thread: Id, text: z.string().trim().min(1).max(60_000) }),
};

export const replyTool = routerTool({
  ...replySpec,
  run: ({ thread, text }, use) =>
    act(use, async (c) => {
      const batch = c.db.selectFrom("triggers").selectAll().where("id", "in", currentBatch(use.session.log));
      const answered = await batch.where("threadId", "=", thread).orderBy("seq").execute();
      const last = answered.at(-1);
      if (!last) throw new Refusal("Reply only in the Thread of a trigger that you are deciding now.");
      await post(c, { threadId: thread, triggerId: last.id, kind: "answer", text });
      for (const trigger of answered.filter(({ owner }) => owner === "router")) {
        await decide(c, trigger, { verdict: "accept", reason: "The Router answered it." });
      }
      return "Sent.";
    }),
});

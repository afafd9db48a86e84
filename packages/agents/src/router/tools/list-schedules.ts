import { liveSchedules, showWhen } from "@farhand/channels/schedule/index";
import { excerpt, tag } from "@farhand/engine";
import { visibleTo } from "@farhand/protocol";
import { z } from "zod";
import { routerTool } from "../context.ts";

const SHOWN = 25;

export const listSchedulesTool = routerTool({
  name: "list_schedules",
  description: "List what is scheduled.",
  parameters: z.object({}),
  async run(_, { viewer: { db, teamId, audience, repository } }) {
    const schedules = await liveSchedules(db, teamId, visibleTo(audience))
      .$if(repository !== undefined, (query) => query.where("threads.repository", "=", repository ?? ""))
      .innerJoin("members", "members.id", "schedules.creatorId")
      .select("members.name")
      .orderBy("schedules.seq", "desc")
      .limit(SHOWN + 1)
      .execute();
    const lines = schedules.slice(0, SHOWN).map((each) => {
      const { id, kind, name, threadId, problem } = each;
      return tag(
        "schedule",
        { id, kind, by: name, thread: threadId, next: showWhen(each), problem },
        excerpt(each.text, 60),
      );
    });
    if (schedules.length > SHOWN) lines.push("Older ones are in the console.");
    return lines.join("\n") || "Nothing is scheduled.";
  },
});

import { createSchedule, showWhen } from "@farhand/channels/schedule/index";
import { authorOf, decide, getThread, post } from "@farhand/engine";
import { ScopeLevel } from "@farhand/protocol";
import { z } from "zod";
import { actOn, Id, routerTool } from "../context.ts";

export const Confirmation = z
  .string()
  .trim()
  .max(500)
  .optional()
  .describe("Only if not asked in English: confirm in their language");

export const scheduleTool = routerTool({
  name: "schedule",
  description: "Set a reminder, work or the Team's summary for later, in this Thread. Code confirms it.",
  parameters: z.object({
    trigger: Id,
    kind: z.enum(["reminder", "work", "summary"]),
    text: z.string().max(4000).optional().describe("The reminder, or one run's brief"),
    at: z.string().optional().describe("Once: local 2027-03-05T09:00, or +90m"),
    cron: z.string().optional().describe("Recurring, local"),
    time_zone: z.string().optional().describe("IANA, only if named"),
    repositories: z.array(z.string()).max(8).optional(),
    scope: ScopeLevel.optional(),
    say: Confirmation,
  }),
  run: ({ trigger, time_zone: timeZone, say, ...request }, use) =>
    actOn(use, trigger, async (c, cited) => {
      const [member, thread] = [await authorOf(c, cited), await getThread(c, cited.threadId)];
      const schedule = await createSchedule(c, member, thread, { ...request, timeZone, triggerId: cited.id });
      const guessed = !timeZone && !member.timeZone && !request.at?.startsWith("+");
      const text = [
        // The id and the time are code's in any language, so a wrong one shows.
        say
          ? `${say}\n\n${schedule.id}: ${showWhen(schedule)}`
          : `Scheduled ${schedule.id} for ${showWhen(schedule)}: ${schedule.text || "the summary"}`,
        guessed ? "I do not know your time zone. If it is not UTC, tell me which it is." : "",
      ].join("\n\n");
      await post(c, { threadId: thread.id, triggerId: cited.id, kind: "answer", text: text.trim() });
      if (cited.owner === "router") await decide(c, cited, { verdict: "accept", reason: `Scheduled ${schedule.id}.` });
      return `Scheduled ${schedule.id}.`;
    }),
});

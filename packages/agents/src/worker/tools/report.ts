import { report, wakeAt } from "@farhand/engine";
import { type Entry, lastAnswerIndex, PARKED } from "@farhand/loop";
import { Refusal, ReportStatus } from "@farhand/protocol";
import { z } from "zod";
import { act, workerTool } from "../context.ts";
import { keepBranches } from "../keep-branch.ts";

const text = z.string().trim().min(1).max(60_000);

export const reportTool = workerTool({
  name: "report",
  description:
    "Say how the Ticket stands. ready: the result, complete in itself. blocked: a person must do something first. " +
    "failed: you could not do it. dropped: it should not be done. waiting: for an event, or `until` a time. " +
    "progress: a milestone, or your answer to a message while you go on. All but progress end your turn.",
  parameters: z.object({ status: ReportStatus, text, until: z.string().optional().describe("ISO time with zone") }),
  async run({ status, text, until }, use) {
    const time = until && status === "waiting" ? new Date(until) : undefined;
    if (time && Number.isNaN(time.getTime())) throw new Refusal("`until` must be a time such as 2030-01-31T09:00:00Z.");
    if (status === "ready") refuseIfUnseen(use.session.log);
    const footer = status === "ready" ? await keepBranches(use) : undefined;
    if (footer === PARKED) return PARKED;
    return act(use, async (c, { id }) => {
      await report(c, id, { status, text, footer });
      if (time) await wakeAt(c, id, time);
      return { text: "Reported.", final: status !== "progress" };
    });
  },
});

/** A result that was written in the same answer as the calls that it rests on cannot know how they went. */
function refuseIfUnseen(log: readonly Entry[]): void {
  const results = log.slice(lastAnswerIndex(log) + 1);
  if (results.some((entry) => entry.kind === "result" && (entry.isError || entry.final)))
    throw new Refusal("Not sent: a call before it in this answer did not go through. Read its result first.");
}

export const askTool = workerTool({
  name: "ask",
  description: "Ask the person one question, with the options that you see, and wait for the answer.",
  parameters: z.object({ question: text }),
  run: ({ question }, use) =>
    act(use, async (c, { id }) => {
      await report(c, id, { status: "question", text: question });
      return { text: "Asked.", final: true };
    }),
});

import type { Core } from "@farhand/agents";
import { getTicket, holdTeam } from "@farhand/engine";
import type { Stage } from "@farhand/protocol";
import { runModule } from "./javascript.ts";
import { connectMachine } from "./machine.ts";
import type { Task } from "./tasks.ts";
import { type Result, Trial } from "./trial.ts";
import { Workspace } from "./workspace.ts";

export const TASK_KIND = "coding task";

const LIMIT_SECONDS = 900;
const BUDGET = { dollars: 1, tokens: 300_000 };
const OVER: Stage[] = ["ended", "blocked", "failed", "waiting_for_answer"];

/** Right if the Worker reports `ready` and the hidden test then passes. */
export async function tryTask(core: Core, task: Task): Promise<Result> {
  const trial = await Trial.begin(core, { budgets: { ticket: BUDGET } });
  const workspace = new Workspace(task.files);
  const disconnect = await connectMachine(core, trial.member, workspace);
  try {
    let ticket = await trial.command((c) => trial.open(c, task));
    const { db } = core.store;
    const wording = db
      .selectFrom("replies")
      .select("id")
      .where("ticketId", "=", ticket.id)
      .where("state", "=", "wording");
    const seconds = await trial.wait(LIMIT_SECONDS, async () => {
      ticket = await getTicket({ db, teamId: ticket.teamId }, ticket.id);
      return OVER.includes(ticket.stage) && !(await wording.executeTakeFirst());
    });
    if (seconds === undefined) await trial.command(holdTeam);

    const { ok, output } = await runModule({ ...workspace.files, "hidden.js": task.hidden }, "hidden.js");
    const unfinished = `it is ${ticket.outcome ?? ticket.stage}. ${ticket.question ?? ticket.reportText ?? ""}`;
    const miss = ticket.outcome !== "done" ? unfinished : ok ? undefined : `the hidden test failed: ${output}`;
    return { kind: TASK_KIND, text: task.asked, miss, seconds: seconds ?? LIMIT_SECONDS, ...(await trial.spent()) };
  } finally {
    disconnect();
  }
}

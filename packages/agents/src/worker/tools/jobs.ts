import { z } from "zod";
import { workerTool } from "../context.ts";
import { findJob, onMachine } from "../machine.ts";

const job = z.coerce.string();

export const jobOutputTool = workerTool({
  name: "job_output",
  description: "Look at what a job has printed. Its end comes to you unasked.",
  parameters: z.object({ job, offset: z.int().min(0).optional() }),
  run: async ({ job, offset }, use) => onMachine(use, { tool: "job_output", job: await findJob(use, job), offset }),
});

export const jobInputTool = workerTool({
  name: "job_input",
  description: "Type into a job that has a terminal. End with \\n for Enter.",
  parameters: z.object({ job, text: z.string() }),
  run: async ({ job, text }, use) => onMachine(use, { tool: "job_input", job: await findJob(use, job), text }),
});

export const jobStopTool = workerTool({
  name: "job_stop",
  description: "Stop a job and everything that it started.",
  parameters: z.object({ job }),
  run: async ({ job }, use) => onMachine(use, { tool: "job_stop", job: await findJob(use, job) }),
});

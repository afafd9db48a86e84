import { z } from "zod";
import { workerTool } from "../context.ts";
import { onMachine } from "../machine.ts";

export const shellTool = workerTool({
  name: "shell",
  description: "Run a bash command. Long output is cut to its head and tail.",
  parameters: z.object({
    command: z.string().min(1),
    timeout: z.int().min(1).max(86_400).optional().describe("Seconds. Default 1800"),
    terminal: z.boolean().optional().describe("Only for a program that needs a terminal or typed input"),
  }),
  commitsFirst: true,
  run: ({ command, timeout, terminal }, use) =>
    onMachine(use, { tool: "shell", command, timeoutSeconds: timeout, terminal }),
});

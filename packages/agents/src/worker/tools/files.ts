import { z } from "zod";
import { workerTool } from "../context.ts";
import { onMachine } from "../machine.ts";

const path = z.string().min(1);

export const readTool = workerTool({
  name: "read",
  description: "Read a text file or an image. Paths are relative to the root of the clone.",
  parameters: z.object({
    path,
    offset: z.int().min(1).optional().describe("First line"),
    limit: z.int().min(1).optional().describe("Number of lines"),
  }),
  commitsFirst: true,
  run: (input, use) => onMachine(use, { tool: "read", ...input }),
});

export const writeTool = workerTool({
  name: "write",
  description: "Create a file, with its folders, or replace one whole.",
  parameters: z.object({ path, content: z.string() }),
  commitsFirst: true,
  run: (input, use) => onMachine(use, { tool: "write", ...input }),
});

export const editTool = workerTool({
  name: "edit",
  description: "Replace text in a file. `old_text` must match exactly one place.",
  parameters: z.object({ path, old_text: z.string().min(1), new_text: z.string() }),
  commitsFirst: true,
  run: ({ path, old_text, new_text }, use) =>
    onMachine(use, { tool: "edit", path, oldText: old_text, newText: new_text }),
});

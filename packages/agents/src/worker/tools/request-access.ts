import { z } from "zod";
import { workerTool } from "../context.ts";
import { onMachine } from "../machine.ts";

export const requestAccessTool = workerTool({
  name: "request_access",
  description: "Ask the machine's owner for a host, a localhost port or a folder to read. The answer comes to you.",
  parameters: z.object({ kind: z.enum(["host", "port", "folder"]), value: z.coerce.string().max(500) }),
  run: (request, use) => onMachine(use, { tool: "request_access", ...request }),
});

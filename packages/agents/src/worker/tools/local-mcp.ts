import { sql } from "kysely";
import { z } from "zod";
import { type WorkerContext, type WorkerTool, workerTool } from "../context.ts";
import { onMachine } from "../machine.ts";

const localMcpTool = workerTool({
  name: "mcp",
  description: "Call a tool of an MCP server that your workspace's notes name. With no `name`, list its tools.",
  parameters: z.object({
    server: z.string(),
    name: z.string().optional(),
    arguments: z.record(z.string(), z.unknown()).optional(),
  }),
  run: (request, use) => onMachine(use, { tool: "mcp", ...request }),
});

/** Offered once any of the Team's machines has such a server. */
export async function localMcpTools({ store, work }: WorkerContext): Promise<WorkerTool[]> {
  const machines = store.db.selectFrom("endpoints").select("id").where("teamId", "=", work.ticket.teamId);
  const one = await machines
    .where("revokedAt", "is", null)
    .where(sql<boolean>`state ->> 'mcp' = 'true'`)
    .limit(1)
    .execute();
  return one.length > 0 ? [localMcpTool] : [];
}

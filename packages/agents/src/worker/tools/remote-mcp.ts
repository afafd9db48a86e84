import type { McpSettings } from "@farhand/channels/mcp/index";
import { excerpt, getMember, getThread, tag } from "@farhand/engine";
import { maySee, Refusal } from "@farhand/protocol";
import { z } from "zod";
import {
  noteAudience,
  noteUntrusted,
  refreshTicket,
  type WorkerContext,
  type WorkerTool,
  workerTool,
} from "../context.ts";
import { choose, describeServices, type NamedService, namedServices } from "../named-services.ts";

/** Tools are listed on demand: a server's schemas would otherwise be paid for in every request. */
export async function remoteMcpTools(context: WorkerContext): Promise<WorkerTool[]> {
  const servers = await usableServers(context);
  if (servers.length === 0) return [];
  return [
    workerTool({
      name: "remote_mcp",
      description: `Call a tool of one of the Team's services. With no \`name\`, list its tools. Servers: ${describeServices(servers)}`,
      parameters: z.object({
        server: z.string(),
        name: z.string().optional(),
        arguments: z.record(z.string(), z.unknown()).optional(),
      }),
      async run({ server: wanted, name, arguments: input }, use) {
        if ((await refreshTicket(use)).outcome) throw new Refusal("This Ticket has ended.");
        if (name && !use.fresh) throw new Refusal("A restart may have cut this call short. Its outcome is unknown.");
        const { settings, name: server } = choose(await usableServers(use), wanted);
        const { callRemoteTool, listRemoteTools } = await import("@farhand/channels/mcp/client");
        const { signal } = use.session;
        const list = async (): Promise<{ text: string; isError: boolean }> => {
          const lines = (await listRemoteTools(settings, signal)).map(
            (each) => `${each.name}: ${excerpt(each.description ?? "", 500)}\n${JSON.stringify(each.inputSchema)}`,
          );
          return { text: lines.join("\n\n"), isError: false };
        };
        // A tool's description and an error's words are the server's too.
        await noteUntrusted(use);
        if (!settings.open) await noteAudience(use, "team");
        const { text, isError } = await (name
          ? callRemoteTool(settings, { name, arguments: input }, signal)
          : list()
        ).catch((error: Error) => {
          if (error instanceof Refusal || signal.aborted) throw error;
          return { text: `It failed, and may or may not have acted: ${excerpt(error.message, 500)}`, isError: true };
        });
        return { text: tag("untrusted", { server }, text), isError };
      },
    }),
  ];
}

/** What a service knows is the Team's own, unless an admin says that outsiders may learn it. */
async function usableServers(context: WorkerContext): Promise<NamedService<McpSettings>[]> {
  const servers = await namedServices<McpSettings>(context, "mcp");
  if (servers.length === 0) return [];
  const { teamId, askerId, threadId, audience } = context.work.ticket;
  const reader = { db: context.store.db, teamId };
  const asker = askerId ? await getMember(reader, askerId) : undefined;
  const readers = [audience, (await getThread(reader, threadId)).audience];
  const inside = asker && !asker.vouched && readers.every((each) => maySee(each, "team"));
  return servers.filter(({ settings }) => inside || settings.open);
}

import { agentCard } from "@farhand/channels/a2a/index";
import type { FastifyInstance } from "fastify";
import type { Context } from "../context.ts";
import { VERSION } from "../version.ts";

/** How other agents find A2A, which itself is the channel's hook. */
export function serveAgentCard(app: FastifyInstance, context: Context): void {
  app.get("/.well-known/agent-card.json", async () => agentCard(context.url, VERSION));
}

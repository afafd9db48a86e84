import { z } from "zod";
import type { Channel } from "../channel.ts";
import { webUrl } from "../fields.ts";

export const McpSettings = z.object({
  url: webUrl.meta({ title: "Address", description: "Its streamable HTTP endpoint." }),
  token: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, "Give the token alone, without the word Bearer.")
    .default("")
    .meta({ title: "Bearer token", secret: true }),
  tools: z.string().trim().default("").meta({
    title: "Tools that Workers may call",
    description: "Separated by commas. Empty: those marked read-only. `*`: all.",
  }),
  about: z.string().trim().max(300).default("").meta({ title: "What it is for", description: "Workers read this." }),
  open: z.boolean().default(false).meta({
    title: "Outsiders may learn what it returns",
    description: "Offers it also to Tickets that outsiders can read or that a rule opened.",
  }),
});
export type McpSettings = z.infer<typeof McpSettings>;

/** A remote MCP server. It is a Source for its settings and its test button: no Trigger ever comes from it. */
export const mcp: Channel<McpSettings> = {
  kind: "mcp",
  title: "MCP server",
  settings: McpSettings,
  guide: () =>
    "Lets Workers use the tools of a remote MCP server. The calls are made by this server, so no Worker or machine " +
    "sees the token. A Ticket that has read a result counts as having read outsiders' text.",
  connect: ({ settings }) => ({
    send: async () => undefined,
    async check() {
      const tools = await (await import("./client.ts")).listRemoteTools(settings);
      if (tools.length === 0)
        throw new Error("It answers, but none of its tools is allowed. Name those that Workers may call.");
      return `Workers may call ${tools.map(({ name }) => name).join(", ")}.`;
    },
  }),
};

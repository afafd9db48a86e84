import { Refusal } from "@farhand/protocol";
import type { Json } from "@farhand/store";
import { Client, StreamableHTTPClientTransport, type Tool } from "@modelcontextprotocol/client";
import { cappedFetch } from "../capped.ts";
import type { McpSettings } from "./index.ts";

const TIMEOUT_MS = 60_000;

/** A connection lasts one call, so any replica can make the next. */
async function connected<Result>(
  { url, token }: McpSettings,
  stop: AbortSignal | undefined,
  use: (client: Client, options: { signal: AbortSignal }) => Promise<Result>,
): Promise<Result> {
  const client = new Client({ name: "farhand", version: "1" }, { versionNegotiation: { mode: "auto" } });
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    fetch: cappedFetch,
    requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
  });
  const options = { signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]) };
  try {
    await client.connect(transport, options);
    return await use(client, options);
  } finally {
    if (!options.signal.aborted) await transport.terminateSession().catch(() => {});
    await client.close();
  }
}

function allowed({ tools }: McpSettings, all: Tool[]): Tool[] {
  const names = tools.split(/[\s,]+/).filter(Boolean);
  if (names.length === 0) return all.filter(({ annotations }) => annotations?.readOnlyHint);
  return all.filter(({ name }) => names.includes("*") || names.includes(name));
}

export function listRemoteTools(settings: McpSettings, stop?: AbortSignal): Promise<Tool[]> {
  return connected(settings, stop, async (client, options) =>
    allowed(settings, (await client.listTools({}, options)).tools),
  );
}

export function callRemoteTool(
  settings: McpSettings,
  call: { name: string; arguments?: Json },
  stop?: AbortSignal,
): Promise<{ text: string; isError: boolean }> {
  return connected(settings, stop, async (client, options) => {
    if (!allowed(settings, (await client.listTools({}, options)).tools).some(({ name }) => name === call.name)) {
      throw new Refusal(`There is no tool "${call.name}" that you may call. Leave out the name to list them.`);
    }
    const { content, structuredContent, isError = false } = await client.callTool(call, options);
    const parts = content.map((part) => {
      if (part.type === "text") return part.text;
      if (part.type === "resource_link") return part.uri;
      return part.type === "resource" && "text" in part.resource ? part.resource.text : `[${part.type}, not shown]`;
    });
    return { text: parts.join("\n") || JSON.stringify(structuredContent ?? null), isError };
  });
}

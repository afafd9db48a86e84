import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { jsonLine } from "../system/lines.ts";
import { signalGroup } from "../system/programs.ts";
import { ignore } from "../system/streams.ts";
import { within } from "../system/time.ts";
import type { Answer, Operations } from "./operations.ts";
import { Output } from "./output.ts";
import { scratchFile } from "./shell.ts";

const TIMEOUT_MS = 120_000;

interface Message {
  id?: number | string;
  method?: string;
  result?: Result;
  error?: { message: string };
}

interface Result {
  tools?: { name: string; description?: string; inputSchema: unknown }[];
  nextCursor?: string;
  content?: { type: string; text?: string; data?: string; mimeType?: string; resource?: { text?: string } }[];
  structuredContent?: unknown;
  isError?: boolean;
}

/** One stdio MCP server. It is a child of the executor, and so is confined like any command. */
class Server {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<unknown, (message: Message) => void>();
  readonly #ended: Promise<Message>;
  #next = 0;

  constructor([program = "", ...args]: string[], folder: string, onEnd: () => void) {
    this.#child = spawn(program, args, { cwd: folder, detached: true });
    let stderr = "";
    this.#child.stderr.on("data", (chunk) => {
      stderr = (stderr + chunk).slice(-1000);
    });
    this.#child.stdin.on("error", ignore);
    createInterface(this.#child.stdout).on("line", (line) => this.#receive(line));
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve({ error }));
      this.#child.on("close", () => resolve({ error: { message: `The MCP server ended. ${stderr}`.trim() } }));
    });
    void this.#ended.then(onEnd);
  }

  async initialize(): Promise<this> {
    const clientInfo = { name: "farhand", version: "1" };
    await this.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    this.#send({ method: "notifications/initialized" });
    return this;
  }

  async request(method: string, params: object): Promise<Result> {
    const id = ++this.#next;
    const answered = new Promise<Message>((resolve) => this.#waiting.set(id, resolve));
    this.#send({ id, method, params });
    const message = await within(TIMEOUT_MS, Promise.race([answered, this.#ended]));
    this.#waiting.delete(id);
    if (message?.result) return message.result;
    if (!message) signalGroup(this.#child.pid, "SIGKILL");
    throw new Error(
      message?.error?.message ?? `The MCP server gave no answer in ${TIMEOUT_MS / 1000} s and was stopped.`,
    );
  }

  #receive(line: string): void {
    try {
      const message: Message = JSON.parse(line);
      const { id, method } = message;
      if (!method) this.#waiting.get(id)?.(message);
      else if (method === "ping") this.#send({ id, result: {} });
      else if (id !== undefined) this.#send({ id, error: { code: -32601, message: "Method not found" } });
    } catch {
      // Many servers print a banner on stdout.
    }
  }

  #send(message: object): void {
    this.#child.stdin.write(jsonLine({ jsonrpc: "2.0", ...message }));
  }
}

export class McpServers {
  readonly #servers = new Map<string, Promise<Server>>();
  #last: Output | undefined;

  constructor(readonly folder: string) {}

  /** With no tool named, lists the server's tools. */
  async call({ server: name, command, tool, arguments: args = {} }: Operations["mcp"]): Promise<Answer> {
    const starting =
      this.#servers.get(name) ?? new Server(command, this.folder, () => this.#servers.delete(name)).initialize();
    this.#servers.set(name, starting);
    const server = await starting;
    if (!tool) return { text: this.#fit(await listTools(server)) };

    const {
      content = [],
      structuredContent,
      isError,
    } = await server.request("tools/call", { name: tool, arguments: args });
    const parts = content.map((part) => part.text ?? part.resource?.text ?? `[${part.type}]`);
    const text = this.#fit(parts.join("\n") || JSON.stringify(structuredContent ?? {}));
    if (isError) throw new Error(text);
    const { mimeType, data } = content.find((part) => part.type === "image") ?? {};
    return { text, image: mimeType && data ? { mediaType: mimeType, data } : undefined };
  }

  #fit(text: string): string {
    this.#last?.discard();
    this.#last = new Output(scratchFile("mcp.log"));
    this.#last.add(Buffer.from(text));
    return this.#last.since(0);
  }
}

async function listTools(server: Server): Promise<string> {
  const lines: string[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages === 0 || (cursor && pages < 20); pages++) {
    const { tools = [], nextCursor } = await server.request("tools/list", { cursor });
    lines.push(...tools.map((tool) => `${tool.name} ${JSON.stringify(tool.inputSchema)}: ${tool.description ?? ""}`));
    cursor = nextCursor;
  }
  return lines.join("\n") || "(no tools)";
}

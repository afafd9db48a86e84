import { rmSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { messageOf } from "../system/errors.ts";
import { jsonLine, onJsonLines } from "../system/lines.ts";
import { ignore } from "../system/streams.ts";
import { Files } from "./files.ts";
import { Jobs } from "./jobs.ts";
import { McpServers } from "./mcp.ts";
import type { Answer, ExecutorSettings, Operations } from "./operations.ts";
import { scratchFile, stopLeftovers, warmUp } from "./shell.ts";
import { Tunnels } from "./tunnels.ts";

// The one long-lived process in a workspace's sandbox. It has no more rights than the commands that it runs.

const settings: ExecutorSettings = JSON.parse(process.argv[2] ?? "");
const folder = process.cwd();
Object.assign(process.env, settings.env);
// So that a command which stops every `node` does not stop this one.
process.title = "farhand-executor";

rmSync(scratchFile(""), { recursive: true, force: true });
warmUp(folder);

const jobs = new Jobs(folder, settings.pty);
const files = new Files(folder, settings.writable);
const tunnels = new Tunnels(folder, settings);
const servers = new McpServers(folder);

const handlers: { [Name in keyof Operations]: (args: Operations[Name]) => Answer | Promise<Answer> } = {
  run: (args) => jobs.run(args),
  output: (args) => jobs.output(args),
  input: (args) => jobs.input(args),
  stop: (args) => jobs.stop(args),
  read: (args) => files.read(args),
  write: (args) => files.write(args),
  edit: (args) => files.edit(args),
  forward: (args) => tunnels.forward(args),
  preview: (args) => tunnels.preview(args),
  attach: (args) => tunnels.attach(args),
  resize: (args) => tunnels.resize(args),
  mcp: (args) => servers.call(args),
};

onJsonLines(process.stdin, async (request) => {
  const { id, name, args } = request as { id: number; name: keyof Operations; args: never };
  try {
    process.stdout.write(jsonLine({ id, answer: await handlers[name](args) }));
  } catch (error) {
    process.stdout.write(jsonLine({ id, error: messageOf(error) }));
  }
});
process.stdout.on("error", ignore);
// Bounds memory under a flood of output. Set last, since any V8 flag costs Node its cache of its own compiled modules.
setFlagsFromString("--semi-space-growth-factor=1");
process.stdin.on("close", () => Promise.all([jobs.stopAll(), stopLeftovers()]).finally(() => process.exit()));

import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { type Controls, controlSocket, isDaemonRunning } from "../control.ts";
import { HOME, openSocketFolder } from "../home/paths.ts";
import { messageOf } from "../system/errors.ts";
import { firstLine, jsonLine } from "../system/lines.ts";
import { signalProcess } from "../system/programs.ts";
import { ignore, splice } from "../system/streams.ts";

/** A handler that returns a socket has the caller joined to it. */
export type ControlHandlers = {
  [Name in keyof Controls]: (args: Controls[Name][0]) => Promise<Controls[Name][1] | { stream: Socket }>;
};

/** Owning the control socket is what makes a process this home's one daemon. */
export async function claimHome(): Promise<Server> {
  const taken = new Error(`A daemon is already running for ${HOME}. See \`farhand status\`.`);
  const folder = openSocketFolder();
  // Between finding the socket dead and listening on it, another starting daemon must be kept out. Each announces
  // itself before it looks for others, so two may both give way, but never both go on.
  const claim = join(folder, `starting-${process.pid}`);
  writeFileSync(claim, "");
  try {
    const starting = readdirSync(folder)
      .flatMap((name) => /^starting-(\d+)$/.exec(name)?.[1] ?? [])
      .map(Number);
    if (starting.some((pid) => pid !== process.pid && signalProcess(pid, 0))) throw taken;
    if (await isDaemonRunning()) throw taken;
    for (const name of readdirSync(folder))
      if (join(folder, name) !== claim) rmSync(join(folder, name), { recursive: true, force: true });
    const server = createServer({ allowHalfOpen: true }).listen(controlSocket());
    await once(server, "listening");
    return server;
  } finally {
    rmSync(claim, { force: true });
  }
}

export function serveControls(server: Server, handlers: ControlHandlers): void {
  server.on("connection", async (caller) => {
    caller.on("error", ignore);
    try {
      const { name, args } = JSON.parse(await firstLine(caller)) as { name: keyof Controls; args: never };
      const handler = handlers[name];
      if (!handler) throw new Error("The running daemon is older than this command. Start it again.");
      const value = await handler(args);
      if (typeof value !== "object" || !value || !("stream" in value)) return void caller.end(jsonLine({ value }));
      caller.write(jsonLine({ value: null }));
      splice(caller, value.stream);
    } catch (error) {
      caller.end(jsonLine({ error: messageOf(error) }));
    }
  });
}

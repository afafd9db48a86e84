import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { firstLine } from "../system/lines.ts";
import { ignore, splice } from "../system/streams.ts";
import { within } from "../system/time.ts";
import { type Answer, type ExecutorSettings, type Operations, PROXY_PORT, type Size } from "./operations.ts";
import type { Running } from "./shell.ts";
import { startTerminal } from "./terminal.ts";

/** A person wants the colours, pagers and editors that are switched off for a model. */
const PERSONAL = { NO_COLOR: "", PAGER: "less", GIT_PAGER: "less", EDITOR: "vi", VISUAL: "vi", GIT_EDITOR: "vi" };

/** Connections across the sandbox's wall. All are made from inside, to the daemon's sockets. */
export class Tunnels {
  readonly #forwarded = new Set<number>();
  #attached: Running | undefined;

  constructor(
    readonly folder: string,
    readonly settings: ExecutorSettings,
  ) {
    const { proxy } = settings;
    if (proxy) listen(PROXY_PORT, (client) => splice(client, connect({ path: proxy, allowHalfOpen: true })));
  }

  forward({ ports }: Operations["forward"]): Answer {
    const { proxy } = this.settings;
    for (const port of ports) {
      if (!proxy || this.#forwarded.has(port)) continue;
      this.#forwarded.add(port);
      listen(port, async (client) => {
        const tunnel = connect({ path: proxy, allowHalfOpen: true });
        tunnel.write(`CONNECT localhost:${port} HTTP/1.1\r\nHost: localhost:${port}\r\n\r\n`);
        const response = await firstLine(tunnel, "\r\n\r\n").catch(() => "");
        if (response.startsWith("HTTP/1.1 200")) return splice(client, tunnel);
        client.destroy();
        tunnel.destroy();
      });
    }
    return { text: "" };
  }

  async preview({ token, port }: Operations["preview"]): Promise<Answer> {
    const server = connect({ port, host: "localhost", allowHalfOpen: true });
    await once(server, "connect").catch(() => {
      throw new Error(`Nothing in the workspace listens on port ${port}.`);
    });
    splice(server, this.#callBack(token));
    return { text: "" };
  }

  async attach({ token, size }: Operations["attach"]): Promise<Answer> {
    const person = this.#callBack(token);
    const show = (chunk: Buffer): boolean => person.write(chunk);
    try {
      const options = { pty: this.settings.pty, folder: this.folder, size, env: PERSONAL };
      const shell = size ? startTerminal(["--norc"], options, show) : this.#pipedShell(person);
      this.#attached = shell;
      if (size)
        person
          .setEncoding("utf8")
          .on("data", (text: string) => shell.write?.(text))
          .on("end", shell.stop);
      return { text: "", exitCode: await shell.exited };
    } finally {
      this.#attached = undefined;
      person.removeAllListeners("end").end();
    }
  }

  resize({ columns, rows }: Size): Answer {
    this.#attached?.resize?.(columns, rows);
    return { text: "" };
  }

  #pipedShell(person: Socket): Running {
    const child = spawn("bash", ["--norc"], { cwd: this.folder, detached: true });
    person.pipe(child.stdin.on("error", ignore));
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => person.write(chunk));
    const drained = once(child, "close");
    const exited = once(child, "exit").then(([code]) => within(200, drained).then(() => code ?? 1));
    return { exited, stop: async () => void child.kill() };
  }

  #callBack(token: string): Socket {
    const socket = connect({ path: this.settings.callback, allowHalfOpen: true }).on("error", ignore);
    socket.write(`${token}\n`);
    return socket;
  }
}

function listen(port: number, serve: (client: Socket) => void): void {
  for (const host of ["127.0.0.1", "::1"]) {
    const server = createServer({ allowHalfOpen: true }, (client) => serve(client.on("error", ignore)));
    server.on("error", ignore).listen(port, host);
  }
}

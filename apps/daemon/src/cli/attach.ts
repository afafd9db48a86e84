import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { askDaemon, exchange, requireDaemon } from "../control.ts";
import { openInBrowser } from "../daemon/desktop.ts";
import type { Size } from "../executor/operations.ts";
import { messageOf } from "../system/errors.ts";
import { ignore, splice } from "../system/streams.ts";
import { isInteractive, say } from "./terminal.ts";

export async function attach(ticket: string): Promise<void> {
  const { stdin, stdout } = process;
  const size = (): Size => ({ columns: stdout.columns || 80, rows: stdout.rows || 24 });
  const interactive = isInteractive();
  const socket = await requireDaemon();
  await exchange(socket, "attach", { ticket, size: interactive ? size() : undefined });
  console.error(`${ticket} is yours, inside its sandbox. Its Worker waits until you exit.`);
  if (interactive) stdin.setRawMode(true);
  stdout.on("resize", () => askDaemon("resize", { ticket, size: size() }).catch(ignore));
  stdin.pipe(socket).pipe(stdout, { end: false });
  await once(socket, "end").finally(() => {
    if (interactive) stdin.setRawMode(false);
    stdin.destroy();
    socket.destroy();
  });
  console.error(`Handed ${ticket} back.`);
}

export async function preview(ticket: string, port: number, { open }: { open: boolean }): Promise<void> {
  const dial = async (): Promise<Socket> => {
    const socket = await requireDaemon();
    await exchange(socket, "preview", { ticket, port });
    return socket;
  };
  (await dial()).destroy();
  const server = createServer({ allowHalfOpen: true }, (browser) => {
    browser.on("error", ignore);
    dial().then(
      (socket) => splice(browser, socket),
      (error) =>
        browser.end(
          `HTTP/1.1 502 Bad Gateway\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n${messageOf(error)}\n`,
        ),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // Browsers share cookies among a host's ports. Under its own name, the page gets none of the console's.
  const url = `http://${ticket.toLowerCase()}.localhost:${(server.address() as AddressInfo).port}/`;
  say(`${url} shows port ${port} of ${ticket}, until you press Ctrl-C.`);
  if (open) openInBrowser(url);
}

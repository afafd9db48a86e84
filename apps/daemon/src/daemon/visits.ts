import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import type { Size } from "../executor/operations.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { messageOf } from "../system/errors.ts";
import { ignore } from "../system/streams.ts";
import { changesSince, mark } from "../workspace/changes.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Daemon } from "./daemon.ts";
import type { Desk } from "./desk.ts";

// The owner's ways into a workspace. Both stay inside its sandbox.

function sandboxOf(workspace: Workspace): Promise<Sandbox> {
  const { ticket, checkouts } = workspace.record;
  if (checkouts.length === 0 || checkouts.some(({ stage }) => stage === "absent")) {
    throw new Error(`${ticket} has no workspace on this machine. \`farhand status\` lists those that do.`);
  }
  return workspace.runtime.sandbox();
}

/** Has the executor call back, and waits for that. `asked` is the request that made it. */
async function calledBack(
  sandbox: Sandbox,
  ask: (token: string) => Promise<unknown>,
): Promise<{ stream: Socket; asked: Promise<unknown> }> {
  const token = randomUUID();
  const expected = sandbox.gate.expect(token);
  const asked = ask(token);
  try {
    return { stream: await Promise.race([expected, asked.then(() => expected)]), asked };
  } finally {
    sandbox.gate.forget(token);
  }
}

export function preview({ dispatcher }: Daemon, ticket: string, port: number): Promise<{ stream: Socket }> {
  return dispatcher.use(ticket, async ({ workspace }) => {
    const sandbox = await sandboxOf(workspace);
    return calledBack(sandbox, (token) => sandbox.promptly("preview", { token, port }));
  });
}

/** Holds the Worker's Calls while a person has a shell in its workspace, then tells it what they changed. */
export function attach(daemon: Daemon, ticket: string, size: Size | undefined): Promise<{ stream: Socket }> {
  const { dispatcher } = daemon;
  if (dispatcher.takenOver.has(ticket)) throw new Error(`${ticket} is taken over already, in another terminal.`);
  return new Promise((resolve, reject) => {
    const visit = async (desk: Desk): Promise<void> => {
      const { workspace } = desk;
      await sandboxOf(workspace);
      await desk.underWay;
      const insides = await Promise.all(workspace.record.checkouts.map((checkout) => workspace.inside(checkout)));
      const marks = await Promise.all(insides.map((inside) => mark(inside).catch(() => "")));
      const sandbox = await sandboxOf(workspace);
      const { stream, asked } = await calledBack(sandbox, (token) => sandbox.request("attach", { token, size }));
      daemon.audit.record({ event: "attach", ticket, text: "the owner took over" });
      resolve({ stream });
      await asked.catch(ignore);
      daemon.audit.record({ event: "attach", ticket, text: "the owner handed back" });
      if (workspace.record.ended >= workspace.record.assignment) return;
      const changes = await Promise.all(
        insides.map((inside, index) => changesSince(inside, marks[index] ?? "").catch(messageOf)),
      );
      const changed = changes.filter(Boolean).join("\n");
      const what = changed ? `They changed this:\n${changed}` : "They changed no tracked file.";
      dispatcher.tell(workspace, `The machine's owner took over the workspace and has handed it back. ${what}`);
    };
    dispatcher.takenOver.add(ticket);
    daemon.announce();
    dispatcher
      .use(ticket, visit)
      .catch(reject)
      .finally(() => {
        dispatcher.takenOver.delete(ticket);
        daemon.announce();
        dispatcher.wake();
      });
  });
}

import { otherEndpoint } from "@farhand/engine";
import { PARKED } from "@farhand/loop";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { refreshTicket, type WorkerContext, type WorkerTool, workerTool } from "../context.ts";
import { derivedId } from "../keep-branch.ts";
import { callMachine, toToolResult } from "../machine.ts";

const shellOnTool = workerTool({
  name: "shell_on",
  description: "Run a command on another machine, in a copy of your present files. Only its output comes back.",
  parameters: z.object({
    machine: z.string().describe("A name or a label, such as macos or gpu"),
    command: z.string().min(1),
    timeout: z.int().min(1).max(86_400).optional(),
  }),
  async run({ machine, command, timeout }, use) {
    const ticket = await refreshTicket(use);
    if (!ticket.endpointId) throw new Refusal("Work on your own machine first.");
    const step = (name: string): string => derivedId(use.callId, name);
    // A run that is taken up again stays with the machine that it began on, online or not.
    const calls = use.store.db.selectFrom("calls").select("endpointId");
    const begun = await calls.where("id", "=", step(`unpack ${ticket.repositories[0]}`)).executeTakeFirst();
    const other =
      begun?.endpointId ?? (await use.engine.command(ticket.teamId, (c) => otherEndpoint(c, ticket, machine)));

    for (const repository of ticket.repositories) {
      const packed = await callMachine(use, { tool: "pack", repository }, step(`pack ${repository}`));
      if (packed === PARKED) return PARKED;
      if (!packed.bundle) return toToolResult(packed);
      const unpacked = await callMachine(
        use,
        { tool: "unpack", repository, bundle: packed.bundle },
        step(`unpack ${repository}`),
        other,
      );
      if (unpacked === PARKED) return PARKED;
      if (unpacked.status !== "done") return toToolResult(unpacked);
    }
    const result = await callMachine(use, { tool: "shell", command, timeoutSeconds: timeout }, use.callId, other);
    // Its guidance describes that machine's workspace, and would be taken for the Worker's own.
    return result === PARKED ? result : toToolResult({ ...result, guidance: undefined });
  },
});

/** Offered once the Team has a second machine. */
export async function shellOnTools({ store, work }: WorkerContext): Promise<WorkerTool[]> {
  const machines = store.db.selectFrom("endpoints").select("id").where("teamId", "=", work.ticket.teamId);
  return (await machines.where("revokedAt", "is", null).limit(2).execute()).length > 1 ? [shellOnTool] : [];
}

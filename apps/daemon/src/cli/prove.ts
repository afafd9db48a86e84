import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Action, Call, CallResult } from "@farhand/protocol";
import { Desk } from "../daemon/desk.ts";
import { Audit } from "../home/audit.ts";
import { paths } from "../home/paths.ts";
import type { SharePolicy } from "../home/policy.ts";
import { sandboxProblem } from "../sandbox/probe.ts";
import { findToolchain } from "../sandbox/toolchain.ts";
import { ignore } from "../system/streams.ts";
import { removeWorkspace, SETUP_FAILED } from "../workspace/lifecycle.ts";
import { readSettings } from "../workspace/machine.ts";
import { Workspace } from "../workspace/workspace.ts";
import { say } from "./terminal.ts";

/** Runs a share's set-up and tests exactly as a Ticket would, with no server. */
export async function prove(share: SharePolicy, test = "true"): Promise<void> {
  const settings = readSettings();
  const problem = settings.policy.sandbox === "on" && (await sandboxProblem());
  if (problem) throw new Error(problem);
  const blocked = new Set<string>();
  const space = `proof-${process.pid}`;
  const workspace = new Workspace(
    {
      space,
      settings,
      toolchain: findToolchain(),
      audit: new Audit(),
      ask: (_, { kind, value }) => blocked.add(`farhand allow ${kind} ${value}`).size > 0,
    },
    "T0",
  );
  const desk = new Desk(workspace, async () => {});
  const checkouts = [{ repository: share.name, branch: "farhand/proof" }];
  const perform = (action: Action): Promise<CallResult> => {
    const call: Call = {
      id: randomUUID(),
      action,
      workspace: {
        ticket: "T0",
        assignment: 1,
        title: "Proof",
        asker: null,
        checkouts,
        uncommitted: false,
        untrusted: false,
      },
    };
    return desk.perform(call, { check: ignore, start: ignore, running: ignore });
  };

  say("Making a workspace, and running the set-up and the tests…");
  try {
    const result = await perform({ tool: "shell", command: test });
    const notes = workspace.record.checkouts.flatMap((checkout) => checkout.notes);
    say(
      workspace.masker.hide(
        [
          ...notes,
          ...result.text
            .split("\n")
            .filter((line) => !line.startsWith("[The sandbox blocked"))
            .slice(-30),
        ].join("\n"),
      ),
    );
    if (blocked.size > 0)
      say("", "The sandbox blocked some connections. To allow them:", ...[...blocked].map((line) => `  ${line}`));
    if (result.exitCode !== 0 || notes.some((note) => note.startsWith(SETUP_FAILED))) {
      throw new Error(
        "It did not pass in the sandbox. The folder stays shared; mend the policy and try `farhand share --prove`.",
      );
    }
    say("It works in the sandbox.");
  } finally {
    await perform({ tool: "end" });
    await removeWorkspace(workspace.places, workspace.record);
    for (const folder of [paths.work, paths.tickets]) rmSync(join(folder, space), { recursive: true, force: true });
  }
}

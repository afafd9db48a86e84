import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type Policy, updatePolicy } from "../home/policy.ts";
import { readStored, writeStored } from "../home/stored.ts";
import { realPath } from "../system/paths.ts";
import { findShare } from "../workspace/grants.ts";
import { sameWant, Want } from "../workspace/record.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type Answer = "once" | "always" | "deny";

/** The daemon words the request itself, so what the owner reads is exactly what an answer covers. */
const Approval = z.object({ id: z.string(), ticket: z.string(), text: z.string(), want: Want });
export type Approval = z.infer<typeof Approval>;

const MAX_PER_TICKET = 10;
const MAX_WAITING = 200;

/**
 * Requests that wait for the owner. Only the control socket, on this machine, can answer one. They outlive a restart,
 * since their Workers have been promised an answer.
 */
export class Approvals {
  waiting: Approval[];

  constructor(
    readonly file: string,
    readonly onNew: (approval: Approval) => void,
  ) {
    this.waiting = readStored(file, z.object({ waiting: z.array(Approval) }))?.waiting ?? [];
  }

  ask(ticket: string, want: Want): boolean {
    const own = this.waiting.filter((approval) => approval.ticket === ticket);
    if (own.some((approval) => sameWant(approval.want, want))) return true;
    if (own.length >= MAX_PER_TICKET || this.waiting.length >= MAX_WAITING) return false;
    const approval = { id: randomBytes(3).toString("hex"), ticket, want, text: describe(want) };
    this.#keep([...this.waiting, approval]);
    this.onNew(approval);
    return true;
  }

  remove(matches: (approval: Approval) => boolean): void {
    if (this.waiting.some(matches)) this.#keep(this.waiting.filter((approval) => !matches(approval)));
  }

  #keep(waiting: Approval[]): void {
    this.waiting = waiting;
    try {
      writeStored(this.file, { waiting });
    } catch {
      // With the disk full they can still be answered, until the next restart.
    }
  }
}

function describe({ kind, value }: Want): string {
  const verbs = {
    host: "connect to",
    port: "connect to local port",
    folder: "read the folder",
    uncommitted: "start from your uncommitted changes in",
  };
  return `${verbs[kind]} ${value}`;
}

/** `once` and `deny` hold for the Ticket; `always` also goes into the policy of the Ticket's first share. Returns what to tell the Worker. */
export function applyAnswer(workspace: Workspace, { want, text }: Approval, answer: Answer): string {
  const { record } = workspace;
  if (want.kind === "folder" && answer !== "deny" && realPath(want.value) !== want.value) {
    throw new Error(
      `${want.value} is a link to ${realPath(want.value)}, so a yes would cover more than you were shown. Deny it; if that folder is fine, run \`farhand allow folder\` on it.`,
    );
  }
  if (answer === "always") updatePolicy((policy) => allowAlways(policy, want, record.checkouts[0]?.repository));
  // An untrusted Ticket gets no standing ports, so it needs the answer in its own record as well.
  if (answer !== "always" || (want.kind === "port" && workspace.grants.withheld)) {
    record[answer === "deny" ? "denied" : "granted"].push(want);
    workspace.save();
  }
  const request = text.replace("your", "their");
  if (answer === "deny") return `The machine's owner refused your request to ${request}. Go on without it.`;
  return `The machine's owner allowed you to ${request}. Try again${want.kind === "folder" ? " once no job is running" : ""}.`;
}

function allowAlways(policy: Policy, { kind, value }: Want, repository: string | undefined): void {
  const share = findShare(policy, kind === "uncommitted" ? value : (repository ?? ""));
  if (!share) throw new Error("That Ticket's repository is no longer shared.");
  if (kind === "uncommitted") share.uncommitted = true;
  else if (kind === "port") share.ports.push(Number(value));
  else share[kind === "host" ? "hosts" : "folders"].push(value);
}

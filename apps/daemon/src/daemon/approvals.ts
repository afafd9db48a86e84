import { randomBytes } from "node:crypto";
import { type Policy, updatePolicy } from "../home/policy.ts";
import { findShare } from "../workspace/grants.ts";
import { sameWant, type Want } from "../workspace/record.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type Answer = "once" | "always" | "deny";

/** The daemon words the request itself, so what the owner reads is exactly what an answer covers. */
export interface Approval {
  id: string;
  ticket: string;
  text: string;
  want: Want;
}

const MAX_PER_TICKET = 10;
const MAX_WAITING = 200;

/** Requests that wait for the owner. Only the control socket, on this machine, can answer one. */
export class Approvals {
  waiting: Approval[] = [];

  constructor(readonly onNew: (approval: Approval) => void) {}

  ask(ticket: string, want: Want): boolean {
    const own = this.waiting.filter((approval) => approval.ticket === ticket);
    if (own.some((approval) => sameWant(approval.want, want))) return true;
    if (own.length >= MAX_PER_TICKET || this.waiting.length >= MAX_WAITING) return false;
    const approval = { id: randomBytes(3).toString("hex"), ticket, want, text: describe(want) };
    this.waiting.push(approval);
    this.onNew(approval);
    return true;
  }

  /** Removes and returns those that match. */
  take(matches: (approval: Approval) => boolean): Approval[] {
    const taken = this.waiting.filter(matches);
    this.waiting = this.waiting.filter((approval) => !taken.includes(approval));
    return taken;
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

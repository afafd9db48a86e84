import type { EndpointState } from "@farhand/protocol";
import manifest from "../../package.json" with { type: "json" };
import type { Status } from "../control.ts";
import { type Identity, loadIdentity, spaceOf } from "../home/identity.ts";
import { loadPolicy, type Policy } from "../home/policy.ts";
import { sandboxProblem } from "../sandbox/probe.ts";
import { workspacesIn } from "../workspace/record.ts";

/** What the machine says of itself, as far as that follows from the policy. No local path is in it. */
export function stateOf(policy: Policy, sandboxProblem: string | undefined): EndpointState {
  const { paused, access, slots, terminal, shares } = policy;
  const problem = policy.sandbox === "on" ? sandboxProblem : undefined;
  const system = process.platform === "darwin" ? "macos" : process.platform;
  return {
    version: manifest.version,
    platform: `${system}-${process.arch}`,
    sandbox: problem ? "missing" : policy.sandbox,
    problem,
    paused,
    access,
    slots,
    terminal,
    mcp: [policy, ...shares].some(({ mcp }) => Object.keys(mcp).length > 0),
    labels: [...new Set([...policy.labels, system, process.arch])].slice(0, 50),
    shares: shares.map(({ name, kind }) => ({ name, kind })),
    takenOver: [],
    approvals: [],
  };
}

/** The status, as far as the disk shows it. */
export function statusAtRest(identity: Identity, state: EndpointState): Status {
  const workspaces = workspacesIn(spaceOf(identity)).map((places) => {
    const { ticket, title, ended, assignment, bytes } = places.load();
    const kept = ended >= assignment;
    return { ticket, title, path: places.work, kept, jobs: 0, bytes: kept ? bytes : undefined };
  });
  return { ...state, name: identity.name, server: identity.url, running: false, online: false, workspaces };
}

export async function statusWithoutDaemon(): Promise<Status> {
  return statusAtRest(loadIdentity(), stateOf(loadPolicy(), await sandboxProblem()));
}

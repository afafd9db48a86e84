import type { GateLevel, Policy, Strength } from "@farhand/protocol";
import type { Thread } from "../command.ts";
import type { Inbound } from "../inbound.ts";

export interface Admission {
  strength: Strength;
  /** Why it was not admitted. */
  reason?: string;
}

/** Why a message is not admitted when all that it lacks is a mention, or a Ticket to follow its Thread. */
export const UNADDRESSED = { explicitOnly: "No Member addressed Farhand.", rulesOff: "The Policy's rules are off." };

export function gateLevel({ gate }: Policy, thread: Pick<Thread, "place" | "sourceId">): GateLevel {
  const listed = (key: string | null): GateLevel | undefined =>
    key !== null && Object.hasOwn(gate.places, key) ? gate.places[key] : undefined;
  return listed(thread.place) ?? listed(thread.sourceId) ?? gate.default;
}

/** Code alone decides what may reach a model. */
export function gate(policy: Policy, thread: Thread, event: Inbound, fromMember: boolean): Admission {
  const refuse = (reason: string): Admission => ({ strength: "not_admitted", reason });
  const level = gateLevel(policy, thread);
  if (event.ignore) return refuse(event.ignore);
  if (event.kind === "note") return refuse("It needs no action.");
  if (level === "ignore") return refuse("The Gate ignores this place.");
  if (fromMember && event.addressed) return { strength: "explicit" };
  if (level === "explicit") {
    return refuse(event.addressed ? "The sender is not a Member." : UNADDRESSED.explicitOnly);
  }
  if (policy.mode === "off") return refuse(UNADDRESSED.rulesOff);
  if (!fromMember && !isListed(policy, event)) return refuse("The sender is not on the Gate's allow list.");
  return { strength: "inferred" };
}

function isListed({ gate }: Policy, { sender, standing }: Inbound): boolean {
  if (sender.bot) return gate.bots.includes(sender.id) || gate.bots.includes(sender.name);
  return gate.people.includes("*") || (standing !== "unproved" && gate.people.includes(sender.id));
}

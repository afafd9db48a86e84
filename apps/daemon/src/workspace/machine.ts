import type { Audit } from "../home/audit.ts";
import { loadPolicy, type Policy } from "../home/policy.ts";
import { loadSecrets, type Secret } from "../home/secrets.ts";
import type { Toolchain } from "../sandbox/toolchain.ts";
import { Masker } from "./masks.ts";
import type { Want } from "./record.ts";

/** The owner's files, as last read. A change makes a new object. */
export interface Settings {
  policy: Policy;
  secrets: Secret[];
  masker: Masker;
}

/** What a workspace needs of the daemon around it. */
export interface Machine {
  readonly space: string;
  readonly settings: Settings;
  readonly toolchain: Promise<Toolchain>;
  readonly audit: Audit;
  /** Puts a request before the owner. False if too many are waiting already. */
  ask(ticket: string, want: Want): boolean;
}

export function readSettings(): Settings {
  const [policy, secrets] = [loadPolicy(), loadSecrets()];
  return { policy, secrets, masker: new Masker(secrets) };
}

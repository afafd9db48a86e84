import { z } from "zod";
import { HostPattern } from "./hosts.ts";
import { paths } from "./paths.ts";
import { VariableName } from "./policy.ts";
import { readStored, validate, whileLocked, writeStored } from "./stored.ts";

const Secret = z.object({
  name: VariableName,
  value: z.string().regex(/^[\x20-\x7e]{4,}$/, "A value must fit an HTTP header, and have at least four characters"),
  host: HostPattern.refine((host) => !host.startsWith("*"), "A secret goes to one host, without a wildcard"),
  header: z
    .string()
    .toLowerCase()
    .regex(/^[\w-]+$/),
});
export type Secret = z.infer<typeof Secret>;

const Secrets = z.object({ secrets: z.array(Secret) });

export function loadSecrets(): Secret[] {
  return readStored(paths.secrets, Secrets)?.secrets ?? [];
}

export function updateSecrets(change: (secrets: Secret[]) => Secret[]): void {
  whileLocked(paths.secrets, () =>
    writeStored(paths.secrets, validate("a secret", Secrets, { secrets: change(loadSecrets()) })),
  );
}

/** What the sandbox holds in the secret's place. */
export function placeholder(name: string): string {
  return `farhand-placeholder-${name}-end`;
}

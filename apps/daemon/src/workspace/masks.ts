import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import type { Masks } from "../executor/operations.ts";
import type { Policy } from "../home/policy.ts";
import type { Secret } from "../home/secrets.ts";

const SECRET_NAME = /KEY|SECRET|TOKEN|PASS|CREDENTIAL|PRIVATE|AUTH|DSN|SALT/i;
const RANDOM = /^(?=.*\d)(?=.*[A-Za-z])[\w+=-]{24,}$/;
/** Masking a word such as `postgres` would garble every file that holds it. */
const TOO_COMMON = /^([a-z]{0,12}|.{0,7})$/;

/** Hides known secret values in what leaves the machine. A second line of defence: a command can always encode one. */
export class Masker {
  /** Longest first, since one value may hold another. */
  readonly #hidden: [value: string, mask: string][];
  /** Only the values of copied files. A sandbox holds those anyway, and must never be sent the others. */
  readonly #restorable: Masks = {};

  constructor(policy: Policy, secrets: Secret[]) {
    const taken = new Map<string, string>();
    const add = (name: string, value: string): string => {
      let mask = `«hidden:${name}»`;
      for (let count = 2; (taken.get(mask) ?? value) !== value; count++) mask = `«hidden:${name}#${count}»`;
      taken.set(mask, value);
      return mask;
    };
    for (const { name, value } of secrets) add(name, value);
    for (const share of policy.shares) {
      for (const [name, value] of share.copy.flatMap((file) => secretsIn(join(share.path, file)))) {
        this.#restorable[add(name, value)] = value;
      }
    }
    this.#hidden = [...taken]
      .map(([mask, value]): [string, string] => [value, mask])
      .sort(([a], [b]) => b.length - a.length);
    // One value under two names is shown under the first, which must lead back to it too.
    for (const [value, mask] of this.#hidden)
      if (Object.values(this.#restorable).includes(value)) this.#restorable[mask] = value;
  }

  hide(text: string): string {
    return this.#hidden.reduce((result, [value, mask]) => result.replaceAll(value, mask), text);
  }

  /** The masks in `text`. */
  found(text: string): string[] {
    return this.#hidden.map(([, mask]) => mask).filter((mask) => text.includes(mask));
  }

  /** The values behind the masks in `text`, if `copied` files gave them to the sandbox. */
  restore(text: string, copied: string[]): Masks {
    const masks = this.found(text);
    const held = masks.length > 0 ? copied.flatMap(secretsIn).map(([, value]) => value) : [];
    return Object.fromEntries(
      masks.map((mask) => {
        const value = this.#restorable[mask];
        if (value === undefined || !held.includes(value))
          throw new Error(`${mask} hides a secret, and cannot be written.`);
        return [mask, value];
      }),
    );
  }
}

/** The values in an env file that look secret. */
function secretsIn(file: string): [name: string, value: string][] {
  let variables: [string, string][];
  try {
    variables = Object.entries(parseEnv(new TextDecoder().decode(readFileSync(file))) as Record<string, string>);
  } catch {
    return [];
  }
  return variables.flatMap(([name, value]): [string, string][] => {
    const password = /^\w[\w+.-]*:\/\/[^/:@]*:([^@]+)@/.exec(value)?.[1];
    const secret = password ?? (SECRET_NAME.test(name) || RANDOM.test(value) ? value : "");
    // Line by line, because a file may spell a line end as it likes.
    return secret
      .split("\n")
      .filter((line) => !TOO_COMMON.test(line))
      .map((line) => [name, line]);
  });
}

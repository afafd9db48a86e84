import { parseEnv } from "node:util";
import type { Masks } from "../executor/operations.ts";

export interface Hidden {
  name: string;
  value: string;
}

const SECRET_NAME = /KEY|SECRET|TOKEN|PASS|CREDENTIAL|PRIVATE|AUTH|DSN|SALT/i;
const RANDOM = /^(?=.*\d)(?=.*[A-Za-z])[\w+=-]{24,}$/;
/** Masking a word such as `postgres` would garble every file that holds it. */
const TOO_COMMON = /^([a-z]{0,12}|.{0,7})$/;

/** Hides known secret values in what leaves the machine. A second line of defence: a command can always encode one. */
export class Masker {
  /** From value to mask, longest first, since one value may hold another. */
  readonly #masks = new Map<string, string>();

  /** `copied` are the values in files that the sandbox was given. It must never be sent the others. */
  constructor(
    secrets: Hidden[],
    readonly copied: Hidden[] = [],
  ) {
    const uses = new Map<string, number>();
    for (const { name, value } of [...secrets, ...copied].sort((a, b) => b.value.length - a.value.length)) {
      if (this.#masks.has(value)) continue;
      const count = (uses.get(name) ?? 0) + 1;
      uses.set(name, count);
      this.#masks.set(value, `«hidden:${name}${count > 1 ? `#${count}` : ""}»`);
    }
  }

  hide(text: string): string {
    let hidden = text;
    for (const [value, mask] of this.#masks) hidden = hidden.replaceAll(value, mask);
    return hidden;
  }

  /** The masks in `text`. */
  found(text: string): string[] {
    return [...this.#masks.values()].filter((mask) => text.includes(mask));
  }

  /** The values behind the masks in `text`. */
  restore(text: string): Masks {
    return Object.fromEntries(
      this.found(text).map((mask) => {
        const held = this.copied.find(({ value }) => this.#masks.get(value) === mask);
        if (!held) throw new Error(`${mask} hides a secret, and cannot be written.`);
        return [mask, held.value];
      }),
    );
  }
}

/** The values in an env file that look secret. */
export function secretsIn(file: Buffer): Hidden[] {
  const variables = Object.entries(parseEnv(new TextDecoder().decode(file)) as Record<string, string>);
  return variables.flatMap(([name, value]) => {
    const password = /^\w[\w+.-]*:\/\/[^/:@]*:([^@]+)@/.exec(value)?.[1];
    const secret = password ?? (SECRET_NAME.test(name) || RANDOM.test(value) ? value : "");
    // Line by line, because a file may spell a line end as it likes.
    const lines = secret.split("\n").filter((line) => !TOO_COMMON.test(line));
    return lines.map((line) => ({ name, value: line }));
  });
}

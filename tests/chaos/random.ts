import { createHash } from "node:crypto";

/** A stream of choices that depends only on its name, so that timing changes no part of the plan. */
export function randomFor(...name) {
  let drawn = 0;
  const next = () => createHash("sha256").update(`${name} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    chance: (share) => next() < share,
    between: (low, high) => low + Math.floor(next() * (high - low + 1)),
    pick: (items) => items[Math.floor(next() * items.length)],
  };
}

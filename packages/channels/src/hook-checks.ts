import { createHash, timingSafeEqual } from "node:crypto";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Takes the same time wherever the two differ. */
export function sameSecret(given: unknown, expected: string): boolean {
  return typeof given === "string" && timingSafeEqual(digest(given), digest(expected));
}

export function isRecent(epochSeconds: unknown, toleranceSeconds: number): boolean {
  return Math.abs(Date.now() / 1000 - Number(epochSeconds)) <= toleranceSeconds;
}

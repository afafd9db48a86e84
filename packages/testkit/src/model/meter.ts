import { createHash } from "node:crypto";
import type { Parsed } from "./format.ts";

const IMAGE_TOKENS = 800;
const MESSAGE_TOKENS = 4;
/** How far before a cache mark Anthropic looks for an entry. */
const LOOKBACK = 20;

/** Four ASCII characters, or one Chinese one. Not the product's estimate, which tests should be able to catch out. */
export function countTokens(text: string): number {
  return Math.ceil(text.length / 4 + (Buffer.byteLength(text) - text.length) * 0.375);
}

/** Counts a request's tokens against a cache of prefixes, in whole messages. It has no minimum size and no expiry. */
export class Meter {
  readonly #cached = new Set<string>();

  /** With `needsMarks`, as at Anthropic, only marked prefixes are written. Call `keep` once the request is accepted. */
  measure(
    request: Parsed,
    needsMarks: boolean,
  ): { input: number; cacheRead: number; cacheWrite: number; keep(): void } {
    const { model, tools, system, systemMarked, messages } = request;
    const parts = [
      { label: model, text: JSON.stringify(tools), images: 0, marked: false },
      { label: "system", text: system, images: 0, marked: systemMarked },
      ...messages.map(({ role, text, calls, callId, images, reasoning, marked }) => ({
        label: JSON.stringify([role, callId, calls.map(({ id }) => id), images, reasoning]),
        text: text + calls.map((call) => call.name + call.arguments).join(""),
        images,
        marked,
      })),
    ];
    const hash = createHash("sha1");
    let input = 0;
    const prefixes = parts.map(({ label, text, images, marked }) => {
      input += MESSAGE_TOKENS + countTokens(text) + images * IMAGE_TOKENS;
      return {
        key: hash.update(label).update(text).copy().digest("base64"),
        tokens: input,
        marked: marked || !needsMarks,
      };
    });
    const hit = prefixes.findLast(
      ({ key }, index) => this.#cached.has(key) && prefixes.slice(index, index + LOOKBACK).some(({ marked }) => marked),
    );
    const written = prefixes.filter(({ marked }) => marked);
    const cacheRead = hit?.tokens ?? 0;
    return {
      input,
      cacheRead,
      cacheWrite: needsMarks ? (written.at(-1)?.tokens ?? 0) - cacheRead : 0,
      keep: () => {
        for (const { key } of written) this.#cached.add(key);
      },
    };
  }
}

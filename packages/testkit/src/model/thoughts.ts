import { randomUUID } from "node:crypto";
import { Rejection } from "./format.ts";
import type { SeenMessage } from "./script.ts";

interface Said {
  text: string;
  calls: { name: string }[];
}

const gist = ({ text, calls }: Said): string => JSON.stringify([text, calls.map(({ name }) => name)]);

/** A thinking model's memory: its own answers must come back with their reasoning, and nobody else's may have any. */
export class Thoughts {
  readonly #issued = new Map<string, Set<string>>();

  think(answer: Said): string {
    const thought = `thought-${randomUUID()}`;
    this.#issued.set(gist(answer), (this.#issued.get(gist(answer)) ?? new Set<string>()).add(thought));
    return thought;
  }

  check(messages: SeenMessage[]): void {
    for (const [index, message] of messages.entries()) {
      if (message.role !== "assistant") continue;
      const issued = this.#issued.get(gist(message));
      if (message.reasoning === undefined) {
        if (issued) throw new Rejection(`Message ${index} lacks the reasoning that came with it.`);
      } else if (!issued?.has(message.reasoning)) throw new Rejection(`Message ${index} has an invalid signature.`);
    }
  }
}

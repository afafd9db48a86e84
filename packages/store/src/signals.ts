import { EventEmitter } from "node:events";
import type { Audience } from "@farhand/protocol";

export interface Change {
  team: string;
  /** Who may hear of it. */
  audience: Audience;
  kind: "ticket" | "transcript" | "thread" | "trigger" | "endpoint" | "source" | "settings" | "memory" | "member";
  id: string;
}

/** Hints to look at the database now. Each may be lost: what it announces is also found by a sweep. */
export interface Topics {
  /** A Session has input, or its lease was taken away. */
  session: { id: number; interrupt?: boolean };
  /** An Endpoint has Calls to send, or its socket must close. */
  endpoint: { id: string; keep?: string | null };
  /** A Call that a person asked for has its result. */
  call: { id: string };
  /** A replica is gone, and what it held is free. */
  vacancy: Record<string, never>;
  /** Something that people may be looking at has changed. */
  change: Change;
}

export type Signal = { [Topic in keyof Topics]: [Topic, Topics[Topic]] }[keyof Topics];

export class Signals {
  readonly #events = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly self: () => string,
    private readonly toPeers: (signal: Signal, replica: string | undefined) => void,
  ) {}

  /** To one replica, or to all of them. */
  send<Topic extends keyof Topics>(topic: Topic, payload: Topics[Topic], replica?: string): void {
    const signal = [topic, payload] as Signal;
    if (replica !== this.self()) this.toPeers(signal, replica);
    if (replica === undefined || replica === this.self()) this.receive(signal);
  }

  receive([topic, payload]: Signal): void {
    this.#events.emit(topic, payload);
  }

  /** Returns a function that stops listening. */
  on<Topic extends keyof Topics>(topic: Topic, listener: (payload: Topics[Topic]) => void): () => void {
    this.#events.on(topic, listener);
    return () => this.#events.off(topic, listener);
  }
}

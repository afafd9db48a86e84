import type { Tx } from "@farhand/store";
import type { Model, ModelError, Usage } from "./model/model.ts";
import type { Rest, Session } from "./session.ts";
import type { Tool } from "./tool.ts";

/** What runs one kind of Session. */
export interface Agent {
  /** Works until there is nothing more to do for now, usually by `runTurn`. */
  run(session: Session): Promise<Rest>;
  /** Must call `release` once, in a transaction of its choice. */
  rest?(session: Session, rest: Rest, release: (tx: Tx) => Promise<void>): Promise<void>;
}

/** An agent for as long as it holds one Session. */
export interface Mind<Context> {
  readonly system: string;
  readonly tools: readonly Tool<Context>[];
  readonly context: Context;
  readonly model: Model;
  /** A longer tool result is spilled. */
  readonly maxResultTokens: number;
  /** Runs between steps, after the inbox was taken. May add to the log. */
  intake?(): Promise<void>;
  /** Runs before each request: the place for budgets and compaction. May end the turn. */
  prepare?(): Promise<Rest | undefined>;
  used?(usage: Usage): void;
  /** How long to wait before asking again: 0 at once, undefined not at all. `session.failures` counts this one. */
  failed(error: ModelError): Promise<number | undefined>;
}

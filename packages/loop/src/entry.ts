import type { AnswerMessage, InputMessage, ResultMessage, ToolCall } from "./model/model.ts";

export interface Input extends InputMessage {
  /** Context that needs no answer. */
  quiet?: boolean;
  /** Kept word for word through compaction. */
  pinned?: boolean;
  /** The ids of the things that it delivers. */
  refs?: string[];
}

export interface Answer extends AnswerMessage {
  /** The size of the conversation so far, as the provider counted it. */
  tokens?: number;
}

export interface Result extends ResultMessage {
  /** Ends the turn, unless another call of the same answer failed. */
  final?: boolean;
  /** The part of `text` that is kept through compaction. */
  guidance?: string;
  /** All of it, when `text` was cut. */
  whole?: string;
}

/** One row of a Session's log. A `copy` repeats an earlier one after a restart. */
export type Entry = (Input | Answer | Result) & { copy?: boolean };

export function lastAnswerIndex(log: readonly Entry[]): number {
  return log.findLastIndex(({ kind }) => kind === "answer");
}

/** The calls of the last answer that have no result yet. */
export function openCalls(log: readonly Entry[]): ToolCall[] {
  const index = lastAnswerIndex(log);
  const answer = log[index];
  return answer?.kind === "answer" ? answer.calls.slice(log.length - index - 1) : [];
}

/** Whether it is the model's turn. */
export function needsAnswer(log: readonly Entry[]): boolean {
  const since = log.slice(lastAnswerIndex(log) + 1);
  if (since.some((entry) => entry.kind === "input" && !entry.quiet)) return true;
  const results = since.filter((entry) => entry.kind === "result");
  return results.some(({ isError }) => isError) || (results.length > 0 && !results.some(({ final }) => final));
}

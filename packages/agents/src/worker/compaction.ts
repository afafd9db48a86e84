import { jobName, pullsOf, tag } from "@farhand/engine";
import {
  type Entry,
  type Input,
  type Model,
  ModelError,
  type Session,
  spill,
  tokensOf,
  type Usage,
} from "@farhand/loop";
import { LIVE } from "@farhand/relay";
import type { Db } from "@farhand/store";
import { askOnce } from "../ask-once.ts";
import { isProviderTrouble } from "../model-trouble.ts";
import { prompt } from "../prompts.ts";

/** Shares of the window. What is kept stays well under the point at which compaction starts, so it is rare. */
export const COMPACT_AT = 0.8;
const PINNED = 0.2;
const TAIL = 0.12;
const SUMMARY = 0.05;
const SUMMARISED = 0.55;

export interface Compaction {
  model: Model;
  /** The model's window, or less once the provider has refused that much. */
  window: number;
  /** Work that is still open, as code knows it. */
  openWork: string;
  used(usage: Usage): Promise<void>;
}

/** Restarts the log from the brief, people's own words, the repository's guidance, a summary and the last steps. */
export async function compact(session: Session, { model, window, openWork, used }: Compaction): Promise<void> {
  const cut = tailStart(session.log, window * TAIL);
  const [old, tail] = [session.log.slice(0, cut), session.log.slice(cut)];
  const pinned = fit(old.flatMap(pinnedPart), window * PINNED);
  const text = spill(transcript(old, window * SUMMARISED), window * SUMMARISED, () => "older steps");

  const answer = await askOnce(model, { system: prompt("summary"), text, signal: session.signal, used }).catch(
    (error) => {
      if (!(error instanceof ModelError) || isProviderTrouble(error)) throw error;
    },
  );
  // If the provider will not summarise it, the bare end of the log is better than nothing.
  const summary = spill(answer?.text || text, window * SUMMARY, () => "too long");
  const recap: Input = { kind: "input", text: `${tag("summary", { of: "your earlier steps" }, summary)}${openWork}` };
  await session.restart([...pinned, recap, ...tail.map((entry) => ({ ...entry, copy: true }))]);
}

/** The Session's jobs and the Ticket's pull requests, each on a line of its own. */
export async function openWork(db: Db, { id, subject }: Session): Promise<string> {
  const calls = db.selectFrom("calls").select(["seq", "action"]).where("ticketId", "=", subject);
  const jobs = (await calls.where(LIVE).where("sessionId", "=", id).execute()).map(({ seq, action }) =>
    tag("running_job", { id: jobName({ seq }) }, action.tool === "shell" ? action.command.slice(0, 200) : action.tool),
  );
  const pulls = (await pullsOf(db, subject)).map(({ url, state }) => tag("pull_request", { state }, url));
  return [...jobs, ...pulls].map((line) => `\n${line}`).join("");
}

/** Never between a call and its result. */
function tailStart(log: readonly Entry[], maxTokens: number): number {
  let start = log.length;
  for (let index = log.length - 1, tokens = 0; index > 0; index--) {
    const entry = log[index] as Entry;
    tokens += tokensOf(entry);
    if (tokens > maxTokens) break;
    if (entry.kind !== "result") start = index;
  }
  return start;
}

function pinnedPart(entry: Entry): Input[] {
  const text = entry.kind === "result" ? entry.guidance : entry.kind === "input" && entry.pinned && entry.text;
  return text ? [{ kind: "input", text, pinned: true }] : [];
}

/** Short ones are kept whole; the long ones share what is left. */
function fit(inputs: Input[], maxTokens: number): Entry[] {
  const sizes = inputs.map(tokensOf).sort((a, b) => a - b);
  let [left, cap] = [maxTokens, Number.POSITIVE_INFINITY];
  for (const [index, size] of sizes.entries()) {
    if (size * (sizes.length - index) > left) {
      cap = Math.max(left / (sizes.length - index), 60);
      break;
    }
    left -= size;
  }
  return inputs.map((input) => ({
    ...input,
    copy: true,
    text: spill(input.text, cap, () => "recall its id, or read the file"),
  }));
}

function transcript(log: readonly Entry[], maxTokens: number): string {
  const each = Math.max(maxTokens / Math.max(log.length, 1), 80);
  const clip = (text: string, tokens = each): string => spill(text, tokens, () => "cut");
  const lines = log.map((entry) => {
    if (entry.kind === "input") return `[told] ${clip(entry.text, Math.max(each, maxTokens / 8))}`;
    if (entry.kind === "result") return `[result] ${clip(entry.text)}`;
    return `[did] ${clip([entry.text, ...entry.calls.map((call) => `${call.name} ${call.arguments}`)].join("\n").trim())}`;
  });
  return lines.join("\n");
}

/**
 * Takes what came since the last answer out of the window, for when the provider refuses it: else it would
 * spoil every later request. The first input, which holds the brief, stays. Returns what kinds went.
 */
export async function dropRefused(session: Session, kind: "result" | "input", reason: string): Promise<boolean> {
  const from = Math.max(
    session.log.findLastIndex((entry) => entry.kind === "answer"),
    0,
  );
  const text = `[Left out, because the model's provider refused it: ${reason}]`;
  const refused = (entry: Entry, index: number): boolean =>
    index > from && entry.kind === kind && !entry.text.startsWith("[Left out");
  if (!session.log.some(refused)) return false;
  const replace = (entry: Entry): Entry =>
    entry.kind === "result" ? { kind: "result", call: entry.call, text, isError: true } : { kind: "input", text };
  await session.restart(
    session.log.map((entry, index) => (refused(entry, index) ? replace(entry) : { ...entry, copy: true })),
  );
  return true;
}

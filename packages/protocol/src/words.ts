import { z } from "zod";

/** The glossary's closed sets, shared by the database, the API and the console. */

export const Role = z.enum(["viewer", "member", "admin", "owner"]);
export type Role = z.infer<typeof Role>;

export const Strength = z.enum(["explicit", "inferred", "not_admitted"]);
export type Strength = z.infer<typeof Strength>;

export const Verdict = z.enum(["accept", "stop", "ignore", "unavailable"]);
export type Verdict = z.infer<typeof Verdict>;

export const ScopeLevel = z.enum(["read", "triage", "propose", "merge"]);
export type ScopeLevel = z.infer<typeof ScopeLevel>;

export const ReportStatus = z.enum(["progress", "waiting", "ready", "blocked", "failed", "dropped"]);
export type ReportStatus = z.infer<typeof ReportStatus>;

export const Outcome = z.enum(["done", "dropped", "stopped"]);
export type Outcome = z.infer<typeof Outcome>;

export const Stage = z.enum([
  "ended",
  "taken_over",
  "input_undelivered",
  "blocked",
  "failed",
  "waiting_for_answer",
  "waiting_for_endpoint",
  "queued",
  "working",
  "awaiting_review",
  "waiting_for_trigger",
]);
export type Stage = z.infer<typeof Stage>;

/** Who may see something: everyone, the Team, one Member (`M3`), or the people in one closed room. */
export type Audience = "public" | "team" | `M${number}` | `room:${string}`;

/** Whether what belongs to `owner` may be shown to `reader`. */
export function maySee(reader: Audience, owner: Audience): boolean {
  return visibleTo(reader).includes(owner);
}

export function visibleTo(reader: Audience): Audience[] {
  if (reader === "public") return ["public"];
  // A closed room may hold guests, so it is not shown the Team's affairs.
  if (reader.startsWith("room:")) return ["public", reader];
  return reader === "team" ? ["public", "team"] : ["public", "team", reader];
}

/** Whether `held` is at least `needed`, in the order that the enum lists them. */
export function atLeast<T extends string>(order: { options: readonly T[] }, held: T, needed: T): boolean {
  return order.options.indexOf(held) >= order.options.indexOf(needed);
}

import { type RawBuilder, sql } from "kysely";

/** Expiry goes by the database's clock, which all replicas share. */
export const fromNow = (interval: string): RawBuilder<Date> => sql<Date>`now() + ${interval}::interval`;
export const NOW = sql<Date>`now()`;

export function iso(date: Date): string;
export function iso(date: Date | null): string | null;
export function iso(date: Date | null): string | null {
  return date?.toISOString() ?? null;
}

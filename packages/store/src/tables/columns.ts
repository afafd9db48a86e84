import type { Generated, GeneratedAlways } from "kysely";

export interface ShortId {
  seq: GeneratedAlways<number>;
  id: GeneratedAlways<string>;
}

export interface OfTeam {
  teamId: string;
}

export interface Created {
  createdAt: Generated<Date>;
}

/** A JSON column always holds an object, because the driver sends an array as a Postgres array. */
export type Json = Record<string, unknown>;

import type { ScopeLevel } from "@farhand/protocol";
import { type Db, type Row, statement } from "@farhand/store";
import { sql } from "kysely";
import type { Source } from "../channel.ts";

const selectFollowers = statement<{ level: ScopeLevel }>(`
  select tickets.level from threads
  join subscriptions on subscriptions.thread_id = threads.id
  join tickets on tickets.id = subscriptions.ticket_id and tickets.outcome is null
  where threads.source_id = $1 and threads.key = $2`);

/** What Farhand already knows, for one Source. It only reads. */
export class Records {
  readonly db: Db;

  constructor(private readonly source: Pick<Source, "id" | "teamId" | "engine">) {
    this.db = source.engine.store.db;
  }

  /** The open Tickets that hear this Thread. */
  followers(threadKey: string): Promise<{ level: ScopeLevel }[]> {
    return selectFollowers(this.db, this.source.id, threadKey);
  }

  /** Those of these keys that are Triggers already. */
  async stored(keys: string[]): Promise<Set<string>> {
    const rows = await this.db
      .selectFrom("triggers")
      .select("key")
      .where("sourceId", "=", this.source.id)
      .where(sql<boolean>`key = any(${keys})`)
      .execute();
    return new Set(rows.map(({ key }) => key));
  }

  /** A Thread's Triggers whose keys start so, oldest first. */
  history(threadKey: string, prefix: string): Promise<Pick<Row<"triggers">, "key" | "data">[]> {
    return this.db
      .selectFrom("threads")
      .innerJoin("triggers", "triggers.threadId", "threads.id")
      .select(["triggers.key", "triggers.data"])
      .where("threads.sourceId", "=", this.source.id)
      .where("threads.key", "=", threadKey)
      .where(sql<boolean>`starts_with(triggers.key, ${prefix})`)
      .orderBy("triggers.seq")
      .execute();
  }

  /** The repositories that the Team's machines share. */
  async shares(): Promise<string[]> {
    const endpoints = await this.db
      .selectFrom("endpoints")
      .select("state")
      .where("teamId", "=", this.source.teamId)
      .where("revokedAt", "is", null)
      .execute();
    return [...new Set(endpoints.flatMap(({ state }) => state?.shares.map(({ name }) => name) ?? []))];
  }
}

import { FOLLOWERS, sharedRepositories, THREADS_BY_KEY } from "@farhand/engine";
import type { Policy, ScopeLevel } from "@farhand/protocol";
import { type Db, type Row, statement } from "@farhand/store";
import DataLoader from "dataloader";
import { sql } from "kysely";
import type { Source } from "../channel.ts";

/** How much Farhand has to do with a Thread. */
export interface Involvement {
  /** The scope of each open Ticket that hears it. */
  levels: ScopeLevel[];
  /** How often Farhand has ever replied there. */
  replies: number;
}

const selectInvolvement = statement<Involvement & { key: string }>(`
  select h.key, (select count(*) from replies where thread_id = h.id) as replies,
    array(select t.level from ${FOLLOWERS}) as levels
  from ${THREADS_BY_KEY}`);

/** An open pull request of an open Ticket. */
export type Followed = Row<"pullRequests"> &
  Pick<Row<"threads">, "address"> &
  Pick<Row<"tickets">, "level" | "audience">;

/** What Farhand already knows, for one Source. It only reads. */
export class Records {
  readonly db: Db;
  /** Nearly every webhook asks this, so those that arrive together share one query. */
  readonly #involvement = new DataLoader<string, Involvement>(
    async (keys) => {
      const rows = new Map((await selectInvolvement(this.db, this.source.id, keys)).map((row) => [row.key, row]));
      return keys.map((key) => rows.get(key) ?? { levels: [], replies: 0 });
    },
    { cache: false, batchScheduleFn: setImmediate },
  );

  constructor(private readonly source: Pick<Source, "id" | "teamId" | "engine">) {
    this.db = source.engine.store.db;
  }

  involvement(threadKey: string): Promise<Involvement> {
    return this.#involvement.load(threadKey);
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

  /** Farhand's open pull requests, in a stable order. With `commit`, those where that is the newest one known. */
  followed({
    commit,
    offset = 0,
    limit = 100,
  }: {
    commit?: string;
    offset?: number;
    limit?: number;
  }): Promise<Followed[]> {
    return this.db
      .selectFrom("pullRequests")
      .innerJoin("threads", "threads.id", "pullRequests.threadId")
      .innerJoin("tickets", "tickets.id", "pullRequests.ticketId")
      .selectAll("pullRequests")
      .select(["threads.address", "tickets.level", "tickets.audience"])
      .where("pullRequests.teamId", "=", this.source.teamId)
      .where(sql<boolean>`pull_requests.state = 'open' and tickets.outcome is null`)
      .where("threads.sourceId", "=", this.source.id)
      .$if(commit !== undefined, (query) =>
        query.where(sql<boolean>`${commit} in (head, pull_requests.data ->> 'head')`),
      )
      .orderBy("pullRequests.createdAt")
      .offset(offset)
      .limit(limit)
      .execute();
  }

  /** The commits that a Ticket has pushed, and whether it is pushing one now. */
  async pushes(ticketId: string): Promise<{ heads: string[]; underWay: boolean }> {
    const calls = await this.db
      .selectFrom("calls")
      .select(["state", "result"])
      .where("ticketId", "=", ticketId)
      .where(sql<boolean>`action ->> 'tool' = 'push'`)
      .execute();
    const heads = calls.flatMap(({ result }) => result?.pushed?.head ?? []);
    return { heads, underWay: calls.some(({ state }) => state === "sent" || state === "job") };
  }

  /** The commits that Farhand set out to mend since a Member last wrote in the Thread. */
  async rounds(threadId: string): Promise<{ heads: unknown[]; since: number }> {
    const triggers = this.db.selectFrom("triggers").where("threadId", "=", threadId);
    const messages = triggers.where("memberId", "is not", null).where("kind", "=", "message");
    const since = (await messages.select("seq").orderBy("seq", "desc").limit(1).executeTakeFirst())?.seq ?? 0;
    const fixes = await triggers.select("data").where("seq", ">", since).where("key", "like", "fix:%").execute();
    return { heads: fixes.map(({ data }) => data.fixes), since };
  }

  async said(threadId: string, once: string): Promise<boolean> {
    const replies = this.db.selectFrom("replies").select("id").where("threadId", "=", threadId);
    return (await replies.where("once", "=", once).executeTakeFirst()) !== undefined;
  }

  async policy(): Promise<Policy> {
    const { engine, teamId } = this.source;
    const team = this.db.selectFrom("teams").select("policyVersion").where("id", "=", teamId);
    return engine.policy(teamId, (await team.executeTakeFirstOrThrow()).policyVersion);
  }

  /** The repositories that the Team's machines share. */
  async shares(): Promise<string[]> {
    return (await sharedRepositories(this.db, this.source.teamId)).map(({ name }) => name);
  }
}

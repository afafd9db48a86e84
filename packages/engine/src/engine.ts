import { Policy, Refusal } from "@farhand/protocol";
import { type Db, inTurn, type Store, statement, type Tx } from "@farhand/store";
import { ingest } from "./admission/ingest.ts";
import type { Command } from "./command.ts";
import type { Inbound, Ingested } from "./inbound.ts";
import { settle } from "./tickets/settle.ts";

const INGEST_BATCH = 200;

const lockTeam = statement<{ policyVersion: number; held: boolean }>(
  "select policy_version, held_at is not null as held from teams where id = $1 for no key update",
);

interface Arrival {
  events: Inbound[];
  resolve(results: Ingested[]): void;
  reject(error: unknown): void;
}

/** The only writer of domain rows. */
export class Engine {
  readonly #policies = new Map<string, { version: number; policy: Policy }>();
  /** A Team's commands queue here, not on its lock, so that a busy Team cannot take up the connection pool. */
  readonly #inTurn = inTurn();
  readonly #arrivals = new Map<string, Arrival[]>();

  /** Set by a server that can start on-demand environments. */
  environmentLimit = 0;

  constructor(readonly store: Store) {}

  command<Result>(teamId: string, work: (c: Command) => Promise<Result>): Promise<Result> {
    return this.#inTurn(teamId, () => this.store.transaction((tx) => this.within(tx, teamId, work)));
  }

  /** A command inside a transaction that has locked nothing yet. */
  async within<Result>(tx: Tx, teamId: string, work: (c: Command) => Promise<Result>): Promise<Result> {
    const [team] = await lockTeam(tx.db, teamId);
    if (!team) throw new Refusal(`There is no Team ${teamId}.`, 404);
    const policy = await this.policy(teamId, team.policyVersion, tx.db);
    const { environmentLimit } = this;
    const c: Command = { ...tx, ...team, teamId, policy, environmentLimit, touched: new Set(), slotsChanged: false };
    const result = await work(c);
    await settle(c);
    return result;
  }

  async policy(teamId: string, version: number, db: Db = this.store.db): Promise<Policy> {
    const cached = this.#policies.get(teamId);
    if (cached?.version === version) return cached.policy;
    const { document } = await db
      .selectFrom("policies")
      .select("document")
      .where("teamId", "=", teamId)
      .where("version", "=", version)
      .executeTakeFirstOrThrow();
    const policy = Policy.parse(document);
    this.#policies.set(teamId, { version, policy });
    return policy;
  }

  /** Stores Triggers and sends each on its way. What arrives during one commit shares the next. */
  ingest(source: { id: string; teamId: string }, events: Inbound[]): Promise<Ingested[]> {
    return new Promise((resolve, reject) => {
      const arrival = { events, resolve, reject };
      if (this.#arrivals.get(source.id)?.push(arrival)) return;
      const waiting = [arrival];
      this.#arrivals.set(source.id, waiting);
      void (async () => {
        while (waiting.length > 0) await this.#ingest(source, waiting.splice(0, INGEST_BATCH));
        this.#arrivals.delete(source.id);
      })();
    });
  }

  async #ingest(source: { id: string; teamId: string }, arrivals: Arrival[]): Promise<void> {
    try {
      const events = arrivals.flatMap((arrival) => arrival.events);
      const results = await this.command(source.teamId, (c) => ingest(c, source.id, events));
      for (const arrival of arrivals) arrival.resolve(results.splice(0, arrival.events.length));
    } catch (error) {
      // One bad event must not fail those that happened to arrive with it.
      if (arrivals.length === 1) arrivals[0]?.reject(error);
      else for (const arrival of arrivals) await this.#ingest(source, [arrival]);
    }
  }
}

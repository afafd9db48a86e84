import { setTimeout as sleep } from "node:timers/promises";
import type { Core } from "@farhand/agents";
import {
  type Command,
  createTeam,
  getTrigger,
  type Member,
  openTicket,
  postMessage,
  savePolicy,
  type Ticket,
} from "@farhand/engine";
import { Policy } from "@farhand/protocol";
import { sql } from "kysely";
import type { z } from "zod";

const POLL_MS = 50;

export interface Result {
  kind: string;
  text: string;
  /** Undefined if the model was right. */
  miss?: string;
  seconds: number;
  requests: number;
  tokens: number;
  /** In dollars; null where prices are unknown. */
  cost: number | null;
}

/** One throwaway Team, so that no case sees another and each has its own accounts. */
export class Trial {
  private constructor(
    readonly core: Core,
    readonly member: Member,
  ) {}

  static async begin(core: Core, policy: z.input<typeof Policy>): Promise<Trial> {
    const trial = new Trial(core, (await core.store.transaction((tx) => createTeam(tx, "Shop", "maintainer"))).owner);
    await trial.command((c) => savePolicy(c, { document: Policy.parse(policy), authorId: trial.member.id, note: "" }));
    return trial;
  }

  command<Value>(work: (c: Command) => Promise<Value>): Promise<Value> {
    return this.core.engine.command(this.member.teamId, work);
  }

  /** In the command that stores the request, so that the Router never gets it. */
  async open(c: Command, { title, asked }: { title: string; asked: string }): Promise<Ticket> {
    const { trigger } = await postMessage(c, { member: this.member, text: asked });
    return openTicket(c, { trigger: await getTrigger(c, trigger), title, brief: asked });
  }

  /** The seconds until `finished`, or undefined past the limit. A fault of the provider's ends the whole check. */
  async wait(limitSeconds: number, finished: () => Promise<boolean>): Promise<number | undefined> {
    const team = this.core.store.db.selectFrom("teams").select("modelProblem").where("id", "=", this.member.teamId);
    for (const began = Date.now(); Date.now() - began < limitSeconds * 1000; await sleep(POLL_MS)) {
      if (await finished()) return (Date.now() - began) / 1000;
      const { modelProblem } = await team.executeTakeFirstOrThrow();
      if (modelProblem) throw new Error(`The check was abandoned, because the model cannot be used. ${modelProblem}`);
    }
    return undefined;
  }

  spent(): Promise<Pick<Result, "requests" | "tokens" | "cost">> {
    return this.core.store.db
      .selectFrom("usage")
      .select([
        sql<number>`count(*)`.as("requests"),
        sql<number>`coalesce(sum(input_tokens + output_tokens), 0)`.as("tokens"),
        sql<number | null>`case when count(cost) = count(*) then coalesce(sum(cost), 0) end`.as("cost"),
      ])
      .where("teamId", "=", this.member.teamId)
      .executeTakeFirstOrThrow();
  }
}

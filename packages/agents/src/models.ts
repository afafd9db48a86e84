import { announce, type Command, type Engine, recordUsage } from "@farhand/engine";
import { createModel, type Model, ModelError, type Usage, wake } from "@farhand/loop";
import { ModelSettings, type Policy } from "@farhand/protocol";
import { statement } from "@farhand/store";
import { sql } from "kysely";

export const NO_MODEL =
  "No model is set. Set one in the console, or start the server with OPENAI_API_KEY, ANTHROPIC_API_KEY or OPENAI_BASE_URL.";

const unset: Model = { window: 32_768, complete: () => Promise.reject(new ModelError("setup", NO_MODEL)) };

const readTeam = statement<{ policyVersion: number; sealedModel: string | null; troubled: boolean }>(
  "select policy_version, sealed_model, model_problem is not null as troubled from teams where id = $1",
);

type Pair = Record<"worker" | "router", Model>;

/** A Team's Policy and models, as they stood when an agent began its turn. */
export interface TeamSetup extends Pair {
  policy: Policy;
  policyVersion: number;
  /** Counts requests against the budgets. One that worked also ends any known trouble with the model. */
  record(agent: string, usage: Usage | Usage[], ticketId?: string): Promise<void>;
}

/** Each Team's model: its own settings, or else the server's. */
export class Models {
  readonly #clients = new Map<string, { sealed: string | null; pair: Pair }>();

  constructor(
    private readonly engine: Engine,
    readonly serverSettings: ModelSettings | undefined,
  ) {}

  async setup(teamId: string): Promise<TeamSetup> {
    const { store } = this.engine;
    const [team] = await readTeam(store.db, teamId);
    if (!team) throw new Error(`There is no Team ${teamId}.`);
    let { troubled } = team;
    return {
      ...(await this.#pair(teamId, team.sealedModel)),
      policy: await this.engine.policy(teamId, team.policyVersion),
      policyVersion: team.policyVersion,
      record: async (agent, usage, ticketId) => {
        try {
          await recordUsage(store.db, { teamId, agent, ticketId }, [usage].flat());
          if (troubled) await this.#mended(teamId, {});
          troubled = false;
        } catch (err) {
          store.log.warn({ err, usage }, "Could not record a model request");
        }
      },
    };
  }

  /** The Team's own settings, key included. */
  async settings(teamId: string): Promise<ModelSettings | undefined> {
    const [team] = await readTeam(this.engine.store.db, teamId);
    return this.#unseal(team?.sealedModel ?? null);
  }

  /** Undefined goes back to the server's. Work that waited for a model goes on at once. */
  async save(teamId: string, settings: ModelSettings | undefined): Promise<void> {
    await this.#mended(teamId, { sealedModel: settings ? await this.engine.store.vault.seal(settings) : null });
  }

  /** A server is often restarted to mend its key, so what waits for a model tries again as it starts. */
  async retryTroubled(): Promise<void> {
    const teams = this.engine.store.db.selectFrom("teams").select("id").where("modelProblem", "is not", null);
    for (const { id } of await teams.execute()) await this.engine.command(id, wakeBackedOff);
  }

  #mended(teamId: string, change: { sealedModel?: string | null }): Promise<void> {
    return this.engine.command(teamId, async (c) => {
      await c.db
        .updateTable("teams")
        .set({ ...change, modelProblem: null, modelProblemAt: null })
        .where("id", "=", teamId)
        .execute();
      await wakeBackedOff(c);
      announce(c, "settings", "model");
    });
  }

  async #unseal(sealed: string | null): Promise<ModelSettings | undefined> {
    return sealed ? ModelSettings.parse(await this.engine.store.vault.unseal(sealed)) : undefined;
  }

  async #pair(teamId: string, sealed: string | null): Promise<Pair> {
    const known = this.#clients.get(teamId);
    if (known?.sealed === sealed) return known.pair;
    const settings = (await this.#unseal(sealed)) ?? this.serverSettings;
    const make = (role: keyof Pair): Model => (settings ? createModel(settings, role) : unset);
    const pair = { worker: make("worker"), router: make("router") };
    this.#clients.set(teamId, { sealed, pair });
    return pair;
  }
}

async function wakeBackedOff(c: Command): Promise<void> {
  const sessions = c.db.selectFrom("sessions").select("id").where("teamId", "=", c.teamId);
  const backedOff = sql<boolean>`due_at > now() and replica is null and not held and failures > 0`;
  for (const { id } of await sessions.where(backedOff).execute()) await wake(c, id);
}

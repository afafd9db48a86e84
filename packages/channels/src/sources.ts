import { API_SOURCE, announce, type Engine } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import type { Json, Row } from "@farhand/store";
import { sql } from "kysely";
import { z } from "zod";
import { api } from "./api/index.ts";
import type { Channel, Connection, Forge, HookRequest, HookResponse, Source } from "./channel.ts";

/** Webhooks trust the list of Sources for this long. A change also clears it by signal. */
const LIST_LIFE_MS = 1000;

export type SourceRow = Row<"sources">;

export interface OpenSource {
  readonly id: string;
  readonly kind: string;
  readonly source: Source;
  readonly connection: Connection;
}

/** The Teams' connected accounts, on one replica. */
export class Sources {
  readonly channels: readonly Channel[];
  readonly #opened = new Map<string, { revision: number; opened: Promise<OpenSource> }>();
  readonly #lists = new Map<string, { at: number; rows: Promise<SourceRow[]> }>();

  constructor(
    readonly engine: Engine,
    channels: readonly Channel[],
    readonly serverUrl: string,
  ) {
    this.channels = channels;
    engine.store.signals.on("change", ({ kind }) => kind === "source" && this.#lists.clear());
  }

  channel(kind: string): Channel {
    const channel = kind === API_SOURCE.kind ? api : this.channels.find((each) => each.kind === kind);
    if (!channel) throw new Refusal(`There is no channel called "${kind}".`, 404);
    return channel;
  }

  /** Connects an account, or gives the Source of that kind and name new settings. */
  async save(teamId: string, kind: string, name: string, settings: unknown): Promise<SourceRow> {
    const parsed = this.channel(kind).settings.safeParse(settings);
    if (!parsed.success) throw new Refusal(`The ${kind} settings are wrong:\n${z.prettifyError(parsed.error)}`, 400);
    const sealedSettings = await this.engine.store.vault.seal(settings);
    return this.engine.command(teamId, async (c) => {
      const row = await c.db
        .insertInto("sources")
        .values({ teamId, kind, name, sealedSettings })
        .onConflict((conflict) =>
          conflict
            .columns(["teamId", "kind", "name"])
            .where("removedAt", "is", null)
            .doUpdateSet({ sealedSettings, revision: sql`sources.revision + 1`, problem: null }),
        )
        .returningAll()
        .executeTakeFirstOrThrow();
      await this.channel(kind).saved?.(c, row, parsed.data);
      announce(c, "source", row.id);
      return row;
    });
  }

  /** Its Threads stay, and its credentials go. */
  async remove(teamId: string, id: string): Promise<void> {
    await this.engine.command(teamId, async (c) => {
      const row = await c.db
        .updateTable("sources")
        .set({ removedAt: sql`now()`, sealedSettings: null, replica: null })
        .where("id", "=", id)
        .where("teamId", "=", teamId)
        .where("kind", "<>", API_SOURCE.kind)
        .returningAll()
        .executeTakeFirst();
      if (!row) throw new Refusal(`There is no Source ${id} that can be removed.`, 404);
      await this.channel(row.kind).saved?.(c, row, undefined);
      announce(c, "source", id);
    });
  }

  rows() {
    return this.engine.store.db.selectFrom("sources").selectAll().where("removedAt", "is", null).orderBy("seq");
  }

  async get(id: string): Promise<OpenSource | undefined> {
    const row = await this.rows().where("id", "=", id).executeTakeFirst();
    return row && this.open(row);
  }

  async ofTeam(teamId: string, kind?: string): Promise<OpenSource[]> {
    const rows = await this.rows().where("teamId", "=", teamId).execute();
    return Promise.all(rows.filter((row) => row.kind === (kind ?? row.kind)).map((row) => this.open(row)));
  }

  async forgeFor(teamId: string, repository: string): Promise<(OpenSource & { forge: Forge }) | undefined> {
    for (const source of await this.ofTeam(teamId)) {
      const { forge } = source.connection;
      if (forge && (await forge.hosts(repository))) return { ...source, forge };
    }
    return undefined;
  }

  /** With no Source named, a webhook goes to the one whose signature it bears, or to the Team of its token. */
  async receive(kind: string, sourceId: string | undefined, request: HookRequest): Promise<HookResponse> {
    const channel = this.channel(kind);
    const teamId = request.member?.teamId;
    const rows = (await this.#list(kind)).filter(
      ({ id, teamId: own }) => id === (sourceId ?? id) && own === (teamId ?? own),
    );
    if (rows.length === 0 && teamId && !sourceId && channel.settings.safeParse({}).success) {
      rows.push(await this.save(teamId, kind, channel.title, {}));
    }
    for (const row of rows) {
      const response = await (await this.open(row)).connection.receive?.({ ...request, named: !!sourceId });
      if (response) return response;
    }
    throw new Refusal(
      `The signature or token matches no ${channel.title} Source. Compare the secret with the console's.`,
      401,
    );
  }

  open(row: SourceRow): Promise<OpenSource> {
    const known = this.#opened.get(row.id);
    if (known && known.revision >= row.revision) return known.opened;
    const opened = this.#connect(row);
    this.#opened.set(row.id, { revision: row.revision, opened });
    return opened;
  }

  /** Shown in the console; null clears it. */
  async setProblem(
    { id, teamId }: Pick<SourceRow, "id" | "teamId">,
    problem: string | null,
    more: { cursor?: Json } = {},
  ): Promise<void> {
    const { db, signals } = this.engine.store;
    const { rows } = await sql<{ changed: boolean }>`
      update sources s set problem = ${problem}, cursor = coalesce(${more.cursor ?? null}, s.cursor),
        read_at = case when ${problem === null} then now() else s.read_at end
      from sources before where s.id = ${id} and before.id = s.id
      returning before.problem is distinct from s.problem as changed`.execute(db);
    if (rows[0]?.changed) signals.send("change", { team: teamId, audience: "team", kind: "source", id });
  }

  #list(kind: string): Promise<SourceRow[]> {
    const known = this.#lists.get(kind);
    if (known && Date.now() - known.at < LIST_LIFE_MS) return known.rows;
    const rows = this.rows().where("kind", "=", kind).execute();
    this.#lists.set(kind, { at: Date.now(), rows });
    return rows;
  }

  async #connect({ id, teamId, kind, sealedSettings, createdAt }: SourceRow): Promise<OpenSource> {
    const { engine, serverUrl } = this;
    const channel = this.channel(kind);
    const cursor = engine.store.db.selectFrom("sources").select("cursor").where("id", "=", id);
    const source: Source = {
      id,
      teamId,
      createdAt,
      serverUrl,
      engine,
      settings: channel.settings.parse(sealedSettings ? await engine.store.vault.unseal(sealedSettings) : {}),
      log: engine.store.log.child({ source: id }),
      ingest: (events) => engine.ingest({ id, teamId }, events),
      readCursor: async () => (await cursor.executeTakeFirstOrThrow()).cursor,
      saveCursor: (cursor, problem) => this.setProblem({ id, teamId }, problem ?? null, { cursor }),
    };
    return { id, kind, source, connection: channel.connect(source) };
  }
}

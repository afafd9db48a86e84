import type { Command } from "@farhand/engine";
import type { Db } from "@farhand/store";
import { sql } from "kysely";
import { briefly } from "./briefly.ts";
import type { Source } from "./channel.ts";
import { followRename } from "./renames.ts";

/** The names that each repository or chat of a Source has had, the present one last. */
export class Places {
  /** `isCalled` asks the service. Give it if an event that comes late can bear a former name. */
  constructor(
    private readonly source: Source,
    private readonly isCalled: (key: string, name: string) => Promise<boolean> = async () => true,
  ) {}

  /** Call it before ingesting anything from there. `key` is the service's id. Says whether it has had another name. */
  async note(key: string | number, name: string): Promise<boolean> {
    return (await this.#note(JSON.stringify([String(key), name]))).length > 1;
  }

  readonly #note = briefly(async (sighting) => {
    const [key, name] = JSON.parse(sighting) as [string, string];
    const { engine, teamId } = this.source;
    const names = await this.#namesOf(engine.store.db, key);
    if (names.at(-1) === name || (names.includes(name) && !(await this.isCalled(key, name)))) return names;
    return engine.command(teamId, (c) => this.#rename(c, key, name));
  });

  async #namesOf(db: Db, key: string): Promise<string[]> {
    const places = db.selectFrom("places").select("names").where("sourceId", "=", this.source.id);
    return (await places.where("key", "=", key).executeTakeFirst())?.names ?? [];
  }

  async #rename(c: Command, key: string, name: string): Promise<string[]> {
    const { id: sourceId } = this.source;
    const before = await this.#namesOf(c.db, key);
    const names = [...before.filter((each) => each !== name), name];
    // A name that another had before now means this one.
    await sql`update places set names = array_remove(names, ${name})
      where source_id = ${sourceId} and cardinality(names) > 1 and ${name} = any(names[:cardinality(names) - 1])`.execute(
      c.db,
    );
    await c.db
      .insertInto("places")
      .values({ teamId: c.teamId, sourceId, key, names })
      .onConflict((conflict) => conflict.columns(["sourceId", "key"]).doUpdateSet({ names }))
      .execute();
    const former = before.at(-1);
    if (former !== undefined && former !== name) await followRename(c, former, name);
    return names;
  }
}

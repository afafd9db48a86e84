import type { Channel, SourceRow } from "@farhand/channels";
import { Refusal } from "@farhand/protocol";
import type { Source } from "@farhand/protocol/api/index";
import type { Json } from "@farhand/store";
import { sql } from "kysely";
import { environmentSourceName, firstTeam } from "../first-team.ts";
import type { Exchange, Handlers, Reader } from "../http/handlers.ts";
import { jsonSchema } from "../http/openapi.ts";
import { notFound, parse } from "../http/problems.ts";
import { iso } from "../time.ts";
import { paged, toPage } from "../views/page.ts";

type Input = Exchange & Reader;
type Joined = SourceRow & { lastTriggerAt: Date | null; pendingReplies: number };

/** A setting that says where the secrets are sent. */
const DESTINATION = /(host|url|domain)$/i;

/** Those of the channels that a Team connects, without the built-in ones. */
const selectSources = ({ db, teamId, core }: Input) =>
  db
    .selectFrom("sources")
    .where("teamId", "=", teamId)
    .where("removedAt", "is", null)
    .where(
      "kind",
      "in",
      core.sources.channels.map(({ kind }) => kind),
    )
    .selectAll()
    .select([
      sql<Date | null>`(select created_at from triggers where source_id = sources.id order by seq desc limit 1)`.as(
        "lastTriggerAt",
      ),
      sql<number>`(
        select count(*) from replies r join threads h on h.id = r.thread_id
        where r.team_id = sources.team_id and r.state = 'pending' and h.source_id = sources.id)`.as("pendingReplies"),
    ]);

const findSource = (input: Input, id: string): Promise<Joined> =>
  selectSources(input).where("id", "=", id).executeTakeFirstOrThrow(notFound("Source"));

async function storedSettings({ store }: Input, { sealedSettings }: SourceRow): Promise<Json> {
  return sealedSettings ? ((await store.vault.unseal(sealedSettings)) as Json) : {};
}

/** Only what the form declares, and does not call secret, is ever shown again. */
function isShown(channel: Channel): (name: string) => boolean {
  const { properties = {} } = jsonSchema(channel.settings, "input");
  return (name) => Object.hasOwn(properties, name) && !(properties[name] as Json).secret;
}

async function toSource(input: Input, row: Joined): Promise<Source> {
  const { id, kind, name, problem, pendingReplies } = row;
  const shown = isShown(input.core.sources.channel(kind));
  const entries = Object.entries(await storedSettings(input, row));
  return {
    id,
    kind,
    name,
    settings: Object.fromEntries(entries.filter(([key]) => shown(key))),
    secrets: entries.flatMap(([key, value]) => (value && !shown(key) ? [key] : [])),
    hookUrl: `${input.url}/hooks/${kind}/${id}`,
    problem,
    readAt: iso(row.readAt),
    lastTriggerAt: iso(row.lastTriggerAt),
    pendingReplies,
    createdAt: iso(row.createdAt),
  };
}

async function refuseTakenName(input: Input, kind: string, name: string): Promise<void> {
  const taken = await selectSources(input)
    .where((eb) => eb.and({ kind, name }))
    .executeTakeFirst();
  if (taken) throw new Refusal(`A Source called "${name}" exists. Change that one, or choose another name.`);
}

async function refuseIfFromEnvironment(
  { db, teamId, config }: Input,
  channel: Channel,
  { name }: SourceRow,
): Promise<void> {
  if (name === environmentSourceName(channel) && channel.fromEnv?.(config.env) && (await firstTeam(db)) === teamId) {
    throw new Refusal("The server's environment sets this Source at every start. Change or unset it there first.");
  }
}

const withoutBlanks = (settings: Json): Json =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null && value !== ""));

export const sourceHandlers = {
  async listChannels({ core, url }) {
    const items = core.sources.channels.map((channel) => {
      const { kind, title } = channel;
      const hookUrl = `${url}/hooks/${kind}`;
      return {
        kind,
        title,
        form: jsonSchema(channel.settings, "input"),
        guide: channel.guide({ serverUrl: url, hookUrl }),
        hookUrl,
      };
    });
    return { items, next: null };
  },

  async listSources(input) {
    const rows = await selectSources(input).$call(paged("seq", input.query)).execute();
    const { items, next } = toPage(rows, input.query, (row) => toSource(input, row));
    return { items: await Promise.all(items), next };
  },

  async addSource(input) {
    const {
      core,
      teamId,
      body: { kind, name },
    } = input;
    const channel = core.sources.channels.find((each) => each.kind === kind);
    if (!channel)
      throw new Refusal(`kind: must be one of ${core.sources.channels.map((each) => each.kind).join(", ")}`, 400);
    const settings = withoutBlanks(input.body.settings);
    parse(channel.settings, settings, "settings");
    await refuseTakenName(input, kind, name);
    return toSource(input, await findSource(input, (await core.sources.save(teamId, kind, name, settings)).id));
  },

  async updateSource(input) {
    const { core, db, teamId, id, body } = input;
    const row = await findSource(input, id);
    const channel = core.sources.channel(row.kind);
    await refuseIfFromEnvironment(input, channel, row);
    const [before, shown] = [await storedSettings(input, row), isShown(channel)];
    const settings = withoutBlanks({ ...before, ...body.settings });
    parse(channel.settings, settings, "settings");
    const moved = Object.keys({ ...before, ...settings }).find(
      (key) => DESTINATION.test(key) && shown(key) && settings[key] !== before[key],
    );
    const kept = Object.keys(settings).filter((key) => !shown(key) && !(key in body.settings));
    if (moved && kept.length > 0) {
      throw new Refusal(
        `Secrets go only where they were given for. To change ${moved}, enter ${kept.join(" and ")} again.`,
        400,
      );
    }
    const name = body.name ?? row.name;
    if (name !== row.name) {
      await refuseTakenName(input, row.kind, name);
      await db.updateTable("sources").set({ name }).where("id", "=", id).execute();
    }
    await core.sources.save(teamId, row.kind, name, settings);
    return toSource(input, await findSource(input, id));
  },

  async removeSource(input) {
    const row = await findSource(input, input.id);
    await refuseIfFromEnvironment(input, input.core.sources.channel(row.kind), row);
    await input.core.sources.remove(input.teamId, row.id);
  },

  async checkSource(input) {
    const row = await findSource(input, input.id);
    try {
      return { ok: true, message: await (await input.core.sources.open(row)).connection.check() };
    } catch (error) {
      return { ok: false, message: (error as Error).message };
    }
  },
} satisfies Partial<Handlers>;

import { statement, toJson } from "@farhand/store";
import { announce, type Command, type Thread, type Trigger } from "../command.ts";
import type { Inbound, Ingested } from "../inbound.ts";
import { gate } from "./gate.ts";
import { noteIdentityCode } from "./identity-codes.ts";
import { type Arrival, route } from "./route.ts";
import { findSenders, type Known, resolveSenders } from "./senders.ts";
import { type FoundThread, findThreads, saveThreads } from "./threads.ts";

const insert = statement<Trigger>(`
  insert into triggers (team_id, source_id, key, thread_id, audience, kind, sender, member_id, text, quoted, data, attachments,
    strength, verdict, reason)
  select $1, $2, key, thread, audience, kind, sender, member, text, quoted, data, attachments, strength, verdict, reason
  from json_to_recordset($3::json) as (key text, thread text, audience text, kind text, sender jsonb, member text,
    text text, quoted text, data jsonb, attachments int, strength text, verdict text, reason text)
  on conflict (source_id, key) do nothing returning *`);

const stored = statement<{ id: string; key: string; threadId: string }>(`
  select t.* from unnest((select $2::text[])) as wanted,
    lateral (select id, key, thread_id from triggers where source_id = $1 and key = wanted limit 1) t`);

/** Most events need nothing but storing, so that is done for all at once; those that need more are then routed. */
export async function ingest(c: Command, sourceId: string, arrived: Inbound[]): Promise<Ingested[]> {
  const keys = arrived.map(({ key }) => key);
  const [repeats, ...found] = await Promise.all([
    stored(c.db, sourceId, keys),
    findSenders(c, arrived),
    findThreads(
      c,
      sourceId,
      arrived.map(({ thread }) => thread),
    ),
  ]);
  const results = new Map<string, Ingested>();
  for (const { id, key, threadId } of repeats) results.set(key, { trigger: id, thread: threadId, fresh: false });
  const events = arrived.filter(({ key }, index) => !results.has(key) && keys.indexOf(key) === index);
  for (const [index, event] of events.entries()) events[index] = await noteIdentityCode(c, event);
  if (events.length > 0)
    for (const [key, result] of await store(c, sourceId, events, ...found)) results.set(key, result);
  return keys.flatMap((key, index) => {
    const result = results.get(key);
    return result ? [{ ...result, fresh: result.fresh && keys.indexOf(key) === index }] : [];
  });
}

async function store(
  c: Command,
  sourceId: string,
  events: Inbound[],
  senders: Map<string, Known>,
  found: FoundThread[],
): Promise<Map<string, Ingested>> {
  const members = await resolveSenders(c, events, senders);
  const sightings = events.map(({ thread }, index) => ({ thread, memberId: members[index]?.id }));
  const threads = await saveThreads(c, sourceId, sightings, found);
  const followed = new Set(found.filter(({ followed }) => followed).map(({ key }) => key));

  const items = events.map((event, index) => {
    const thread = threads.get(event.thread.key) as Thread;
    const member = members[index];
    const { strength, reason } = gate(c.policy, thread, event, member !== undefined);
    const forTickets = event.kind !== "note" && followed.has(thread.key);
    const routed = !event.ignore && (strength !== "not_admitted" || forTickets || event.pullState !== undefined);
    const { key, kind, sender, text, quoted, data = {} } = event;
    const decision = { strength, reason, verdict: strength === "not_admitted" ? "ignore" : null };
    const row = {
      key,
      thread: thread.id,
      audience: thread.audience,
      kind,
      sender,
      member: member?.id,
      text,
      quoted,
      data,
      attachments: event.attachments?.length ?? 0,
      ...decision,
    };
    return { event, thread, member, routed, row };
  });
  const inserted = await insert(c.db, c.teamId, sourceId, toJson(items.map(({ row }) => row)));
  const triggers = new Map(inserted.map((trigger) => [trigger.key, trigger]));

  const results = new Map<string, Ingested>();
  const arrivals: Arrival[] = [];
  for (const { event, thread, member, routed } of items) {
    const trigger = triggers.get(event.key);
    if (!trigger) throw new Error(`The key of an event is not storable text: ${JSON.stringify(event.key)}`);
    for (const { content, ...file } of event.attachments ?? []) {
      const attachment = { teamId: c.teamId, triggerId: trigger.id, ...file, content: Buffer.from(content) };
      await c.db.insertInto("attachments").values(attachment).execute();
    }
    if (routed) arrivals.push({ trigger, event, member, thread });
    results.set(event.key, { trigger: trigger.id, thread: thread.id, fresh: true });
  }
  await route(c, arrivals);
  for (const { id, audience } of threads.values()) announce(c, "thread", id, audience);
  return results;
}

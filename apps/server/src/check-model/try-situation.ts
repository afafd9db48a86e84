import type { Core } from "@farhand/agents";
import {
  apiSource,
  type Command,
  getTrigger,
  holdTeam,
  type Ingested,
  ingest,
  postMessage,
  recordDelivery,
  report,
  type Trigger,
} from "@farhand/engine";
import { sql } from "kysely";
import { RULES, SCENE, type Situation } from "./situations.ts";
import { type Result, Trial } from "./trial.ts";

const LIMIT_SECONDS = 300;

/** The scene's Tickets: their names, by id. */
type Names = Map<string, string>;

export async function trySituation(core: Core, { kind, desk, text, right }: Situation): Promise<Result> {
  const trial = await Trial.begin(core, { gate: { default: "candidate", people: ["*"] }, mode: "auto", rules: RULES });
  const names = await trial.command((c) => setScene(c, trial));
  const sent = await trial.command((c) =>
    desk === "router" ? postMessage(c, { member: trial.member, text }) : overhear(c, text),
  );

  const reader = { db: core.store.db, teamId: trial.member.teamId };
  // The whole turn counts: a right call may be followed by a wrong one.
  const atWork = reader.db
    .selectFrom("sessions")
    .select("id")
    .where("teamId", "=", reader.teamId)
    .where("kind", "=", desk)
    .where(sql<boolean>`(replica is not null or due_at is not null)`);
  const seconds = await trial.wait(
    LIMIT_SECONDS,
    async () => (await getTrigger(reader, sent.trigger)).owner !== desk && !(await atWork.executeTakeFirst()),
  );
  const did = await trial.command(async (c) => outcomeOf(c, await getTrigger(c, sent.trigger), names));
  const miss = right.some((each) => each === did) ? undefined : `wanted ${right.join(" or ")}; got ${did}`;
  return { kind, text, miss, seconds: seconds ?? LIMIT_SECONDS, ...(await trial.spent()) };
}

/** The Team is held, so that no Worker runs and only the decision is paid for. */
async function setScene(c: Command, trial: Trial): Promise<Names> {
  await holdTeam(c);
  const names: Names = new Map();
  for (const [name, work] of Object.entries(SCENE)) {
    const { id } = await trial.open(c, work);
    if ("report" in work) await report(c, id, { ...work.report, byCode: true });
    names.set(id, name);
  }
  for (const reply of await c.db.selectFrom("replies").selectAll().where("teamId", "=", c.teamId).execute())
    await recordDelivery(c, reply, { state: "sent", externalId: undefined });
  return names;
}

async function overhear(c: Command, text: string): Promise<Ingested> {
  const [sent] = await ingest(c, (await apiSource(c.db, c.teamId)).id, [
    {
      key: "overheard",
      thread: { key: "overheard", label: "acme/shop#12", title: "", audience: "team" },
      kind: "message",
      sender: { realm: "example.org", id: "outsider", name: "outsider", bot: false },
      standing: "outsider",
      text,
      addressed: false,
    },
  ]);
  return sent as Ingested;
}

/** Everything that the message led to, read from the rows, in the words of an `Outcome`. */
async function outcomeOf({ db, teamId }: Command, trigger: Trigger, names: Names): Promise<string> {
  if (!trigger.verdict || trigger.verdict === "unavailable") return `no decision. ${trigger.reason ?? ""}`.trim();
  if (trigger.rule) return `match ${trigger.rule}`;
  if (!trigger.memberId) return trigger.ticketId ? `join ${names.get(trigger.ticketId)}` : "ignore";

  const tickets = await db.selectFrom("tickets").selectAll().where("teamId", "=", teamId).orderBy("seq").execute();
  const joined = await db.selectFrom("subscriptions").selectAll().where("threadId", "=", trigger.threadId).execute();
  const facts = await db.selectFrom("facts").select("id").where("teamId", "=", teamId).execute();
  const schedules = await db.selectFrom("schedules").select("id").where("teamId", "=", teamId).execute();
  const acts = [
    ...tickets.flatMap(({ id, level, outcome }) => {
      if (!names.has(id)) return level === "read" ? "open read-only" : "open";
      if (outcome === "stopped") return `stop ${names.get(id)}`;
      return joined.some(({ ticketId }) => ticketId === id) ? `send to ${names.get(id)}` : [];
    }),
    ...facts.map(() => "remember"),
    ...schedules.map(() => "schedule"),
  ];
  return acts.join(", ") || (trigger.verdict === "ignore" ? "ignore" : "reply");
}

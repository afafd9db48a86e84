import { addMember, apiSource, ingest, wakeDesk } from "@farhand/engine";
import { probeModel } from "@farhand/loop";
import { startFarhand } from "@farhand/testkit";
import { sql } from "kysely";
import { Clock } from "./clock.ts";
import { paced, realModel, scripts } from "./model.ts";
import { machine, PEOPLE, play, RULE } from "./workload.ts";

/** As the daemon does, in the workload's time. */
const JOB_AFTER_SECONDS = 5;

/** It reads every message and acts on a rule, as the baselines do. */
export const WATCHING = { gate: { default: "candidate", bots: ["ci"] }, mode: "auto", rules: [RULE] };

/** Each of these waits for one model request or one command, or else is computing. */
const UNDER_WAY = sql`select
  (select count(*) from sessions where not held and (replica is not null or due_at is not null)) +
  (select count(*) from calls where state in ('queued', 'sent', 'job')) +
  (select count(*) from replies r, teams where r.team_id = teams.id and held_at is null and state in ('wording', 'pending')
    and (state = 'wording' or not exists (select from replies where thread_id = r.thread_id and state = 'wording'))) as count`;

/** On the real model if one is named, else on `script` at a model's pace. */
export async function launch(bench, script, options = {}) {
  // Farhand would wait out a bad key for ever.
  const { error } = realModel ? await probeModel(realModel) : {};
  if (error) throw new Error(error);
  const real = realModel && {
    modelSettings: { baseUrl: undefined, model: undefined, window: undefined, ...realModel },
  };
  const clock = new Clock();
  const farhand = await startFarhand({ script: paced(clock, script), ...options, ...real });
  bench.defer(() => farhand.close());
  const { db } = farhand.store;
  return {
    ...farhand,
    db,
    usage: () => db.selectFrom("usage").selectAll().orderBy("seq").execute(),
    clock,
    /** Does `work`, and all that it leads to. */
    async live(work) {
      await clock.run(work, async () => (await UNDER_WAY.execute(db)).rows[0].count);
      if (farhand.model.rejections.length > 0) throw new Error(farhand.model.rejections[0]);
    },
  };
}

/** Each batch that the Router was given, with its Triggers' arrivals and its own start and end. */
export async function routerTurns(db) {
  const { rows } = await sql`
    with entries as (
      select entry, log.created_at, position, count(entry -> 'refs') over (order by position) as turn
      from log join sessions on sessions.id = session_id where kind = 'router'),
    turns as (select min(created_at) as began, max(created_at) as ended, (array_agg(entry -> 'refs' order by position))[1] as refs
      from entries where turn > 0 group by turn)
    select began, ended, array(select json_array_elements_text(refs)) as ids,
      array(select extract(epoch from created_at)::float8 * 1000 from triggers where id in (select json_array_elements_text(refs))) as arrivals
    from turns order by began`.execute(db);
  return rows;
}

/** Commands turn into jobs and are stopped as on a real daemon. */
async function connect(farhand, run) {
  const { clock } = farhand;
  const stops = new Map();
  const endpoint = await farhand.addEndpoint({
    state: { access: "team" },
    async answer(call) {
      const { action, workspace } = call;
      if (action.tool === "end") stops.get(workspace.ticket)?.abort();
      if (action.tool !== "shell") return undefined;
      const { signal } = stops.set(workspace.ticket, new AbortController()).get(workspace.ticket);
      const text = await run(action.command, async (seconds) => {
        // Until it is a job, the Session waits as well as the Call.
        await clock.sleep(JOB_AFTER_SECONDS, { signal, holding: 2 });
        await endpoint.finish(call, { status: "running", text: "" });
        await clock.sleep(seconds - JOB_AFTER_SECONDS, { signal });
      }).catch(() => "Stopped.");
      return { status: "done", text };
    },
  });
}

export async function runFarhand(bench, day, policy) {
  const farhand = await launch(bench, scripts(day).farhand, { policy });
  const { db, teamId, clock } = farhand;
  const source = await apiSource(db, teamId);
  const members = {};
  for (const name of PEOPLE) members[name] = (await addMember(db, { teamId, name, role: "member" })).id;
  const { run, finished } = machine(day, clock);
  await connect(farhand, run);

  const send = (event) => {
    const { from, text, addressed } = event;
    const place = from === "ci" ? "#ci" : "#team";
    const inbound = {
      key: String(day.events.indexOf(event)),
      thread: { key: event.thread, label: place, place, title: "", audience: "team", chat: true },
      kind: "message",
      sender: { realm: "chat", id: from, name: from, bot: from === "ci" },
      standing: members[from] ? { member: members[from] } : "outsider",
      text,
      addressed,
    };
    return farhand.command(async (c) => {
      await ingest(c, source.id, [inbound]);
      // The Assessor waits 3 s for more chatter, on a clock that cannot jump. Here it goes without that saving.
      if (!addressed && policy) await wakeDesk(c, "assessor", "team");
    });
  };
  await farhand.live(play(day.events, clock, send));

  const replies = db.selectFrom("replies").innerJoin("threads", "threads.id", "threadId").where("state", "=", "sent");
  const sent = await replies.select(["key", "sentAt"]).where("kind", "<>", "status").orderBy("sentAt").execute();
  return {
    finished,
    usage: await farhand.usage(),
    said: sent.map(({ key, sentAt }) => ({ thread: key, at: clock.at(sentAt) })),
    decisions: new Set((await routerTurns(db)).flatMap(({ ids }) => ids)).size,
  };
}

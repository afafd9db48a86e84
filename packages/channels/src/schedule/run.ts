import {
  type Command,
  excerpt,
  getMember,
  getThread,
  getTicket,
  getTrigger,
  type Inbound,
  type Ingested,
  ingest,
  type Member,
  openTicket,
  post,
  resolveRepositories,
  type Thread,
  updateTicket,
} from "@farhand/engine";
import type { Stage } from "@farhand/protocol";
import { checkAuthority, type Schedule, updateSchedule } from "./schedules.ts";
import { summarise } from "./summary.ts";
import { nextRun, showTime } from "./timing.ts";

const LATE_MS = 600_000;
const DAY_MS = 86_400_000;
/** A run in one of these ends by itself, so nobody need hear that it held up the next. */
const PASSING: Stage[] = ["working", "queued", "waiting_for_endpoint"];

/** One run, however many were missed. Throws a `Refusal` if its creator could not ask for it today. */
export async function runSchedule(c: Command, stored: Schedule, now: Date): Promise<void> {
  const creator = await getMember(c, stored.creatorId);
  const { schedule, thread } = await asShared(c, stored, await getThread(c, stored.threadId));
  await checkAuthority(c, creator, thread, schedule);
  const nextAt = schedule.cron ? nextRun(schedule.cron, schedule.timeZone, now) : null;
  const advance = { nextAt, state: nextAt ? "active" : "ended", problem: null } as const;
  const say = (text: string, once?: string): Promise<void> =>
    post(c, { threadId: thread.id, kind: "notice", text, once });

  if (schedule.kind !== "work") {
    const since = schedule.lastAt ?? new Date(now.getTime() - DAY_MS);
    const text = schedule.kind === "summary" ? await summarise(c, thread, since) : reminder(schedule, creator, now);
    if (text) await say(text);
    return void (await updateSchedule(c, schedule, { ...advance, lastAt: now }));
  }

  const team = c.db.selectFrom("teams").select("modelProblem").where("id", "=", c.teamId);
  const { modelProblem } = await team.executeTakeFirstOrThrow();
  const last = schedule.ticketId ? await getTicket(c, schedule.ticketId) : undefined;
  // The open Ticket stands for every run that comes due meanwhile.
  if (last && !last.outcome) {
    const text = `${schedule.id} skips its runs while ${last.id} is open. Finish or stop ${last.id} to let it go on.`;
    if (!modelProblem && !PASSING.includes(last.stage)) await say(text, `skip:${last.id}`);
    return void (await updateSchedule(c, schedule, advance));
  }
  if (modelProblem) {
    const problem = "The model is not answering. An admin can mend that in the console.";
    await say(`${schedule.id} is on hold, and will go on by itself. ${problem}`);
    return void (await updateSchedule(c, schedule, { state: "waiting", problem }));
  }
  const ticketId = await openRun(c, schedule, creator, thread, now);
  await updateSchedule(c, schedule, { ...advance, lastAt: now, ticketId });
}

/**
 * After a rename, a schedule and its Thread may each have either name of their repository, and authority compares the
 * two. Both take the one that the machines share today.
 */
async function asShared(
  c: Command,
  schedule: Schedule,
  thread: Thread,
): Promise<{ schedule: Schedule; thread: Thread }> {
  const named = schedule.work.repositories;
  if (!named?.length || !thread.repository) return { schedule, thread };
  const [repository = thread.repository] = await resolveRepositories(c, [thread.repository], {
    ...thread,
    repository: null,
  });
  const repositories = await resolveRepositories(c, named, { ...thread, repository });
  return { schedule: { ...schedule, work: { ...schedule.work, repositories } }, thread: { ...thread, repository } };
}

function reminder({ text, nextAt, timeZone }: Schedule, creator: Member, now: Date): string {
  const late = nextAt && now.getTime() - nextAt.getTime() > LATE_MS;
  // No words of code's own, since the text may be in any language.
  return `⏰ ${creator.name}${late ? ` (${showTime(nextAt, timeZone)})` : ""}: ${text}`;
}

/** The run is a Trigger of its creator's, in their own words, and code opens its Ticket with no Router request. */
async function openRun(c: Command, schedule: Schedule, creator: Member, thread: Thread, now: Date): Promise<string> {
  const { id, text, work, timeZone } = schedule;
  const asked = schedule.triggerId ? await getTrigger(c, schedule.triggerId) : undefined;
  const { key, label, title, audience, repository } = thread;
  const event: Inbound = {
    key: `schedule:${id}:${now.toISOString()}`,
    thread: { key, label, title, audience, repository: repository ?? undefined },
    kind: "message",
    sender: { realm: "farhand", id: creator.id, name: `${creator.name} (schedule ${id})`, bot: false },
    standing: { member: creator.id },
    text: asked?.text ?? text,
    addressed: false,
    ignore: `A run of ${id}.`,
    data: { schedule: id, checkout: (asked?.data as Inbound["data"])?.checkout },
  };
  const [{ trigger }] = (await ingest(c, thread.sourceId, [event])) as [Ingested];
  const routine = schedule.cron ? " If there is nothing to do, report `dropped`, and nobody is disturbed." : "";
  const ticket = await openTicket(c, {
    // It stands where the request stood: what outsiders have written in the Thread since was never pointed to.
    trigger: { ...(await getTrigger(c, trigger)), seq: asked?.seq ?? 0 },
    title: excerpt(text, 80),
    brief: `${text}\n\nThis is the run of schedule ${id} for ${showTime(now, timeZone)}. Do the work once, now.${routine}`,
    level: work.scope,
    repositories: work.repositories,
  });
  if (routine) await updateTicket(c, ticket.id, { needs: { ...ticket.needs, routineAt: ticket.authorisedSeq } });
  return ticket.id;
}

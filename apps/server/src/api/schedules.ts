import { randomUUID } from "node:crypto";
import { Undeliverable } from "@farhand/channels";
import { cancelSchedule, createSchedule, liveSchedules, resumeSchedule } from "@farhand/channels/schedule/index";
import {
  apiSource,
  type Command,
  excerpt,
  getThread,
  type InboundThread,
  saveThreads,
  type Thread,
} from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import type { Schedule } from "@farhand/protocol/api/index";
import type { Context } from "../context.ts";
import type { Handlers, Reader } from "../http/handlers.ts";
import { iso } from "../time.ts";
import { paged, toPage } from "../views/page.ts";

function selectSchedules(reader: Reader) {
  return liveSchedules(reader.db, reader.teamId, reader.audiences)
    .innerJoin("members", "members.id", "schedules.creatorId")
    .leftJoin("tickets", "tickets.id", "schedules.ticketId")
    .select(["members.name", "tickets.stage"]);
}

type ScheduleRow = Awaited<ReturnType<ReturnType<typeof selectSchedules>["execute"]>>[number];

function toSchedule({ id, kind, text, cron, timeZone, state, problem, stage, ...row }: ScheduleRow): Schedule {
  const held = stage && stage !== "ended" && stage !== "working";
  const wait = held ? `Its runs are skipped until ${row.ticketId} ends (${stage.replaceAll("_", " ")}).` : null;
  return {
    ...{ id, kind, text, cron, timeZone },
    state: state === "paused" ? state : state === "waiting" || held ? "waiting" : "active",
    problem: problem ?? wait,
    creator: { id: row.creatorId, name: row.name },
    thread: row.threadId,
    ticket: row.ticketId,
    nextAt: iso(row.nextAt),
    lastAt: iso(row.lastAt),
    createdAt: iso(row.createdAt),
  };
}

async function showSchedule(reader: Reader, id: string): Promise<Schedule> {
  return toSchedule(await selectSchedules(reader).where("schedules.id", "=", id).executeTakeFirstOrThrow());
}

/** Asks the chat's own service, so it must come before the transaction. */
async function chatThread({ core, teamId }: Context & Reader, sourceId: string, place: string): Promise<InboundThread> {
  const source = (await core.sources.ofTeam(teamId)).find(({ id }) => id === sourceId);
  if (!source) throw new Refusal(`There is no ${sourceId}.`, 404);
  if (!source.connection.threadAt) throw new Refusal(`${sourceId} is not a chat. Give a \`thread\` instead.`, 400);
  return source.connection.threadAt(place).catch((error) => {
    throw new Refusal(error.message, error instanceof Undeliverable ? 400 : 502);
  });
}

async function saveThread(c: Command, sourceId: string, thread: InboundThread): Promise<Thread> {
  return (await saveThreads(c, sourceId, [{ thread }])).get(thread.key) as Thread;
}

export const scheduleHandlers = {
  async listSchedules(input) {
    const rows = await selectSchedules(input).$call(paged("schedules.seq", input.query)).execute();
    return toPage(rows, input.query, toSchedule);
  },

  async createSchedule(input) {
    const { core, db, teamId, member, audiences } = input;
    const { thread: threadId, source, place, ...request } = input.body;
    if (Boolean(source) !== Boolean(place) || (source && threadId)) {
      throw new Refusal("Give `thread`, or both `source` and `place`, or none of them.", 400);
    }
    const sourceId = source ?? (await apiSource(db, teamId)).id;
    const title = excerpt(request.text || "Summary", 80);
    const fresh: InboundThread = place
      ? await chatThread(input, sourceId, place)
      : { key: randomUUID(), label: "console", title, audience: "team" };
    const { id } = await core.engine.command(teamId, async (c) => {
      const thread = threadId ? await getThread(c, threadId) : await saveThread(c, sourceId, fresh);
      if (!audiences.includes(thread.audience)) {
        throw new Refusal(place ? `${place} is private. Ask Farhand there.` : `There is no ${threadId}.`, 404);
      }
      return createSchedule(c, member, thread, request);
    });
    return showSchedule(input, id);
  },

  async resumeSchedule(input) {
    const { core, teamId, member, id } = input;
    await core.engine.command(teamId, (c) => resumeSchedule(c, member, input.audiences, id));
    return showSchedule(input, id);
  },

  cancelSchedule: (input) =>
    input.core.engine.command(input.teamId, (c) => cancelSchedule(c, input.member, input.audiences, input.id)),
} satisfies Partial<Handlers>;

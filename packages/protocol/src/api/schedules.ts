import { z } from "zod";
import { ScopeLevel } from "../words.ts";
import { Id, Named, PageQuery, pageOf, type Route, Time } from "./route.ts";

export const ScheduleKind = z.enum(["reminder", "work", "summary"]);

export const Schedule = z.object({
  id: z.string(),
  kind: ScheduleKind,
  text: z.string(),
  /** Null if it runs once. */
  cron: z.string().nullable(),
  timeZone: z.string(),
  nextAt: Time.nullable(),
  lastAt: Time.nullable(),
  /** `waiting` ends by itself and `paused` does not. `problem` says why. */
  state: z.enum(["active", "waiting", "paused"]),
  problem: z.string().nullable(),
  creator: Named,
  /** Where it speaks. */
  thread: z.string(),
  /** Of its latest run. */
  ticket: z.string().nullable(),
  createdAt: Time,
});
export type Schedule = z.infer<typeof Schedule>;

const short = z.string().trim().min(1).max(200).optional();

export const scheduleRoutes = {
  listSchedules: {
    method: "GET",
    path: "/schedules",
    role: "viewer",
    summary: "List reminders, recurring work and summaries",
    query: PageQuery,
    response: pageOf(Schedule),
  },
  createSchedule: {
    method: "POST",
    path: "/schedules",
    role: "member",
    status: 201,
    summary: "Add a schedule, with `at` or `cron`. It speaks in `thread`, in a Source's `place`, or in a new Thread",
    body: z.object({
      kind: ScheduleKind,
      text: z.string().trim().max(4000).optional(),
      at: short,
      cron: short,
      timeZone: short,
      scope: ScopeLevel.optional(),
      repositories: z.array(z.string().max(300)).max(20).optional(),
      thread: Id.optional(),
      /** A chat Source, with a channel's name. */
      source: Id.optional(),
      place: short,
    }),
    response: Schedule,
  },
  resumeSchedule: {
    method: "POST",
    path: "/schedules/:id/resume",
    role: "member",
    summary: "Resume a paused schedule",
    response: Schedule,
  },
  cancelSchedule: {
    method: "DELETE",
    path: "/schedules/:id",
    role: "member",
    summary: "Cancel a schedule",
  },
} as const satisfies Record<string, Route>;

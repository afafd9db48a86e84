import { z } from "zod";
import type { Channel } from "../channel.ts";
import { webUrl } from "../fields.ts";
import { lazily } from "../lazy.ts";
import { isTimeZone } from "../schedule/timing.ts";

const CalendarSettings = z.object({
  url: z
    .string()
    .trim()
    .overwrite((url) => url.replace(/^webcals?:/i, "https:"))
    .pipe(webUrl)
    .meta({ title: "Feed address", description: "The calendar's secret address in iCal format.", secret: true }),
  timeZone: z
    .string()
    .trim()
    .refine(isTimeZone, "Use a name such as Europe/Paris.")
    .default("UTC")
    .meta({ title: "Time zone", description: "Times are shown in it." }),
  leadMinutes: z.coerce
    .number()
    .int()
    .min(0)
    .max(10_080)
    .default(0)
    .meta({ title: "Minutes of notice", description: "Each meeting is a Trigger again this long before. 0: never." }),
  notify: z
    .string()
    .trim()
    .toLowerCase()
    .max(254)
    .optional()
    .meta({ title: "Mail results to", description: "A Member's address. If empty, results show only in the console." }),
});
export type CalendarSettings = z.infer<typeof CalendarSettings>;

export const calendar: Channel<CalendarSettings> = {
  kind: "calendar",
  title: "Calendar",
  settings: CalendarSettings,
  guide:
    () => `1. Copy the calendar's address: "Secret address in iCal format" in Google Calendar, or the ICS link under "Publish a calendar" in Outlook. The whole Team will see its events.
2. Invitations are now checked against it for clashes.
3. For rules to act on its events, set this Source's Gate to \`candidate\` and add \`calendar\` to the allowed bots.`,
  connect: (source) =>
    lazily(["listen", "send", "check"], async () => (await import("./connection.ts")).connect(source)),
};

import { type Command, excerpt, type Thread } from "@farhand/engine";
import { type Stage, visibleTo } from "@farhand/protocol";

const PER_SECTION = 5;

const WAITING: Partial<Record<Stage, string>> = { waiting_for_answer: "an answer", awaiting_review: "a review" };
const STUCK: Partial<Record<Stage, string>> = {
  blocked: "blocked",
  failed: "failed",
  waiting_for_endpoint: "no machine online",
  input_undelivered: "cannot be loaded",
};

/** Made by code from what the Thread's readers may see, so it needs no model or machine. Empty if there is no news. */
export async function summarise(c: Command, { audience }: Thread, since: Date): Promise<string> {
  const stages = Object.keys({ ...WAITING, ...STUCK }) as Stage[];
  const tickets = await c.db
    .selectFrom("tickets")
    .leftJoin("members", "members.id", "tickets.askerId")
    .select(["tickets.id", "title", "stage", "outcome", "askerId", "members.name"])
    .where("tickets.teamId", "=", c.teamId)
    .where("audience", "in", visibleTo(audience))
    .where(({ or, and, eb }) =>
      or([
        and([eb("stage", "in", stages), or([eb("silent", "=", false), eb("resultAt", "is not", null)])]),
        and([eb("outcome", "=", "done"), eb("endedAt", ">", since)]),
      ]),
    )
    .orderBy("tickets.seq")
    .execute();

  const section = (heading: string, note: (ticket: (typeof tickets)[number]) => string | undefined): string => {
    const lines = tickets.flatMap((ticket) => {
      const detail = note(ticket);
      return detail === undefined ? [] : `- ${ticket.id} ${excerpt(ticket.title, 60)}${detail && ` (${detail})`}`;
    });
    const more = lines.length > PER_SECTION ? [`- and ${lines.length - PER_SECTION} more`] : [];
    return lines.length > 0 ? [`**${heading}**`, ...lines.slice(0, PER_SECTION), ...more].join("\n") : "";
  };
  // What needs a person comes first, since chat cuts a long message short.
  return [
    section("Waiting on you", ({ stage, askerId, name }) =>
      WAITING[stage] && name && askerId !== audience ? `${WAITING[stage]} from ${name}` : WAITING[stage],
    ),
    section("Stuck", ({ stage }) => STUCK[stage]),
    section("Finished", ({ outcome }) => (outcome ? "" : undefined)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

import { isDeepStrictEqual } from "node:util";
import { type Command, savePolicy } from "@farhand/engine";
import { Rule, repositoryName } from "@farhand/protocol";
import { sql } from "kysely";
import { updateSchedule } from "./schedule/schedules.ts";

/** People write the Policy and schedules with names, and a repository or a chat can change its name. */
export async function followRename(c: Command, former: string, name: string): Promise<void> {
  const means = (written: string): boolean =>
    [former, asWritten(former)].includes(repositoryName(written) ?? written.toLowerCase().replace(/(\.git)?\/*$/, ""));
  const renamed = (repositories: string[]): string[] => repositories.map((each) => (means(each) ? name : each));

  const { gate } = c.policy;
  // The old name keeps its Gate setting, because events that still bear it may come late.
  const level = Object.hasOwn(gate.places, former) ? gate.places[former] : undefined;
  const places = level ? { [name]: level, ...gate.places } : gate.places;
  const rules = c.policy.rules.map((rule) => {
    // The Assessor compares `when` with a Thread's label, which has the new name. It may have no room to grow.
    const when = Rule.shape.when.catch(rule.when).parse(rule.when.replace(mentionOf(former), () => asWritten(name)));
    return { ...rule, when, repositories: renamed(rule.repositories) };
  });
  const document = { ...c.policy, gate: { ...gate, places }, rules };
  if (!isDeepStrictEqual(document, c.policy))
    await savePolicy(c, { document, authorId: null, note: `${former} is now ${name}.` });

  const schedules = c.db.selectFrom("schedules").selectAll().where("teamId", "=", c.teamId);
  const naming = schedules.where("state", "!=", "ended").where(sql<boolean>`work -> 'repositories' ? ${former}`);
  for (const schedule of await naming.execute()) {
    const { work } = schedule;
    await updateSchedule(c, schedule, { work: { ...work, repositories: renamed(work.repositories ?? []) } });
  }
}

/** `acme/shop` for a repository, and `#support` as it is. */
const asWritten = (name: string): string => (name.startsWith("#") ? name : name.slice(name.indexOf("/") + 1));

/** The whole name, and not the start or end of a longer one. */
function mentionOf(name: string): RegExp {
  const literal = asWritten(name).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\w.-])${literal}(?![\\p{L}\\p{N}_-]|\\.\\w)`, "giu");
}

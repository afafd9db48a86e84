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
  const rules = c.policy.rules.map((rule) => ({
    ...rule,
    when: reworded(rule.when, asWritten(former), asWritten(name)),
    repositories: renamed(rule.repositories),
  }));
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

/** The Assessor compares a rule's `when` with a Thread's label, which has the new name. */
function reworded(when: string, former: string, name: string): string {
  // Anyone in a Feishu group can name it with a sentence, which must not become part of a rule.
  if (!/^#?[\w./-]+$/.test(name)) return when;
  const literal = former.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const wholeName = new RegExp(`(?<![\\w.-])${literal}(?![\\p{L}\\p{N}_-]|\\.\\w)`, "giu");
  // It may have no room to grow.
  return Rule.shape.when.catch(when).parse(when.replace(wholeName, name));
}

import { statement } from "@farhand/store";
import type { Command, Member } from "../command.ts";
import type { Inbound } from "../inbound.ts";
import { addMember } from "../teams.ts";

export type Known = Pick<Member, "id" | "role" | "vouched" | "removedAt">;

const byIdentity = statement<Known & { realm: string; externalId: string }>(`
  select i.realm, i.external_id, m.id, m.role, m.vouched, m.removed_at
  from unnest($2::text[], $3::text[]) as sender (realm, id)
  join identities i on i.team_id = $1 and i.realm = sender.realm and i.external_id = sender.id
  join members m on m.id = i.member_id`);

/** The Members whose identities the senders have, by `identityKey`. */
export async function findSenders(c: Command, events: Inbound[]): Promise<Map<string, Known>> {
  const people = events.filter(
    ({ standing, sender }) => !sender.bot && (standing === "proved" || standing === "vouched"),
  );
  const [realms, ids] = [people.map(({ sender }) => sender.realm), people.map(({ sender }) => sender.id)];
  const rows = people.length > 0 ? await byIdentity(c.db, c.teamId, realms, ids) : [];
  return new Map(rows.map((row) => [identityKey(row.realm, row.externalId), row]));
}

const identityKey = (realm: string, id: string): string => `${realm} ${id}`;

/** For each event, the Member with whose authority it speaks, if any. */
export async function resolveSenders(
  c: Command,
  events: Inbound[],
  known: Map<string, Known>,
): Promise<(Known | undefined)[]> {
  async function resolve({ sender, standing }: Inbound): Promise<Known | undefined> {
    if (typeof standing === "object") {
      const members = c.db.selectFrom("members").selectAll().where("teamId", "=", c.teamId);
      return members.where("id", "=", standing.member).executeTakeFirst();
    }
    if (sender.bot || standing === "unproved" || standing === "outsider") return undefined;
    const key = identityKey(sender.realm, sender.id);
    if (standing === "vouched" && !known.has(key)) known.set(key, await enlist(c, sender));
    const member = known.get(key);
    return member?.vouched && standing !== "vouched" ? undefined : member;
  }

  const members: (Known | undefined)[] = [];
  for (const event of events) {
    const member = await resolve(event);
    members.push(member && mayAct(member) ? member : undefined);
  }
  return members;
}

export const mayAct = ({ role, removedAt }: Known): boolean => role !== "viewer" && !removedAt;

async function enlist(c: Command, { realm, id, name }: Inbound["sender"]): Promise<Member> {
  const member = await addMember(c.db, { teamId: c.teamId, name, role: "member", vouched: true });
  await c.db
    .insertInto("identities")
    .values({ teamId: c.teamId, realm, externalId: id, memberId: member.id, handle: name })
    .execute();
  return member;
}

import { Policy, type Role } from "@farhand/protocol";
import type { Db, Row, Tx } from "@farhand/store";
import type { Command, Member } from "./command.ts";

/** The Source of the HTTP API and the console. Every Team has it. */
export const API_SOURCE = { kind: "api", name: "Console and API" } as const;

export async function createTeam(
  tx: Tx,
  name: string,
  ownerName: string,
): Promise<{ team: Row<"teams">; owner: Member }> {
  const team = await tx.db.insertInto("teams").values({ name }).returningAll().executeTakeFirstOrThrow();
  const teamId = team.id;
  await tx.db
    .insertInto("policies")
    .values({ teamId, version: 1, document: Policy.parse({}), note: "The defaults." })
    .execute();
  await tx.db
    .insertInto("sources")
    .values({ teamId, ...API_SOURCE })
    .execute();
  return { team, owner: await addMember(tx.db, { teamId, name: ownerName, role: "owner" }) };
}

export function addMember(
  db: Db,
  member: { teamId: string; name: string; role: Role; vouched?: boolean },
): Promise<Member> {
  return db.insertInto("members").values(member).returningAll().executeTakeFirstOrThrow();
}

/** When two Members prove to be one person. Mandates stay as they were. */
export async function transferWork(
  { db, teamId }: Pick<Command, "db" | "teamId">,
  from: string,
  memberId: string,
): Promise<void> {
  await db
    .updateTable("tickets")
    .set({ askerId: memberId })
    .where("teamId", "=", teamId)
    .where("askerId", "=", from)
    .execute();
  await db.updateTable("facts").set({ memberId }).where("teamId", "=", teamId).where("memberId", "=", from).execute();
  await db
    .updateTable("triggers")
    .set({ memberId })
    .where("owner", "is not", null)
    .where("teamId", "=", teamId)
    .where("memberId", "=", from)
    .execute();
}

export function apiSource(db: Db, teamId: string): Promise<{ id: string; teamId: string }> {
  return db
    .selectFrom("sources")
    .select(["id", "teamId"])
    .where("teamId", "=", teamId)
    .where("kind", "=", API_SOURCE.kind)
    .where("removedAt", "is", null)
    .executeTakeFirstOrThrow();
}

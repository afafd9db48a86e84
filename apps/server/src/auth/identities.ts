import { transferWork } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import type { Identity } from "@farhand/protocol/api/index";
import type { Tx } from "@farhand/store";
import { announce } from "../context.ts";
import { NOW } from "../time.ts";
import type { MemberRef } from "./credentials.ts";

export const emailIdentity = (address: string): Identity => ({ realm: "email", id: address, handle: address });

/** The present Member, invited or vouched, who has this identity. */
export function holderOf(
  { db }: Pick<Tx, "db">,
  teamId: string,
  { realm, id }: Identity,
): Promise<{ id: string; name: string; vouched: boolean } | undefined> {
  return db
    .selectFrom("identities")
    .innerJoin("members", "members.id", "memberId")
    .select(["members.id", "name", "vouched"])
    .where("identities.teamId", "=", teamId)
    .where("realm", "=", realm)
    .where("externalId", "=", id)
    .where("removedAt", "is", null)
    .executeTakeFirst();
}

/** Call it under the Team's lock, and only with proof that the identity is this Member's. */
export async function linkIdentity(tx: Tx, member: MemberRef, identity: Identity): Promise<void> {
  const { teamId, id: memberId } = member;
  const { realm, id: externalId, handle } = identity;
  const holder = await holderOf(tx, teamId, identity);
  if (holder?.id === memberId) return;
  if (holder && !holder.vouched) throw new Refusal(`${handle} is linked to ${holder.name}, who must unlink it first.`);
  if (holder) await absorb(tx, member, holder.id);
  await tx.db
    .insertInto("identities")
    .values({ teamId, realm, externalId, memberId, handle })
    .onConflict((conflict) => conflict.columns(["teamId", "realm", "externalId"]).doUpdateSet({ memberId, handle }))
    .execute();
  await tx.db
    .insertInto("audit")
    .values({ teamId, actorId: memberId, action: "linkIdentity", target: holder?.id, detail: { realm, handle } })
    .execute();
  announce(tx, teamId, "member", memberId);
}

/** A channel made `vouchedId` for the same person. */
async function absorb({ db }: Tx, { id: memberId, teamId }: MemberRef, vouchedId: string): Promise<void> {
  await db.updateTable("identities").set({ memberId }).where("memberId", "=", vouchedId).execute();
  await transferWork({ db, teamId }, vouchedId, memberId);
  await db.deleteFrom("invitations").where("teamId", "=", teamId).where("memberId", "=", vouchedId).execute();
  await db.updateTable("members").set({ removedAt: NOW }).where("id", "=", vouchedId).execute();
}

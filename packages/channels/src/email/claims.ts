import { announce, type Command, getThread, getTrigger, type Ingested, ingest, type Member } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import type { Db, Row, Tables } from "@farhand/store";
import type { SelectQueryBuilder } from "kysely";

type Claim = Row<"mailClaims">;

/** Mail that waits for this Member's word. A claim is settled once the real message is in, by any way. */
export function openClaims(db: Db, memberId: string): SelectQueryBuilder<Tables, "mailClaims" | "triggers", object> {
  return db
    .selectFrom("mailClaims")
    .innerJoin("triggers", "triggers.id", "mailClaims.triggerId")
    .where("mailClaims.memberId", "=", memberId)
    .where("dismissed", "=", false)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("triggers as real")
            .whereRef("real.sourceId", "=", "triggers.sourceId")
            .whereRef("real.key", "=", "mailClaims.key"),
        ),
      ),
    );
}

/** The held Trigger stays as it is. The Member's word makes a new one, with the same content. Safe to repeat. */
export async function confirmClaim(c: Command, member: Member, triggerId: string): Promise<Ingested> {
  const { key, addressed } = await claimOf(c, member, triggerId);
  const { sourceId, threadId, sender, text, quoted, data } = await getTrigger(c, triggerId);
  const { key: threadKey, label, title, audience } = await getThread(c, threadId);
  const attachments = await c.db
    .selectFrom("attachments")
    .select(["name", "mediaType", "content"])
    .where("triggerId", "=", triggerId)
    .orderBy("seq")
    .execute();
  const [confirmed] = await ingest(c, sourceId, [
    {
      ...{ key, sender, text, quoted: quoted ?? undefined, data, addressed, attachments },
      thread: { key: threadKey, label, title, audience },
      kind: "message",
      standing: { member: member.id },
    },
  ]);
  announce(c, "trigger", triggerId);
  return confirmed as Ingested;
}

export async function dismissClaim(c: Command, member: Member, triggerId: string): Promise<void> {
  await claimOf(c, member, triggerId);
  await c.db.updateTable("mailClaims").set({ dismissed: true }).where("triggerId", "=", triggerId).execute();
  announce(c, "trigger", triggerId);
}

async function claimOf(c: Command, member: Member, triggerId: string): Promise<Claim> {
  const claim = await c.db
    .selectFrom("mailClaims")
    .selectAll()
    .where("triggerId", "=", triggerId)
    .where("memberId", "=", member.id)
    .executeTakeFirst();
  if (!claim) throw new Refusal(`${triggerId} is not mail that waits for you to confirm it.`, 404);
  return claim;
}

import type { Db, Row } from "@farhand/store";
import { sql } from "kysely";

export const REALM = "email";

/** Kept in a Trigger's `data.mail`, to answer it by. */
export interface MailNotes {
  id?: string;
  references: string[];
  subject: string;
  recipients: string[];
  /** A program sent it. */
  automatic: boolean;
  invitation?: { recurrenceId: string; sequence: number };
}

/** Spelled as the index on `triggers` spells it. */
export const isMail = sql<boolean>`data ? 'mail'`;

export const notesOf = ({ data }: Pick<Row<"triggers">, "data">): MailNotes | undefined =>
  data.mail as MailNotes | undefined;

/** Those of these addresses that are a present Member's. */
export async function membersAt(
  db: Db,
  teamId: string,
  addresses: string[],
): Promise<{ address: string; id: string; name: string; timeZone: string | null }[]> {
  if (addresses.length === 0) return [];
  return db
    .selectFrom("identities")
    .innerJoin("members", "members.id", "identities.memberId")
    .select(["externalId as address", "members.id", "members.name", "timeZone"])
    .where("identities.teamId", "=", teamId)
    .where("realm", "=", REALM)
    .where("externalId", "in", addresses)
    .where("removedAt", "is", null)
    .where("vouched", "=", false)
    .orderBy("externalId")
    .execute();
}

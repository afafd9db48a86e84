import { type Db, hashToken, type Row, randomToken, statement } from "@farhand/store";
import { sql } from "kysely";
import { fromNow, NOW } from "../time.ts";

export const SIGN_IN_DAYS = 30;

export type MemberRow = Row<"members">;
export type MemberRef = Pick<MemberRow, "id" | "teamId">;

export interface Credential {
  kind: "browser" | "token";
  hash: string;
}

export interface Caller {
  member: MemberRow;
  credential: Credential;
  /** Set if the token was made for a machine. */
  endpointId: string | null;
  /** The record of its last use is due for renewal. */
  stale: boolean;
}

type Found = MemberRow & Pick<Caller, "endpointId" | "stale">;

const byToken = statement<Found>(`
  select m.*, t.endpoint_id, coalesce(t.used_at < now() - interval '1 hour', true) as stale
  from api_tokens t join members m on m.id = t.member_id left join endpoints e on e.id = t.endpoint_id
  where t.token_hash = $1 and t.revoked_at is null and coalesce(t.expires_at > now(), true)
    and e.revoked_at is null and m.removed_at is null and not m.vouched`);

const byCookie = statement<Found>(`
  select m.*, null as endpoint_id, s.expires_at < now() + interval '${SIGN_IN_DAYS - 1} days' as stale
  from sign_ins s join members m on m.id = s.member_id
  where s.token_hash = $1 and s.expires_at > now() and m.removed_at is null and not m.vouched
  order by s.chosen_at desc, m.seq limit 1`);

/** Read afresh for every request, so that a removal or a change of role holds at once on every replica. */
export async function findCaller(db: Db, credential: Credential): Promise<Caller | undefined> {
  const [found] = await (credential.kind === "token" ? byToken : byCookie)(db, credential.hash);
  if (!found) return undefined;
  const { endpointId, stale, ...member } = found;
  return { member, credential, endpointId, stale };
}

/** Records the use of a token, or extends a sign-in. */
export async function renew(db: Db, { member, credential }: Caller): Promise<void> {
  const update =
    credential.kind === "token"
      ? db.updateTable("apiTokens").set({ usedAt: NOW }).where("tokenHash", "=", credential.hash)
      : db
          .updateTable("signIns")
          .set({ expiresAt: fromNow(`${SIGN_IN_DAYS} days`) })
          .where("tokenHash", "=", credential.hash)
          .where("memberId", "=", member.id);
  await update.execute();
}

export async function createApiToken(
  db: Db,
  member: MemberRef,
  { name, days, endpointId }: { name: string; days?: number; endpointId?: string },
): Promise<{ token: string; row: Row<"apiTokens"> }> {
  const token = `fht_${randomToken()}`;
  const expiresAt = days ? fromNow(`${days} days`) : null;
  const row = await db
    .insertInto("apiTokens")
    .values({ teamId: member.teamId, memberId: member.id, name, tokenHash: hashToken(token), endpointId, expiresAt })
    .returningAll()
    .executeTakeFirstOrThrow();
  return { token, row };
}

/**
 * Signs a browser in as these Members, showing the first. It stays signed in to its other Teams, but under a
 * new cookie, so that one planted beforehand gains nothing.
 */
export async function createSignIn(db: Db, members: MemberRef[], previousHash: string | undefined): Promise<string> {
  const cookie = randomToken();
  const tokenHash = hashToken(cookie);
  await db.deleteFrom("signIns").where("expiresAt", "<", NOW).execute();
  if (previousHash) await db.updateTable("signIns").set({ tokenHash }).where("tokenHash", "=", previousHash).execute();
  for (const member of members.toReversed()) await joinSignIn(db, tokenHash, member);
  return cookie;
}

export async function joinSignIn(db: Db, tokenHash: string, { id: memberId, teamId }: MemberRef): Promise<void> {
  await db.deleteFrom("signIns").where("tokenHash", "=", tokenHash).where("teamId", "=", teamId).execute();
  await db
    .insertInto("signIns")
    .values({ tokenHash, memberId, teamId, expiresAt: fromNow(`${SIGN_IN_DAYS} days`) })
    .execute();
}

/** False if the browser is not signed in to that Team. */
export async function chooseTeam(db: Db, tokenHash: string, teamId: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("signIns")
    .set({ chosenAt: sql`clock_timestamp()` })
    .where("tokenHash", "=", tokenHash)
    .where("teamId", "=", teamId)
    .where("expiresAt", ">", NOW)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

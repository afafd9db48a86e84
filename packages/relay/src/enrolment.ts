import { randomInt } from "node:crypto";
import { type EnrolRequest, RELAY_VERSION, Refusal } from "@farhand/protocol";
import { type Db, hashToken, type Row, randomToken, type Tables, type Tx } from "@farhand/store";
import { type InsertObject, sql } from "kysely";

const TOKEN_LIFE = sql<Date>`now() + interval '1 hour'`;
const PAIRING_LIFE = sql<Date>`now() + interval '10 minutes'`;
const UNEXPIRED = sql<boolean>`expires_at > now()`;
/** No vowels, so no words; nothing that looks like something else. */
const CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

type Owner = Pick<Row<"members">, "id" | "teamId">;

async function issue(db: Db, enrolment: Omit<InsertObject<Tables, "enrolments">, "tokenHash">): Promise<string> {
  const token = `fhe_${randomToken()}`;
  await db.deleteFrom("enrolments").where(sql<boolean>`expires_at <= now()`).execute();
  await db
    .insertInto("enrolments")
    .values({ ...enrolment, tokenHash: hashToken(token) })
    .execute();
  return token;
}

/** A token that enrols one machine as this Member's. */
export function createEnrolmentToken(db: Db, owner: Owner): Promise<string> {
  return issue(db, { teamId: owner.teamId, memberId: owner.id, expiresAt: TOKEN_LIFE });
}

/** A token that works once a Member has confirmed its code. */
export async function startPairing(db: Db, name: string): Promise<{ token: string; code: string }> {
  const code = asCode(Array.from({ length: 8 }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join(""));
  return { token: await issue(db, { code, name, expiresAt: PAIRING_LIFE }), code };
}

/** As typed from another screen: in any case, and with the dash and spaces anywhere. */
const asCode = (typed: string): string =>
  typed
    .toUpperCase()
    .replace(/[^A-Z]/g, "")
    .replace(/^..../, "$&-");

const unknownCode = (): Refusal =>
  new Refusal("That code is unknown, used or expired. Run `farhand connect` again.", 404);

export async function findPairing(db: Db, typed: string): Promise<{ code: string; name: string }> {
  const code = asCode(typed);
  const pairing = db.selectFrom("enrolments").select("name").where("code", "=", code).where(UNEXPIRED);
  return { code, name: (await pairing.executeTakeFirstOrThrow(unknownCode)).name ?? "" };
}

/** Returns the machine's name. */
export async function confirmPairing(db: Db, typed: string, owner: Owner): Promise<string> {
  const { name } = await db
    .updateTable("enrolments")
    .set({ teamId: owner.teamId, memberId: owner.id, code: null })
    .where("code", "=", asCode(typed))
    .where(UNEXPIRED)
    .returning("name")
    .executeTakeFirstOrThrow(unknownCode);
  return name ?? "";
}

export function versionProblem(version: number): string | undefined {
  if (version === RELAY_VERSION) return undefined;
  const older = version < RELAY_VERSION ? "farhand on this machine" : "the Farhand server";
  return `The server speaks relay version ${RELAY_VERSION} and the daemon ${version}. Upgrade ${older}.`;
}

/** Trades a token, once, for trust in the machine's key. */
export async function enrol(
  tx: Tx,
  { version, token, name, key }: EnrolRequest,
): Promise<{ endpoint: Row<"endpoints">; owner: Row<"members"> }> {
  const problem = versionProblem(version);
  if (problem) throw new Refusal(problem, 426);
  const unknown = new Refusal(
    "That token is unknown, used or expired. Get a new one from the console's Endpoints page.",
    401,
  );
  const enrolment = await tx.db
    .deleteFrom("enrolments")
    .where("tokenHash", "=", hashToken(token.trim()))
    .where(UNEXPIRED)
    .returning("memberId")
    .executeTakeFirst();
  if (!enrolment) throw unknown;
  if (!enrolment.memberId) throw new Refusal("Nobody has confirmed this machine in the browser yet.", 428);
  const owner = await tx.db.selectFrom("members").selectAll().where("id", "=", enrolment.memberId).executeTakeFirst();
  if (!owner || owner.removedAt) throw unknown;
  const endpoint = await tx.db
    .insertInto("endpoints")
    .values({ teamId: owner.teamId, ownerId: owner.id, name, key })
    .returningAll()
    .executeTakeFirstOrThrow();
  return { endpoint, owner };
}

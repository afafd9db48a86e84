import type { Db } from "@farhand/store";
import { isMail } from "./notes.ts";

const HOUR_MS = 3_600_000;
const PER_HOUR = 40;
/** A person may well write "yes" three times running. */
const SHORT = 20;

/**
 * Some absence notices bear no mark, and are as well signed as their owner's mail. Says why a Member's
 * message looks like one, in words that follow "because".
 */
export async function loopFault(db: Db, memberId: string, text: string): Promise<string | undefined> {
  const recent = await db
    .selectFrom("triggers")
    .select("text")
    .where("memberId", "=", memberId)
    .where(isMail)
    .where("createdAt", ">", new Date(Date.now() - HOUR_MS))
    .orderBy("createdAt", "desc")
    .limit(PER_HOUR)
    .execute();
  if (recent.length === PER_HOUR) return `its sender has sent ${PER_HOUR} messages within an hour`;
  const repeats = text.length > SHORT && recent[0]?.text === text && recent[1]?.text === text;
  return repeats ? "it is the third in a row with the same text, like an absence notice" : undefined;
}

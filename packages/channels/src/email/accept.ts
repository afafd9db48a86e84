import { announce, type Inbound, type Ingested } from "@farhand/engine";
import type { Source } from "../channel.ts";
import { CODE } from "../chat/words.ts";
import { PRIVATE_ID_PREFIX, reaches, topicOf } from "./addresses.ts";
import { automaticReason } from "./automatic.ts";
import { noteBounce } from "./bounces.ts";
import type { KeyLookup } from "./dkim.ts";
import { describeInvitation, invitationIn, staleReason } from "./invitation.ts";
import { loopFault } from "./loops.ts";
import { fingerprint, type Mail } from "./message.ts";
import { type MailNotes, membersAt, REALM } from "./notes.ts";
import { prove } from "./proof.ts";
import type { EmailSettings } from "./settings.ts";
import { threadOf } from "./threading.ts";

const NAMED = /(?<![\w./+-])farhand(?![\w@/+-]|\.\w)/i;

export interface Delivery {
  mail: Mail;
  receivedAt: Date;
  /** Why it is only to be recorded. */
  refusal?: string | undefined;
}

/**
 * Makes one Trigger of one message, however it came. A copy that is not admitted gets a key of its own, so
 * that a forgery, or the same mail by way of a list, cannot stand in for the real one.
 */
export async function accept(source: Source<EmailSettings>, delivery: Delivery, dns: KeyLookup): Promise<Ingested> {
  const { mail, receivedAt } = delivery;
  const inbound = await toInbound(source, delivery);
  if (inbound.ignore) {
    const ignored = await store(source, { ...inbound, key: `${inbound.key}:ignored` });
    if (ignored.fresh) await noteBounce(source, mail, ignored.thread);
    return ignored;
  }

  const { db } = source.engine.store;
  const proof = await prove(mail, source.settings, receivedAt, dns);
  const key = "seal" in proof && proof.seal ? await firstKey(source, proof.seal, inbound.key) : inbound.key;
  const settled = await findSettled(source, key);
  if (settled) return { ...settled, fresh: false };

  const [member] = await membersAt(db, source.teamId, [mail.from.address]);
  if ("fault" in proof) {
    const unproved = { ...inbound, key: `${key}:unproved` };
    return member ? hold(source, unproved, member, key, proof.fault) : store(source, unproved);
  }
  const looping = member && (await loopFault(db, member.id, mail.text));
  if (looping) return hold(source, { ...inbound, key: `${key}:looping` }, member, key, looping);
  return store(source, { ...inbound, key, standing: "proved" });
}

async function store(source: Source, event: Inbound): Promise<Ingested> {
  const [ingested] = await source.ingest([{ ...event, kind: event.ignore ? "note" : "message" }]);
  return ingested as Ingested;
}

/** The key of the first message that came under this signature. */
async function firstKey({ id, teamId, engine }: Source, seal: string, key: string): Promise<string> {
  const first = await engine.store.db
    .insertInto("mailSeals")
    .values({ sourceId: id, teamId, seal, key })
    .onConflict((conflict) => conflict.columns(["sourceId", "seal"]).doUpdateSet({ seal }))
    .returning("key")
    .executeTakeFirstOrThrow();
  return first.key;
}

/** A second delivery can bring the proof that the first lacked. It changes nothing else. */
function findSettled(source: Source, key: string): Promise<Omit<Ingested, "fresh"> | undefined> {
  return source.engine.store.db
    .selectFrom("triggers")
    .leftJoin("mailClaims", "mailClaims.triggerId", "triggers.id")
    .select(["id as trigger", "threadId as thread"])
    .where("sourceId", "=", source.id)
    .where(({ or, and, eb }) =>
      or([
        eb("triggers.key", "=", key),
        and([eb("triggers.key", "=", `${key}:looping`), eb("dismissed", "is not", null)]),
        and([eb("triggers.key", "=", `${key}:unproved`), eb("dismissed", "=", true)]),
      ]),
    )
    .orderBy("seq", "desc")
    .executeTakeFirst();
}

/** Records it, and asks the Member whose address it bears. `key` is the one that it gets if they confirm it. */
async function hold(
  source: Source,
  event: Inbound,
  member: { id: string; name: string },
  key: string,
  fault: string,
): Promise<Ingested> {
  const reason = `Held because ${fault}.`;
  const ignore = `${reason} It bears the address of ${member.name}, who can confirm it in the console.`;
  const held = await store(source, { ...event, ignore });
  const claim = { triggerId: held.trigger, memberId: member.id, key, reason, addressed: event.addressed };
  await source.engine.command(source.teamId, async (c) => {
    await c.db
      .insertInto("mailClaims")
      .values({ ...claim, teamId: c.teamId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    announce(c, "trigger", held.trigger);
  });
  return held;
}

async function toInbound(source: Source<EmailSettings>, { mail, refusal }: Delivery): Promise<Inbound> {
  const { address } = source.settings;
  const invitation = invitationIn(source, mail);
  const thread = await threadOf(source, mail, invitation && `calendar:${invitation.uid}`);
  const automatic = automaticReason(mail, address, Boolean(invitation));
  const inTo = mail.to.some((each) => reaches(each, address));
  const inCc = mail.cc.some((each) => reaches(each, address));
  const notes: MailNotes = {
    ...{ id: mail.id, references: mail.references, subject: mail.subject },
    recipients: [...mail.to, ...mail.cc],
    automatic: Boolean(automatic),
    invitation: invitation && { recurrenceId: invitation.recurrenceId, sequence: invitation.sequence },
  };
  // The Team can read a Trigger, so nothing that may repeat a sign-in link is kept.
  const secret = mail.raw.includes(PRIVATE_ID_PREFIX);
  const text = invitation ? `${await describeInvitation(source, mail, invitation)}\n\n${mail.text}`.trim() : mail.text;

  return {
    key: fingerprint(mail),
    thread,
    kind: "message",
    sender: { realm: REALM, id: mail.from.address, name: mail.from.name || mail.from.address, bot: Boolean(automatic) },
    standing: "unproved",
    text: secret && automatic ? "" : text,
    ...(!secret && { quoted: mail.quoted || undefined, attachments: mail.attachments }),
    // A copy is for Farhand's information unless it is named, and an invitation is for the rules.
    addressed: !invitation && (inTo || !inCc || NAMED.test(mail.text.replace(CODE, " "))),
    ignore:
      refusal ?? automatic ?? (invitation && (await staleReason(source, thread.key, mail.from.address, invitation))),
    data: { mail: notes, ...(mail.subject && topicOf(mail.subject) === mail.subject && { subject: mail.subject }) },
  };
}

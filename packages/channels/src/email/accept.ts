import type { Inbound, Ingested } from "@farhand/engine";
import type { Source } from "../channel.ts";
import { PRIVATE_ID_PREFIX, reaches, topicOf } from "./addresses.ts";
import { automaticReason } from "./automatic.ts";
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

/** Makes one Trigger of one message, however it came. */
export async function accept(source: Source<EmailSettings>, delivery: Delivery, dns: KeyLookup): Promise<Ingested> {
  const { mail, receivedAt } = delivery;
  const { db } = source.engine.store;
  const inbound = await toInbound(source, delivery);
  const proof = inbound.ignore ? undefined : await prove(mail, source.settings, receivedAt, dns);
  const key = proof && "key" in proof ? proof.key : inbound.key;
  const [member] = await membersAt(db, source.teamId, [mail.from.address]);
  const fault =
    proof && "fault" in proof ? proof.fault : member && proof && (await loopFault(db, member.id, mail.text));

  const ingest = async (changes: Partial<Inbound>): Promise<Ingested> => {
    const event = { ...inbound, ...changes };
    const [ingested] = await source.ingest([{ ...event, kind: event.ignore ? "note" : "message" }]);
    if (!ingested) throw new Error("The message was not stored.");
    return ingested;
  };
  if (proof && !fault) return ingest({ key, standing: "proved" });
  const seen = await db
    .selectFrom("triggers")
    .select(["id as trigger", "threadId as thread"])
    .where("sourceId", "=", source.id)
    .where("key", "=", key)
    .executeTakeFirst();
  if (seen) return { ...seen, fresh: false };
  // A forged or ignored copy has a key of its own, so that it cannot stand in for the real message.
  if (!fault || !member) return ingest({ key: `${key}:${inbound.ignore ? "ignored" : "unproved"}` });

  const reason = `Held because ${fault}.`;
  const ignore = `${reason} It bears the address of ${member.name}, who can confirm it in the console.`;
  const held = await ingest({ key: `${key}:held`, ignore });
  const claim = { triggerId: held.trigger, memberId: member.id, key, reason, addressed: inbound.addressed };
  await db
    .insertInto("mailClaims")
    .values({ ...claim, teamId: source.teamId })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  source.engine.store.signals.send("change", {
    team: source.teamId,
    audience: "team",
    kind: "trigger",
    id: held.trigger,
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
    addressed: !invitation && (inTo || !inCc || NAMED.test(mail.text)),
    ignore:
      refusal ?? automatic ?? (invitation && (await staleReason(source, thread.key, mail.from.address, invitation))),
    data: { mail: notes, ...(mail.subject && topicOf(mail.subject) === mail.subject && { subject: mail.subject }) },
  };
}

import { reaches } from "./addresses.ts";
import { type KeyLookup, verifyDkim } from "./dkim.ts";
import { digest, type Mail } from "./message.ts";
import { receiverPassed } from "./receiver.ts";
import type { EmailSettings } from "./settings.ts";

const DAY_MS = 86_400_000;
const RECENT_DAYS = 3;
/** A signature covers the lowest copy of a header and a reader takes the highest, so a second copy can forge it. */
const SINGLE = ["from", "to", "cc", "subject", "date", "message-id", "content-type", "content-transfer-encoding"];

/** `seal` is the same for a replay, whatever unsigned headers were changed. `fault` completes "It is not proved, because …". */
export type Proof = { seal?: string } | { fault: string };

/** Whether the From line is true, and its owner meant this message for Farhand, now. */
export async function prove(
  mail: Mail,
  { address, receiver }: Pick<EmailSettings, "address" | "receiver">,
  receivedAt: Date,
  dns: KeyLookup,
): Promise<Proof> {
  if (!address) return { fault: "this Source has no address of its own yet, to check the recipients against" };
  const doubled = SINGLE.find((name) => mail.header(name).length > 1);
  if (doubled) return { fault: `it has more than one ${doubled} header` };
  if (mail.senders !== 1) return { fault: "its From line does not name one sender" };
  const field = (["to", "cc"] as const).find((each) => mail[each].some((recipient) => reaches(recipient, address)));
  if (!field) return { fault: `${address} is not in its To or Cc line` };
  const days = (receivedAt.getTime() - (mail.date?.getTime() ?? 0)) / DAY_MS;
  if (days > RECENT_DAYS || days < -1) return { fault: `it is not dated within ${RECENT_DAYS} days before it arrived` };

  if (receiver && receiverPassed(mail, receiver)) return {};
  const signed = await verifyDkim(mail, ["from", "date", field, ...(mail.subject ? ["subject"] : [])], receivedAt, dns);
  if ("fault" in signed) return receiver ? { fault: `${signed.fault}, and ${receiver} did not pass it` } : signed;
  const id = signed.covers.includes("message-id") && mail.id;
  return { seal: digest(mail.from.address, mail.date, mail.subject, id, signed.bodyHash) };
}

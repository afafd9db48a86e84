/** The marks that Farhand puts on its mail, and finds again on what comes back. */

const THREAD_IN_ADDRESS = /\+h-([0-9a-f]{24})@/;
const THREAD_IN_ID = /<farhand\.[0-9a-f-]{36}\.([0-9a-f]{24})@/;
const UID_IN_HEADER = /^message-id:\s{0,9}<farhand\.([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\./im;
const REPLY_PREFIX = /^((re|fwd?|aw|wg|sv|tr|rv|回复|答复|转发)(\[\d+\])?\s?[:：]\s*)+/i;

export const OWN_ID_PREFIX = "<farhand.";
/** Of mail that holds a sign-in link. */
export const PRIVATE_ID_PREFIX = `${OWN_ID_PREFIX}private.`;

export const domainOf = (address: string): string => address.slice(address.lastIndexOf("@") + 1);

/** `farhand+anything@example.org` is `farhand@example.org`. */
export function reaches(recipient: string, own: string | undefined): boolean {
  if (!own) return false;
  const local = own.slice(0, own.lastIndexOf("@"));
  return recipient === own || (recipient.startsWith(`${local}+`) && domainOf(recipient) === domainOf(own));
}

/** Both carry the Thread's key, because some servers replace the id and some programs drop the references. */
export const replyAddress = (own: string, threadKey: string): string => own.replace("@", `+h-${threadKey}@`);
export const replyId = (own: string, uid: string, threadKey: string): string =>
  `${OWN_ID_PREFIX}${uid}.${threadKey}@${domainOf(own)}>`;

export function threadKeyIn(text: string): string | undefined {
  return (THREAD_IN_ID.exec(text) ?? THREAD_IN_ADDRESS.exec(text))?.[1];
}

/** The reply whose headers this text repeats. */
export const replyUidIn = (text: string): string | undefined => UID_IN_HEADER.exec(text)?.[1];

/** A subject without its "Re:" and "Fwd:". */
export const topicOf = (subject: string): string => subject.replace(REPLY_PREFIX, "");

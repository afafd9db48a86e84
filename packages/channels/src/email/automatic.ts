import { OWN_ID_PREFIX, reaches } from "./addresses.ts";
import type { Mail } from "./message.ts";

const AUTOMATIC_SUBJECT =
  /^(auto|auto-?(reply|response)|automatic reply|out of (the )?office( auto-?reply)?|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|автоматический ответ|自动回复|自動応答)\s?[:：]/i;

/** Why this message gets no answer (RFC 3834), if a program sent it. */
export function automaticReason(mail: Mail, own: string | undefined, isInvitation: boolean): string | undefined {
  const has = (name: string, pattern = /^/): boolean => mail.header(name).some((value) => pattern.test(value));
  const { address } = mail.from;

  if (reaches(address, own) || has("x-farhand") || mail.id?.startsWith(OWN_ID_PREFIX)) return "Mail from a Farhand.";
  if (address === "notifications@github.com" || has("x-github-reason")) {
    return "A GitHub notification. The event itself comes from GitHub.";
  }
  if (has("content-type", /^multipart\/report/i) || /^(mailer-daemon|postmaster)(@|$)/.test(address)) {
    return "A bounce or a delivery report.";
  }
  // Calendars mark invitations as automatic. A rule may act on one, but its organiser is never answered.
  if (isInvitation) return undefined;
  if (has("list-id") || has("precedence", /^(bulk|junk|list)/i)) return "Mail to a list.";
  const automatic =
    has("auto-submitted", /^(?!(\([^)]*\)\s*)?no\b)/i) ||
    has("return-path", /^<\s*>/) ||
    has("precedence", /^auto_reply/i) ||
    has("x-auto-response-suppress", /\b(all|autoreply|dr)\b/i) ||
    has("x-autoreply") ||
    has("x-autorespond") ||
    AUTOMATIC_SUBJECT.test(mail.subject);
  return automatic ? "An automatic message." : undefined;
}

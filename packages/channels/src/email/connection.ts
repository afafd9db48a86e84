import { type Connection, type Source, Undeliverable } from "../channel.ts";
import { accept } from "./accept.ts";
import { type KeyLookup, systemDns } from "./dkim.ts";
import { type Deliver, openMailbox, watchMailbox } from "./imap.ts";
import { MAX_BYTES, readMail, Unreadable } from "./message.ts";
import { accessTokens } from "./oauth.ts";
import { isWorthMail, letterFor } from "./reply.ts";
import type { EmailSettings } from "./settings.ts";
import { Smtp } from "./smtp.ts";

const TOO_LARGE = `The message is larger than ${MAX_BYTES / 1024 / 1024} MB. Send a link to its files instead.`;
const NO_SMTP = "This email Source has no SMTP server. An admin can add one in its settings.";

export function connectEmail(
  source: Source<EmailSettings>,
  dns: KeyLookup = systemDns(),
): Required<Pick<Connection, "receive" | "listen" | "send" | "check">> {
  const { settings } = source;
  const accessToken = accessTokens(source);
  const smtp = new Smtp(settings, accessToken);

  /** What cannot be read is recorded by its headers, so that it holds up nothing behind it. */
  const deliver: Deliver = async (raw, receivedAt, whole) => {
    let refusal = whole ? undefined : TOO_LARGE;
    const mail = await readMail(raw).catch((error: Error) => {
      refusal = error.message;
      const headers = raw.toString("latin1", 0, 65_536).split(/\r?\n\r?\n/, 1)[0] ?? "";
      const kept = headers.match(/^(from|subject|date|message-id):.{0,500}/gim)?.slice(0, 10) ?? [];
      return readMail(Buffer.from([...kept, "From:", "", ""].join("\r\n"), "latin1"));
    });
    await accept(source, { mail, receivedAt, refusal }, dns);
  };

  return {
    /** The token proves the mail server that posts the message. It says nothing of the From line. */
    async receive({ body, member }) {
      if (member?.teamId !== source.teamId) return undefined;
      if (body.length > MAX_BYTES) return refuse(413, TOO_LARGE);
      try {
        const { trigger, thread } = await accept(source, { mail: await readMail(body), receivedAt: new Date() }, dns);
        return { status: 202, body: { trigger, thread } };
      } catch (error) {
        if (error instanceof Unreadable) return refuse(400, error.message);
        throw error;
      }
    },

    listen: (signal) => watchMailbox(source, accessToken, deliver, signal),

    async send(outgoing) {
      if (!(await isWorthMail(source.engine.store.db, outgoing))) return undefined;
      if (!settings.smtpHost) throw new Undeliverable(NO_SMTP);
      const letter = await letterFor(source.engine.store.db, settings, outgoing);
      await smtp.send(letter);
      return letter.messageId;
    },

    async check() {
      if (settings.imapHost) await (await openMailbox(settings, accessToken)).logout();
      if (settings.smtpHost) await smtp.verify();
      return [
        settings.imapHost ? `Reads mail at ${settings.imapHost}.` : "Takes mail by webhook.",
        settings.smtpHost ? `Sends through ${settings.smtpHost}.` : NO_SMTP,
        settings.address ? "" : "Until it has an address, Members must confirm each message in the console.",
      ]
        .join(" ")
        .trim();
    },
  };
}

const refuse = (status: number, detail: string): { status: number; body: Record<string, unknown> } => ({
  status,
  body: { type: "about:blank", title: "Mail refused", status, detail },
});

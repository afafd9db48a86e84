import type { Channel } from "../channel.ts";
import { lazily } from "../lazy.ts";
import type { KeyLookup } from "./dkim.ts";
import { EmailSettings, settingsFromEnv } from "./settings.ts";

export * from "./claims.ts";
export { sendPrivateMail } from "./private-mail.ts";

export function createEmailChannel(dns?: KeyLookup): Channel<EmailSettings> {
  return {
    kind: "email",
    title: "Email",
    settings: EmailSettings,
    fromEnv: settingsFromEnv,
    guide: ({ hookUrl }) => `1. Make a mailbox for Farhand alone, and enter its address.
2. To read it, enter the IMAP host and a password. Gmail needs an app password; Microsoft 365 needs the OAuth fields. Mail that is already there is left alone.
3. Or have your mail server post each raw message to \`${hookUrl}\`, with a Member's API token.
4. To reply, enter the SMTP host.

A message counts as a Member's if their domain signed it (DKIM) or the trusted receiver passed it. Otherwise they are asked to confirm it here.`,
    async saved({ db }, { id }, settings) {
      if (!settings?.oauthRefreshToken) await db.deleteFrom("mailGrants").where("sourceId", "=", id).execute();
    },
    connect: (source) =>
      lazily(["receive", "send", "check", ...(source.settings.imapHost ? (["listen"] as const) : [])], async () =>
        (await import("./connection.ts")).connectEmail(source, dns),
      ),
  };
}

export const email = createEmailChannel();

import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import nodemailer, { type SendMailOptions, type SMTPSentMessageInfo, type Transporter } from "nodemailer";
import { Undeliverable } from "../channel.ts";
import { domainOf } from "./addresses.ts";
import type { AccessToken } from "./oauth.ts";
import { type EmailSettings, security } from "./settings.ts";

/** An image would be fetched as the mail is opened, which tells its host whatever the address holds. */
const NO_IMAGES = { disable: { null: ["labelStartImage"] } };

export interface Letter extends Pick<SendMailOptions, "replyTo" | "inReplyTo" | "references"> {
  to: string[];
  subject: string;
  markdown: string;
  messageId: string;
}

type Failure = Error & { code?: string; command?: string; responseCode?: number };

const SIGN_IN_FIRST = 530;

/** A refused sign-in or sender is the admin's to mend, so the reply waits for that. A refused recipient or text is not. */
function isFinal({ code, command, responseCode = 0 }: Failure): boolean {
  // nodemailer's own check of the addresses.
  if (code === "EENVELOPE" && command === "API") return true;
  return responseCode >= 500 && responseCode !== SIGN_IN_FIRST && (command === "RCPT TO" || command === "DATA");
}

export class Smtp {
  constructor(
    private readonly settings: EmailSettings,
    private readonly accessToken: AccessToken,
  ) {}

  async send({ markdown, ...letter }: Letter): Promise<void> {
    const { rejectedErrors = [] } = await this.#use((transport) =>
      transport.sendMail({
        ...letter,
        from: { name: "Farhand", address: this.settings.address ?? "" },
        text: markdown,
        html: micromark(markdown, { extensions: [gfm(), NO_IMAGES], htmlExtensions: [gfmHtml()] }),
        headers: {
          "Auto-Submitted": letter.inReplyTo ? "auto-replied" : "auto-generated",
          "X-Auto-Response-Suppress": "All",
          "X-Farhand": "1",
        },
      }),
    );
    // The others have it, and every further attempt would reach them again.
    const refusals = rejectedErrors.map(({ recipient, response }) => `${recipient} (${response})`).join(", ");
    if (refusals) throw new Undeliverable(`${this.settings.smtpHost} took it for some, but refused ${refusals}.`);
  }

  async verify(): Promise<void> {
    await this.#use((transport) => transport.verify());
  }

  async #use<Result>(action: (transport: Transporter<SMTPSentMessageInfo>) => Promise<Result>): Promise<Result> {
    const { smtpHost: host = "", smtpPort: port = 587, smtpUser, smtpPassword, address, password } = this.settings;
    const { secure, startTls, tls } = security(this.settings, host, port === 465);
    const user = smtpUser ?? this.settings.user ?? address;
    const accessToken = smtpPassword ? undefined : await this.accessToken();
    const pass = smtpPassword ?? password;
    const transport = nodemailer.createTransport({
      ...{ host, port, secure, tls, requireTLS: startTls, ignoreTLS: !startTls },
      auth: accessToken ? { type: "OAuth2", user, accessToken } : pass ? { user, pass } : undefined,
      // The default on a laptop or in a container is [127.0.0.1], which Google's relay turns away.
      name: domainOf(address ?? ""),
      // The wait for an answer keeps its ten minutes (RFC 5321, 4.5.3.2.6): to give up early is to send twice.
      connectionTimeout: 20_000,
    });
    try {
      return await action(transport);
    } catch (error) {
      const { code, responseCode, message } = error as Failure;
      if (isFinal(error as Failure)) throw new Undeliverable(`${host} refused the message (${message}).`);
      const signIn = code === "EAUTH" || responseCode === SIGN_IN_FIRST;
      const remedy = signIn ? "the user name and password" : "the host, port, address and certificate";
      throw new Error(`Cannot send through ${host}:${port} (${message}). Check ${remedy}.`);
    } finally {
      transport.close();
    }
  }
}

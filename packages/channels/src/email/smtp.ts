import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import nodemailer, { type SendMailOptions, type Transporter } from "nodemailer";
import { Undeliverable } from "../channel.ts";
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

export class Smtp {
  constructor(
    private readonly settings: EmailSettings,
    private readonly accessToken: AccessToken,
  ) {}

  async send({ markdown, ...letter }: Letter): Promise<void> {
    await this.#use((transport) =>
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
  }

  async verify(): Promise<void> {
    await this.#use((transport) => transport.verify());
  }

  async #use(action: (transport: Transporter) => Promise<unknown>): Promise<void> {
    const { smtpHost: host = "", smtpPort: port = 587, smtpUser, smtpPassword, address, password } = this.settings;
    const { secure, startTls, tls } = security(this.settings, host, port === 465);
    const user = smtpUser ?? this.settings.user ?? address;
    const accessToken = smtpPassword ? undefined : await this.accessToken();
    const pass = smtpPassword ?? password;
    const transport = nodemailer.createTransport({
      ...{ host, port, secure, tls, requireTLS: startTls, ignoreTLS: !startTls },
      auth: accessToken ? { type: "OAuth2", user, accessToken } : pass ? { user, pass } : undefined,
      connectionTimeout: 20_000,
      socketTimeout: 120_000,
    });
    try {
      await action(transport);
    } catch (error) {
      const { code, command, responseCode, message } = error as Error & Record<string, unknown>;
      // A refused sign-in or sender is the admin's to mend, so the reply waits for that.
      if (Number(responseCode) >= 500 && (command === "RCPT TO" || command === "DATA")) {
        throw new Undeliverable(`${host} refused the message (${message}).`);
      }
      const remedy = code === "EAUTH" ? "the user name and password" : "the host, port, address and certificate";
      throw new Error(`Cannot send through ${host}:${port} (${message}). Check ${remedy}.`);
    } finally {
      transport.close();
    }
  }
}

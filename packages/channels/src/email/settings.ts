import { z } from "zod";
import { optional } from "../fields.ts";
import { isLoopback } from "../hosts.ts";

const text = optional(z.string().max(10_000));
const host = optional(
  z
    .string()
    .toLowerCase()
    .regex(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*)$/, "Give the host's name alone, such as imap.example.org."),
);
const port = optional(z.coerce.number().int().min(1).max(65_535));

const tokenUrl = z
  .url()
  .refine((url) => url.startsWith("https:") || isLoopback(URL.parse(url)?.hostname ?? ""), "Use an https address.");

// The folds of the console's form.
const [SERVERS, OAUTH, MESSAGES] = ["Ports, user names and TLS", "OAuth", "Senders and replies"];

const fields = z.object({
  address: optional(z.string().toLowerCase().pipe(z.email())).meta({
    title: "Farhand's address",
    description: "A mailbox of its own: the Team sees everything that arrives there.",
  }),
  imapHost: host.meta({ title: "IMAP host", description: "Leave empty if mail comes by webhook." }),
  imapPort: port.meta({ title: "IMAP port", group: SERVERS, description: "993 if empty. Other ports use STARTTLS." }),
  folder: text.meta({ title: "Folder", group: SERVERS, description: "INBOX if empty." }),
  smtpHost: host.meta({ title: "SMTP host", description: "Without it, replies show only in the console." }),
  smtpPort: port.meta({
    title: "SMTP port",
    group: SERVERS,
    description: "587 if empty. Ports other than 465 use STARTTLS.",
  }),
  user: text.meta({ title: "User name", group: SERVERS, description: "The address, if empty." }),
  password: text.meta({ title: "Password", description: "For Gmail, an app password.", secret: true }),
  smtpUser: text.meta({ title: "SMTP user name", group: SERVERS, description: "Only if it differs." }),
  smtpPassword: text.meta({ title: "SMTP password", group: SERVERS, description: "Only if it differs.", secret: true }),
  oauthTokenUrl: optional(tokenUrl).meta({
    title: "OAuth token URL",
    group: OAUTH,
    description: "In place of a password.",
  }),
  oauthClientId: text.meta({ title: "OAuth client id", group: OAUTH }),
  oauthClientSecret: text.meta({ title: "OAuth client secret", group: OAUTH, secret: true }),
  oauthRefreshToken: text.meta({
    title: "OAuth refresh token",
    group: OAUTH,
    description: "If empty, the client signs in as itself.",
    secret: true,
  }),
  oauthScope: text.meta({
    title: "OAuth scope",
    group: OAUTH,
    description: "Microsoft 365: https://outlook.office365.com/.default",
  }),
  receiver: optional(z.string().toLowerCase().max(253)).meta({
    title: "Trusted receiver",
    group: MESSAGES,
    description: "The name that opens your mail server's Authentication-Results header. If empty, only DKIM counts.",
  }),
  certificate: text.meta({
    title: "Certificate authority",
    group: SERVERS,
    description: "PEM, for a server with a private one.",
  }),
  unencrypted: z
    .boolean()
    .default(false)
    .meta({ title: "Connect without TLS", group: SERVERS, description: "On a private network only." }),
  plusAddressing: z.boolean().default(true).meta({
    title: "Name the thread in Reply-To",
    group: MESSAGES,
    description: "Turn off if mail to name+anything@ does not arrive.",
  }),
});

export const EmailSettings = fields
  .refine(({ address, imapHost, smtpHost }) => address || !(imapHost || smtpHost), {
    path: ["address"],
    error: "IMAP and SMTP need Farhand's address.",
  })
  .refine(({ imapHost, password, oauthTokenUrl }) => !imapHost || password || oauthTokenUrl, {
    path: ["password"],
    error: "IMAP needs a password, or the OAuth settings.",
  })
  .refine(({ oauthTokenUrl, oauthClientId }) => !oauthTokenUrl || oauthClientId, {
    path: ["oauthClientId"],
    error: "OAuth needs a client id.",
  });
export type EmailSettings = z.infer<typeof EmailSettings>;

const variableFor = (field: PropertyKey): string =>
  `FARHAND_EMAIL_${String(field).replace(/[A-Z]/g, "_$&").toUpperCase()}`;

/** `imapHost` is `FARHAND_EMAIL_IMAP_HOST`, and so on. */
export function settingsFromEnv(env: NodeJS.ProcessEnv): EmailSettings | undefined {
  const given = Object.entries(fields.shape).flatMap(([field, type]) => {
    const value = env[variableFor(field)]?.trim();
    if (!value) return [];
    return [[field, type instanceof z.ZodDefault ? (z.stringbool().safeParse(value).data ?? value) : value]];
  });
  if (given.length === 0) return undefined;
  const { data, error } = EmailSettings.safeParse(Object.fromEntries(given));
  if (data) return data;
  throw new Error(error.issues.map(({ path, message }) => `${variableFor(path[0] ?? "")}: ${message}`).join("\n"));
}

/** How to reach one of the two servers. A password never crosses a network in the clear unless the admin says so. */
export function security(
  { unencrypted, certificate }: EmailSettings,
  name: string,
  implicit: boolean,
): { secure: boolean; startTls: boolean; tls: { ca?: string } } {
  const plain = unencrypted || (isLoopback(name) && !certificate && !implicit);
  // A one-line form field or variable loses the line breaks that PEM needs.
  const ca = certificate?.replace(/\s*(-----[A-Z ]+-----)\s*/g, "\n$1\n");
  return { secure: implicit && !plain, startTls: !implicit && !plain, tls: ca ? { ca } : {} };
}

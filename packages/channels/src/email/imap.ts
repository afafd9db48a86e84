import { EventEmitter, once } from "node:events";
import { ImapFlow } from "imapflow";
import { z } from "zod";
import type { Source } from "../channel.ts";
import { MAX_BYTES } from "./message.ts";
import type { AccessToken } from "./oauth.ts";
import { type EmailSettings, security } from "./settings.ts";

const DAY_MS = 86_400_000;
/** IDLE announces mail at once. This finds a dead connection, and keeps the Source's health fresh. */
const RECHECK_MS = 60_000;
/** A Source this young reads from when it was added; an older one, from when its mailbox first opens. */
const JUST_ADDED_MS = 600_000;

const Cursor = z.object({
  mailbox: z.string(),
  /** Mail from before this is history, and is never read. */
  since: z.number(),
  readAt: z.number(),
  uidValidity: z.string(),
  uid: z.number(),
});
type Cursor = z.infer<typeof Cursor>;

/** `whole` is false if the message was too large, so that `raw` is only its headers. */
export type Deliver = (raw: Buffer, receivedAt: Date, whole: boolean) => Promise<void>;

/** Opens the folder read-only: Farhand never flags, moves or deletes mail. */
export async function openMailbox(settings: EmailSettings, accessToken: AccessToken): Promise<ImapFlow> {
  const { imapHost: host = "", imapPort: port = 993, folder = "INBOX" } = settings;
  const { secure, startTls, tls } = security(settings, host, port === 993);
  const token = await accessToken();
  const user = settings.user ?? settings.address ?? "";
  const client = new ImapFlow({
    ...{ host, port, secure, tls, doSTARTTLS: startTls },
    auth: token ? { user, accessToken: token } : { user, pass: settings.password },
    logger: false,
    autoIdleDelay: 50,
    connectionTimeout: 20_000,
  });
  // Every error also closes the connection, which is what the reader watches.
  client.on("error", () => {});
  try {
    await client.connect();
    await client.mailboxOpen(folder, { readOnly: true });
    return client;
  } catch (error) {
    client.close();
    const { authenticationFailed, responseText, message } = error as Error & Record<string, unknown>;
    const remedy = authenticationFailed ? "the user name and password" : "the host, port, folder and certificate";
    throw new Error(`Cannot read ${folder} at ${host}:${port} (${responseText ?? message}). Check ${remedy}.`);
  }
}

/** Hands over each new message, in order, until `signal` aborts. Throws when the connection is lost. */
export async function watchMailbox(
  source: Source<EmailSettings>,
  accessToken: AccessToken,
  deliver: Deliver,
  signal: AbortSignal,
): Promise<void> {
  const client = await openMailbox(source.settings, accessToken);
  const bell = new EventEmitter();
  let rung = false;
  const ring = (): void => {
    rung = true;
    bell.emit("ring");
  };
  const close = (): void => client.close();
  const timer = setInterval(ring, RECHECK_MS);
  client.on("exists", ring).on("close", ring);
  signal.addEventListener("abort", close);

  try {
    let cursor = await synchronise(source, client, deliver);
    while (!signal.aborted) {
      if (!client.usable) throw new Error("The IMAP server closed the connection.");
      rung = false;
      const readAt = Date.now();
      for (const message of await list(client, `${cursor.uid + 1}:*`)) {
        // `N:*` returns the newest message even when it is below N.
        if (message.uid <= cursor.uid) continue;
        // Old mail that someone moves into the folder is history too.
        if (message.arrived > cursor.since - DAY_MS) await download(client, message, deliver);
        cursor = { ...cursor, uid: message.uid };
        await source.saveCursor(cursor);
      }
      cursor = { ...cursor, readAt };
      await source.saveCursor(cursor);
      if (!rung) await once(bell, "ring");
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    clearInterval(timer);
    signal.removeEventListener("abort", close);
    close();
  }
}

/** With no UIDs to go by, at first or once UIDVALIDITY has changed, goes by dates. Repeats are dropped at ingest. */
async function synchronise(source: Source<EmailSettings>, client: ImapFlow, deliver: Deliver): Promise<Cursor> {
  if (!client.mailbox) throw new Error("The IMAP server closed the connection.");
  const { uidValidity, uidNext, path } = client.mailbox;
  const mailbox = [source.settings.imapHost, source.settings.user ?? source.settings.address, path].join("/");
  const stored = Cursor.safeParse(await source.readCursor()).data;
  const added = source.createdAt.getTime();
  const since = !stored && Date.now() - added < JUST_ADDED_MS ? added : Date.now();
  const cursor = stored?.mailbox === mailbox ? stored : { mailbox, since, readAt: since, uidValidity: "", uid: 0 };
  if (cursor.uidValidity === String(uidValidity)) return cursor;

  const from = Math.max(cursor.since, cursor.readAt - DAY_MS);
  // SINCE compares whole days, in the server's time zone.
  for (const message of await list(client, { since: new Date(from - DAY_MS) })) {
    // A rebuilt mailbox may say that everything has just arrived.
    if (message.arrived > from && message.written > cursor.since) await download(client, message, deliver);
  }
  return { ...cursor, uidValidity: String(uidValidity), uid: uidNext - 1 };
}

interface Listed {
  uid: number;
  size: number;
  arrived: number;
  written: number;
}

async function list(client: ImapFlow, range: string | { since: Date }): Promise<Listed[]> {
  // Some servers refuse `*` in an empty folder, and show new mail only after a command.
  await client.noop();
  if (client.mailbox && client.mailbox.exists === 0) return [];
  const found = await client.fetchAll(range, { size: true, internalDate: true, envelope: true }, { uid: true });
  return found
    .map(({ uid, size = 0, internalDate, envelope }) => {
      const arrived = new Date(internalDate ?? Date.now()).getTime();
      return { uid, size, arrived, written: new Date(envelope?.date ?? arrived).getTime() || arrived };
    })
    .sort((one, other) => one.uid - other.uid);
}

async function download(client: ImapFlow, { uid, size, arrived }: Listed, deliver: Deliver): Promise<void> {
  const whole = size <= MAX_BYTES;
  const message = await client.fetchOne(String(uid), whole ? { source: true } : { headers: true }, { uid: true });
  const raw = message && (message.source ?? message.headers);
  if (raw) await deliver(raw, new Date(arrived), whole);
  // Either it was deleted meanwhile, or the cursor must stay before it.
  else if (!client.usable) throw new Error("The IMAP server closed the connection.");
}

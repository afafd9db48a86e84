import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { ImapFlow } from "imapflow";
import nodemailer from "nodemailer";
import PostalMime, { type Email } from "postal-mime";
import { freePort, until } from "../wait.ts";
import { dovecotConfiguration, eximConfiguration, MAIL_PASSWORD } from "./configuration.ts";
import { FARHAND_ADDRESS, MAINTAINER_ADDRESS } from "./letters.ts";

const NOBODY = 65534;
const HOST = "127.0.0.1";

export interface MailServers {
  /** An email Source's settings for these servers, over STARTTLS. */
  settings: Record<string, string | number>;
  /** Submits a raw message by SMTP, and waits until it has been delivered. */
  post(raw: Buffer, to?: string): Promise<void>;
  /** What has been delivered to an address, oldest first. */
  inbox(address: string): Promise<Email[]>;
  /** Acts on a mailbox as its owner's mail program would. */
  asOwner<Result>(address: string, action: (client: ImapFlow) => Promise<Result>): Promise<Result>;
  /** Restarts Dovecot without its index of this mailbox, so that every message gets a new UID. */
  rebuild(address: string): Promise<void>;
  stop(): Promise<void>;
}

function find(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), "/usr/sbin"];
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

export const hasMailServers = (): boolean => ["dovecot", "exim", "openssl"].every(find);

/** Dovecot for IMAP and Exim for SMTP, on loopback, sharing a scratch folder. */
export async function startMailServers(): Promise<MailServers> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "farhand-mail-"));
  const { uid, gid } = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : os.userInfo();
  const options = { uid, gid, cwd: folder };
  fs.chownSync(folder, uid, gid);
  const run = (program: string, ...args: string[]): string =>
    execFileSync(program, args, { ...options, stdio: "pipe", encoding: "utf8" }).trim();
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail -days 2`;
  run("openssl", ...`${request} -addext subjectAltName=IP:${HOST} -keyout key.pem -out certificate.pem`.split(" "));

  const [imapPort, smtpPort] = await Promise.all([freePort(), freePort()]);
  const setup = { folder, imapPort, smtpPort, uid, gid, user: run("id", "-un"), group: run("id", "-gn") };
  fs.writeFileSync(path.join(folder, "dovecot.conf"), dovecotConfiguration(setup));
  fs.writeFileSync(path.join(folder, "exim.conf"), eximConfiguration(setup));

  async function start(name: string, port: number, ...args: string[]): Promise<() => Promise<void>> {
    const server = spawn(find(name) ?? name, [...args, path.join(folder, `${name}.conf`)], {
      ...options,
      stdio: ["ignore", "ignore", "pipe"],
    });
    let complaints = "";
    server.stderr.on("data", (chunk) => (complaints += chunk));
    const exited = once(server, "exit");
    await until(`${name} greets`, () => {
      if (server.exitCode !== null) throw new Error(`${name} did not start: ${complaints}`);
      const socket = net.connect(port, HOST);
      return once(socket, "data")
        .catch(() => undefined)
        .finally(() => socket.destroy());
    });
    return async () => {
      server.kill();
      await exited;
    };
  }

  const startDovecot = (): Promise<() => Promise<void>> => start("dovecot", imapPort, "-F", "-c");
  const stopExim = await start("exim", smtpPort, "-bdf", "-C");
  let stopDovecot = await startDovecot().catch(async (error) => {
    await stopExim();
    throw error;
  });
  const certificate = fs.readFileSync(path.join(folder, "certificate.pem"), "utf8");
  const smtp = nodemailer.createTransport({
    ...{ host: HOST, port: smtpPort, ignoreTLS: true },
    auth: { user: MAINTAINER_ADDRESS, pass: MAIL_PASSWORD },
  });

  async function asOwner<Result>(user: string, action: (client: ImapFlow) => Promise<Result>): Promise<Result> {
    const auth = { user, pass: MAIL_PASSWORD };
    const client = new ImapFlow({ host: HOST, port: imapPort, secure: false, doSTARTTLS: false, auth, logger: false });
    await client.connect();
    await client.mailboxOpen("INBOX");
    return action(client).finally(() => client.logout());
  }

  return {
    settings: {
      ...{ address: FARHAND_ADDRESS, password: MAIL_PASSWORD, certificate },
      ...{ imapHost: HOST, imapPort, smtpHost: HOST, smtpPort },
    },
    asOwner,
    async post(raw, to = FARHAND_ADDRESS) {
      const { response } = await smtp.sendMail({ envelope: { from: MAINTAINER_ADDRESS, to }, raw });
      // Exim delivers each message in a process of its own, so a later one could otherwise overtake it.
      const spooled = path.join(folder, "spool/input", `${response.split("id=")[1]}-H`);
      await until("Exim has delivered it", () => !fs.existsSync(spooled));
    },
    inbox: (address) =>
      asOwner(address, async (client) => {
        const messages = await client.fetchAll({ all: true }, { source: true });
        return Promise.all(messages.map(({ source }) => PostalMime.parse(source ?? "")));
      }),
    async rebuild(address) {
      await stopDovecot();
      const maildir = path.join(folder, "mail", address.split("@")[0] ?? "");
      for (const name of fs.readdirSync(maildir)) {
        if (/^dovecot(\.index|\.list|-uidlist)/.test(name)) fs.rmSync(path.join(maildir, name));
      }
      stopDovecot = await startDovecot();
    },
    async stop() {
      await Promise.all([stopDovecot(), stopExim()]);
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

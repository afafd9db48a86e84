import { once } from "node:events";
import { createServer } from "node:http";
import net, { type AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { rootCertificates } from "node:tls";
import { Undeliverable } from "@farhand/channels";
import { calendar } from "@farhand/channels/calendar/index";
import { sendPrivateMail } from "@farhand/channels/email/index";
import { Smtp } from "@farhand/channels/email/smtp";
import { call, startFarhand, type TestFarhand, triggersIn, until } from "@farhand/testkit";
import {
  composeMail,
  FARHAND_ADDRESS,
  FULL_ADDRESS,
  GONE_ADDRESS,
  hasMailServers,
  icsOf,
  icsTime,
  MAIL_PASSWORD,
  MAINTAINER_ADDRESS,
  type MailServers,
  signedMail,
  startMailServers,
} from "@farhand/testkit/mail/index";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { addAddresses, COLLEAGUE_ADDRESS, email, OUTSIDER_ADDRESS, scriptWith } from "./email-scene.ts";

const RESULT = "**Done.** <script>x</script> ![](https://else.test/pixel)";
const rule = {
  name: "Meetings",
  when: "An invitation",
  brief: "Draft the answer.",
  scope: "read",
  silent: true,
  auto: true,
} as const;
const script = scriptWith(
  () => call("report", { status: "ready", text: RESULT }),
  ({ text }) => triggersIn(text).map(({ id }) => call("match_rule", { trigger: id, rule: "Meetings" })),
);

describe.skipIf(!hasMailServers())("with Dovecot and Exim", () => {
  let servers: MailServers;
  let farhand: TestFarhand;

  const triggers = () => farhand.store.db.selectFrom("triggers").selectAll().orderBy("seq").execute();
  const arrived = (text) =>
    until(`"${text}" is a Trigger`, async () => (await triggers()).find((each) => each.text.includes(text)));
  const inbox = async (subject, address = MAINTAINER_ADDRESS) =>
    (await servers.inbox(address)).filter((each) => each.subject === `Re: ${subject}`);
  const received = (subject, count, address?) =>
    until(`${count} replies to "${subject}" arrive`, async () => {
      const mails = await inbox(subject, address);
      return mails.length >= count && mails;
    });
  const connect = (changes = {}) =>
    farhand.sources.save(farhand.teamId, "email", "Email", { ...servers.settings, ...changes });
  const check = async (changes) => {
    const settings = email.settings.parse({ ...servers.settings, ...changes });
    const [{ source }] = await farhand.sources.ofTeam(farhand.teamId, "email");
    return email.connect({ ...source, settings }).check();
  };

  /** Mail is read in order, so once this is in, so is everything before it. */
  async function settle() {
    const text = `mark ${Math.random()}`;
    await servers.post(await composeMail({ from: OUTSIDER_ADDRESS, text, headers: { Precedence: "bulk" } }));
    await arrived(text);
    const waiting = farhand.store.db.selectFrom("replies").select("id").where("state", "in", ["wording", "pending"]);
    await until(
      "nothing is left to do",
      async () => (await triggers()).every(({ owner }) => !owner) && (await waiting.execute()).length === 0,
    );
  }

  beforeAll(async () => {
    [servers, farhand] = await Promise.all([startMailServers(), startFarhand({ channels: [email, calendar], script })]);
    await addAddresses(farhand);
    const history = await signedMail({ text: "Work: from before" });
    await servers.asOwner(FARHAND_ADDRESS, (client) => client.append("INBOX", history));
    await connect();
    await until(
      "the mailbox is open",
      async () => (await farhand.sources.rows().where("kind", "=", "email").execute())[0].cursor,
    );
  });
  afterAll(async () => {
    await farhand?.close();
    await servers?.stop();
  });

  test("a reply threads, in text and safe HTML, to the Members alone", async () => {
    const ids = { messageId: "<ask@team.test>", references: "<root@team.test>" };
    const others = { cc: [COLLEAGUE_ADDRESS, OUTSIDER_ADDRESS], replyTo: OUTSIDER_ADDRESS };
    await servers.post(await signedMail({ subject: "AW: Überblick", text: "Work: threading", ...ids, ...others }));
    const [ack, result] = await received("Überblick", 2, COLLEAGUE_ADDRESS);
    expect(ack.text).toMatch(/^On it/);
    expect(result).toMatchObject({ inReplyTo: ids.messageId, text: expect.stringContaining(RESULT) });
    expect(result.references?.split(/\s+/)).toEqual([ids.references, result.messageId, ids.messageId]);
    expect(result.to?.map(({ address }) => address)).toEqual([COLLEAGUE_ADDRESS, MAINTAINER_ADDRESS]);
    expect(result.headers).toContainEqual(expect.objectContaining({ key: "auto-submitted", value: "auto-replied" }));
    expect(result.html).toContain("<strong>Done.</strong>");
    expect(result.html).not.toMatch(/<script|<img/);
    expect(await servers.inbox(OUTSIDER_ADDRESS)).toEqual([]);

    // A mail program that drops every reference still finds the Thread.
    const to = result.replyTo?.[0].address;
    await servers.post(await signedMail({ to, subject: "Something else", text: "And the docs?" }), to);
    expect((await arrived("And the docs?")).threadId).toBe((await arrived("Work: threading")).threadId);
  });

  test("its own mail echoed under an alias, and the request redelivered a day later, make one Ticket and one result", async () => {
    const request = await signedMail({ subject: "Echo", text: "Work: once" });
    await servers.post(request);
    const [, { messageId, text, references }] = await received("Echo", 2);
    // The worst alias is one that a Member holds, on a server that signs for it and strips Farhand's marks.
    await servers.post(await signedMail({ from: COLLEAGUE_ADDRESS, subject: "Re: Echo", messageId, references, text }));
    const later = Buffer.concat([Buffer.from("Received: by relay\r\n"), request]);
    await servers.asOwner(FARHAND_ADDRESS, (client) =>
      client.append("INBOX", later, [], new Date(Date.now() + 86_400_000)),
    );
    await settle();

    const { threadId } = await arrived("Work: once");
    const inThread = (await triggers()).filter((each) => each.threadId === threadId);
    expect(inThread.map(({ reason }) => reason)).toEqual([expect.stringMatching(/^Opened T/), "Mail from a Farhand."]);
    expect((await inbox("Echo")).map((each) => each.text?.slice(0, 5))).toEqual(["On it", "**Don"]);
  });

  test.each([
    ["marked", { "Auto-Submitted": "auto-replied" }, 1],
    ["unmarked", {}, 3],
  ])("a Member's %s vacation responder does not loop", async (subject, headers, replies) => {
    await servers.post(await signedMail({ subject, text: `Is it ${subject}?` }));
    for (let answered = 0; answered < 10; answered++) {
      await settle();
      const reply = (await received(subject, Math.min(answered + 1, replies)))[answered];
      if (!reply) break;
      const text = "I am away until Monday, and will read this then.";
      await servers.post(await signedMail({ subject: reply.subject, inReplyTo: reply.messageId, text, headers }));
    }
    expect(await inbox(subject)).toHaveLength(replies);
  });

  test("two Farhands on one thread, each a Member of the other's Team, do not loop", async () => {
    const other = await startFarhand({ channels: [email], script });
    const address = "archive@team.test";
    await addAddresses(other);
    for (const [{ store, teamId, owner }, externalId] of [
      [farhand, address],
      [other, FARHAND_ADDRESS],
    ] as const) {
      await store.db
        .insertInto("identities")
        .values({ teamId, realm: "email", externalId, memberId: owner.id, handle: "" })
        .execute();
    }
    const { id } = await other.sources.save(other.teamId, "email", "Email", { ...servers.settings, address });
    await until("its mailbox is open", async () => (await other.sources.get(id))?.source.readCursor());
    const raw = await signedMail({ to: [FARHAND_ADDRESS, address], subject: "Both", text: "Who is there?" });
    await Promise.all([servers.post(raw), servers.post(raw, address)]);

    for (const { store } of [farhand, other]) {
      const heard = store.db.selectFrom("triggers").select("reason").where("text", "like", "Answer to: Who is there?%");
      await expect.poll(() => heard.execute()).toEqual([{ reason: "Mail from a Farhand." }]);
    }
    await received("Both", 2);
    await settle();
    await other.close();
    expect(await inbox("Both")).toHaveLength(2);
  });

  test("a silent rule's draft for an invitation reaches the invited Member, and not its organiser", async () => {
    await farhand.setPolicy({ gate: { default: "candidate", people: ["*"] }, rules: [rule] });
    const icalEvent = {
      method: "REQUEST",
      content: icsOf(["UID:1 | SUMMARY:Planning | DTSTART:20270705T100000Z"], "METHOD:REQUEST"),
    };
    await servers.post(
      await composeMail({
        from: OUTSIDER_ADDRESS,
        to: [FARHAND_ADDRESS, MAINTAINER_ADDRESS],
        subject: "Planning",
        icalEvent,
      }),
    );
    expect((await received("Planning", 1))[0].text).toContain("Done.");
    expect(await servers.inbox(OUTSIDER_ADDRESS)).toEqual([]);
    await farhand.setPolicy({});
  });

  test("a silent rule prepares for a meeting in a feed, and its result is mailed", async () => {
    const feed = icsOf([`UID:2 | SUMMARY:Review | DTSTART:${icsTime(new Date(Date.now() + 3_600_000))}`]);
    const host = createServer((_, response) => response.end(feed));
    await once(host.listen(0, "127.0.0.1"), "listening");
    vi.stubEnv("FARHAND_ALLOW_PRIVATE_HOSTS", "127.0.0.1");
    await farhand.setPolicy({ gate: { default: "candidate", bots: ["calendar"] }, rules: [rule] });
    const url = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
    const { id } = await farhand.sources.save(farhand.teamId, "calendar", "Ours", {
      url,
      leadMinutes: 90,
      notify: COLLEAGUE_ADDRESS,
    });
    const result = expect.objectContaining({ subject: "Review", text: expect.stringContaining("Done.") });
    await expect.poll(() => servers.inbox(COLLEAGUE_ADDRESS)).toContainEqual(result);
    await settle();
    await farhand.sources.remove(farhand.teamId, id);
    await farhand.setPolicy({});
    host.close();
  });

  test("a reply that bounces is marked undeliverable, and the bounce gets no answer", async () => {
    const { store, teamId, owner } = farhand;
    const identity = { teamId, realm: "email", externalId: FULL_ADDRESS, memberId: owner.id, handle: "" };
    await store.db.insertInto("identities").values(identity).execute();
    await servers.post(await signedMail({ from: FULL_ADDRESS, text: "Can you reach me?" }));
    const { threadId } = await arrived("Can you reach me?");
    const replies = store.db.selectFrom("replies").select(["state", "problem"]).where("threadId", "=", threadId);
    const expected = [{ state: "undeliverable", problem: expect.stringContaining(`bounced from ${FULL_ADDRESS}`) }];
    await expect.poll(() => replies.execute()).toEqual(expected);
    await settle();
    expect(await replies.execute()).toEqual(expected);
  });

  test("a sign-in link is mailed, and is not kept when it comes back", async () => {
    const letter = { to: COLLEAGUE_ADDRESS, subject: "Re: Sign in", markdown: "SECRET-LINK" };
    expect(await sendPrivateMail(farhand, farhand.teamId, letter)).toBe(true);
    const [{ messageId }] = await received("Sign in", 1, COLLEAGUE_ADDRESS);
    await servers.post(
      await composeMail({ from: "mailer-daemon@team.test", text: `Message-ID: ${messageId}\n\nSECRET-LINK` }),
    );
    await servers.post(await signedMail({ inReplyTo: messageId, text: "Thanks!\n> SECRET-LINK" }));
    await arrived("Thanks!");
    expect(JSON.stringify(await triggers())).not.toContain("SECRET-LINK");
    await expect(sendPrivateMail(farhand, farhand.teamId, { ...letter, to: GONE_ADDRESS })).rejects.toThrow(
      /refused.*No such user/,
    );
  });

  test("a refusal of one recipient is not taken for delivery, and a missing password is not final", async () => {
    const smtp = (changes = {}) =>
      new Smtp(email.settings.parse({ ...servers.settings, ...changes }), async () => undefined);
    const to = [COLLEAGUE_ADDRESS, GONE_ADDRESS];
    const letter = { to, subject: "Re: Some", markdown: "Hello", messageId: "<some@team.test>" };
    const failure = (sending) =>
      sending.then(expect.unreachable, (error) => [error instanceof Undeliverable, error.message]);

    expect(await failure(smtp().send(letter))).toEqual([
      true,
      expect.stringMatching(/gone@team.test \(550 No such user/),
    ]);
    await received("Some", 1, COLLEAGUE_ADDRESS);
    expect(await failure(smtp({ imapHost: "", password: "" }).send(letter))).toEqual([
      false,
      expect.stringMatching(/Authentication required.*user name and password/),
    ]);
  });

  test("a send whose answer is lost arrives twice, with one Message-ID", async () => {
    await settle();
    let cut = false;
    const proxy = net.createServer((client) => {
      const server = net.connect(Number(servers.settings.smtpPort), "127.0.0.1");
      for (const socket of [client, server]) socket.on("error", () => {});
      client.pipe(server);
      server.on("data", (data) => {
        if (cut || !data.includes("250 OK id=")) return void client.write(data);
        cut = true;
        client.destroy();
        server.destroy();
      });
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    await connect({ smtpPort: (proxy.address() as AddressInfo).port, certificate: "" });
    await servers.post(await signedMail({ subject: "Doubt", text: "Once?" }));
    const [first, second] = await received("Doubt", 2);
    expect(second.messageId).toBe(first.messageId);
    await settle();
    await connect();
    proxy.close();
  });

  test("what cannot be read is recorded, and holds up nothing", async () => {
    const huge = `From: ${OUTSIDER_ADDRESS}\r\nSubject: Huge\r\n\r\n${`${"x".repeat(998)}\r\n`.repeat(2100)}`;
    await servers.asOwner(FARHAND_ADDRESS, async (client) => {
      for (const raw of ["\u0001 not mail\r\n", huge]) await client.append("INBOX", raw);
    });
    await settle();
    const reasons = (await triggers()).slice(-3, -1).map(({ reason }) => reason);
    expect(reasons).toEqual([expect.stringMatching(/no From/), expect.stringMatching(/Attach it/)]);
  });

  test("after downtime and new UIDs, missed mail is read once, and history never", async () => {
    await settle();
    const before = await triggers();
    await farhand.close();
    const missed = await Promise.all(
      [1, 2, 3].map((each) => composeMail({ from: OUTSIDER_ADDRESS, text: `Missed ${each}` })),
    );
    const validity = () =>
      servers.asOwner(FARHAND_ADDRESS, async ({ mailbox }) => (mailbox ? mailbox.uidValidity : 0n));
    const old = await validity();
    await servers.asOwner(FARHAND_ADDRESS, async (client) => {
      for (const raw of [...missed, missed[0]]) await client.append("INBOX", raw);
    });
    await servers.rebuild(FARHAND_ADDRESS);
    expect(await validity()).not.toBe(old);
    farhand = await startFarhand({ channels: [email], script, database: farhand.database });
    await settle();

    const texts = (await triggers()).map(({ text }) => text);
    expect(texts.slice(before.length, -1).sort()).toEqual(["Missed 1", "Missed 2", "Missed 3"]);
    expect(texts).not.toContain("Work: from before");
  });

  test("it reconnects by itself when the server restarts", async () => {
    await servers.rebuild(FARHAND_ADDRESS);
    await servers.post(await signedMail({ subject: "Back", text: "Still there?" }));
    expect((await received("Back", 1))[0].text).toContain("Answer to: Still there?");
  });

  test("the check names what is wrong", async () => {
    expect(await check({ certificate: String(servers.settings.certificate).replaceAll("\n", " ") })).toMatch(
      /^Reads mail.*Sends/,
    );
    await expect(check({ password: "wrong" })).rejects.toThrow(/Cannot read.*user name and password/);
    await expect(check({ smtpPassword: "wrong" })).rejects.toThrow(/Cannot send.*user name and password/);
    await expect(check({ folder: "Absent" })).rejects.toThrow(/Cannot read Absent/);
    for (const only of [{ imapHost: "" }, { smtpHost: "" }]) {
      await expect(check({ ...only, certificate: rootCertificates[0] })).rejects.toThrow(/self.signed/);
    }
  });

  test("OAuth signs in to both servers with one token, and goes on with each new refresh token", async () => {
    const grants: unknown[] = [];
    const issuer = createServer(async (request, response) => {
      const form = new URLSearchParams(await readText(request));
      grants.push(form.get("refresh_token") ?? form.get("grant_type"));
      const refresh_token = form.has("refresh_token") ? `${form.get("refresh_token")}+` : undefined;
      if (form.get("refresh_token") === "revoked") response.writeHead(400).end('{"error":"invalid_grant"}');
      else response.end(JSON.stringify({ access_token: MAIL_PASSWORD, expires_in: 3600, refresh_token }));
    });
    await once(issuer.listen(0, "127.0.0.1"), "listening");
    const oauth = {
      password: "",
      oauthClientId: "id",
      oauthTokenUrl: `http://127.0.0.1:${(issuer.address() as AddressInfo).port}`,
    };
    for (const given of ["good", "good", "good", "other"]) await check({ ...oauth, oauthRefreshToken: given });
    await check(oauth);
    expect(grants).toEqual(["good", "good+", "good++", "other", "client_credentials"]);
    await expect(check({ ...oauth, oauthRefreshToken: "revoked" })).rejects.toThrow(/invalid_grant/);
    issuer.close();
  });
});

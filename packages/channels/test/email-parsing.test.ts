import { composeMail } from "@farhand/testkit/mail/index";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { automaticReason } from "../src/email/automatic.ts";
import { fingerprint, readMail, Unreadable } from "../src/email/message.ts";
import { splitQuoted } from "../src/email/quotes.ts";
import { EmailSettings, security, settingsFromEnv } from "../src/email/settings.ts";

const HISTORIES = [
  "Le 4 janv. 2027 à 09:00, Outsider a\u00a0e\u0301crit\u00a0:\n\n> OLD",
  "On Mon, 4 Jan 2027 at 09:00, Outsider <outsider@else.test> wrote:\n\n> OLD",
  "On Mon, 4 Jan 2027 at 09:00, Outsider <\noutsider@else.test> wrote:\n\n> OLD",
  "On Mon, 4 Jan 2027 at 09:00, Outsider <outsider@else.test> wrote:\n\nOLD",
  "Am 04.01.2027 um 09:00 schrieb Outsider:\n> OLD",
  "Le 4 janv. 2027 à 09:00, Outsider <outsider@else.test> a écrit :\n> OLD",
  "Outsider <outsider@else.test> 于2027年1月4日周一 09:00写道：\n> OLD",
  "ma 4.1.2027 klo 9.00 Outsider <outsider@else.test> kirjoitti:\n> OLD",
  "________________________________\nFrom: Outsider\nSent: Monday, January 4, 2027 9:00 AM\nTo: Team\n\nOLD",
  "Von: Outsider <outsider@else.test>\nGesendet: Montag\nAn: Team\nBetreff: Outsider\n\nOLD",
  "发件人：Outsider <outsider@else.test>\n发送时间：2027年1月4日\n主题：Outsider\n\nOLD",
  "*From:* Outsider <outsider@else.test>\n*Sent:* Monday\n*To:* Team\n\nOLD",
  "---------- Forwarded message ---------\nFrom: Outsider <outsider@else.test>\n\nOLD",
  "Begin forwarded message:\n\nFrom: Outsider\n\nOLD",
  "--\nOutsider Ltd\nOLD",
];
const keysOf = async (forms) =>
  new Set(await Promise.all(forms.map(async (form) => fingerprint(await readMail(Buffer.from(form))))));

describe("new text and history", () => {
  test.each(HISTORIES)("history is cut at %j", (history) => {
    expect(splitQuoted(`Fix the build.\n\n${history}`)).toEqual({ own: "Fix the build.", quoted: history });
  });

  test.each([
    "From: the login page\nTo: the dashboard\nResult: it hangs",
    "Run this:\n```\n> vitest run\nFAIL\n```\nand fix it.",
    "On 2027-01-04 the customer wrote:\nplease add dark mode",
    "Two things\n----------\nFirst the tests.\n\n--- a/file.ts\n+++ b/file.ts",
    "Look at this.\nSent from my laptop\nand it fails there too.",
  ])("the sender's own words stay: %j", (text) => {
    expect(splitQuoted(text)).toEqual({ own: text, quoted: "" });
  });

  test("answers between quoted lines are all kept", () => {
    const text = "On 4 Jan 2027, Farhand wrote:\n> Which database?\nPostgres.\n\n> Which port?\n5433.";
    expect(splitQuoted(text).own).toBe("Postgres.\n\n5433.");
  });

  test("an unclosed code fence does not make history the sender's", () => {
    expect(splitQuoted(`See\n\`\`\`\n\n${HISTORIES[0]}`).own).not.toContain("OLD");
  });

  test("no line is lost or doubled, whatever the line endings", () => {
    const line = fc.constantFrom("Fix it.", "", "> quoted", "```", "-- ", ...HISTORIES);
    const linesOf = (text) => (text.match(/\S(.*\S)?/g) ?? []).sort();
    fc.assert(
      fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
        const text = lines.join("\n");
        const { own, quoted } = splitQuoted(text);
        expect(linesOf(`${own}\n${quoted}`)).toEqual(linesOf(text));
        expect(splitQuoted(text.replaceAll("\n", "\r\n"))).toEqual({ own, quoted });
      }),
      { seed: 1 },
    );
  });
});

describe("reading a message", () => {
  test("HTML keeps its links and table rows, and its blockquote is history", async () => {
    const html = `<style>p{}</style><h1>Bug</h1><p>See <a href="https://ci.test/7">the run</a></p>
      <table><tr><td>a</td><td>1</td></tr><tr><td>b</td><td>2</td></tr></table><blockquote>OLD</blockquote>`;
    const mail = await readMail(await composeMail({ html }));
    expect(mail.text).toBe("Bug\n\nSee the run [https://ci.test/7]\n\na 1\nb 2");
    expect(mail.quoted).toBe("> OLD");
  });

  test("a file's name cannot leave its folder", async () => {
    const names = ["../../.bashrc", "C:\\temp\\a.txt", "..", "résumé.pdf"];
    const attachments = names.map((filename) => ({ filename, content: "x", contentType: "text/plain" }));
    const mail = await readMail(await composeMail({ text: "Files", attachments }));
    expect(mail.attachments.map(({ name }) => name)).toEqual(["bashrc", "a.txt", "part-3.txt", "résumé.pdf"]);
  });

  test("saving it another way, or a relay's additions, leave it the same message", async () => {
    const raw = (await composeMail({ text: "Fix the build.\nToday." })).toString();
    const forms = [
      raw,
      `\uFEFF${raw}`,
      `\r\n\r\n${raw}`,
      raw.replaceAll("\r\n", "\n"),
      raw.replaceAll("\r\n", "\r"),
      `Received: by relay\r\n${raw}Scanned.`,
    ];
    expect((await keysOf(forms)).size).toBe(1);
  });

  test("messages with no id, or the same id, are told apart", async () => {
    const forms = ["", "Message-ID: <1@a>\n"].flatMap((id) =>
      ["one", "two"].map((text) => `From: a@b.test\n${id}\n${text}`),
    );
    expect((await keysOf(forms)).size).toBe(4);
  });

  test("damaged mail is read or refused, and nothing else", async () => {
    const raw = await composeMail({ text: "é", html: "<p>é</p>", attachments: [{ filename: "a", content: "b" }] });
    const damage = fc.array(fc.tuple(fc.nat(raw.length - 1), fc.nat(255)), { maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(damage, async (changes) => {
        const copy = Buffer.from(raw);
        for (const [at, byte] of changes) copy[at] = byte;
        await readMail(copy).then(
          ({ text }) => expect(text).toBeTypeOf("string"),
          (error) => expect(error).toBeInstanceOf(Unreadable),
        );
      }),
      { seed: 1 },
    );
  });

  test("a body past the limit is refused with a remedy", async () => {
    await expect(readMail(Buffer.from(`From: a@b.test\n\n${"x".repeat(2_000_001)}`))).rejects.toThrow(/Attach it/);
  });

  test.each([
    ["Auto-Submitted: auto-generated (Exchange)", true],
    ["Auto-Submitted: no (a person)", false],
    ["Return-Path: <>", true],
    ["Precedence: Bulk", true],
    ["List-Id: <dev.team.test>", true],
    ["X-Auto-Response-Suppress: DR, OOF", true],
    ["X-Auto-Response-Suppress: OOF", false],
    ["X-GitHub-Reason: mention", true],
    ["X-Farhand: 1", true],
    ["Subject: Automatic reply: Fix it", true],
    ["Subject: Out of office page is broken", false],
  ])("%s is automatic: %s", async (header, automatic) => {
    const mail = await readMail(Buffer.from(`From: maintainer@team.test\n${header}\n\nHello`));
    expect(Boolean(automaticReason(mail, "farhand@team.test", false))).toBe(automatic);
  });
});

describe("settings", () => {
  test("none are needed, and blank or padded ones are as clean ones", () => {
    expect(EmailSettings.parse({ address: " Farhand@Team.test ", imapHost: "", smtpPort: "" })).toEqual({
      ...EmailSettings.parse({}),
      address: "farhand@team.test",
    });
  });

  test("come from the environment, whose faults are named", () => {
    const env = {
      FARHAND_EMAIL_ADDRESS: "f@team.test",
      FARHAND_EMAIL_SMTP_PORT: "465",
      FARHAND_EMAIL_PLUS_ADDRESSING: "0",
    };
    expect(settingsFromEnv(env)).toMatchObject({ address: "f@team.test", smtpPort: 465, plusAddressing: false });
    expect(settingsFromEnv({})).toBeUndefined();
    expect(() => settingsFromEnv({ ...env, FARHAND_EMAIL_IMAP_HOST: "imap.team.test" })).toThrow(
      /FARHAND_EMAIL_PASSWORD/,
    );
  });

  test("a server on another host must offer TLS", () => {
    const settings = EmailSettings.parse({});
    expect(security(settings, "mail.team.test", false)).toMatchObject({ secure: false, startTls: true });
    expect(security(settings, "127.0.0.1.team.test", false)).toMatchObject({ startTls: true });
    expect(security(settings, "mail.team.test", true)).toMatchObject({ secure: true });
    expect(security(settings, "localhost", false)).toMatchObject({ secure: false, startTls: false });
  });
});

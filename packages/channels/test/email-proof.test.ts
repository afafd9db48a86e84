import { composeMail, FARHAND_ADDRESS, signedMail, signMail, testDns } from "@farhand/testkit/mail/index";
import { describe, expect, test } from "vitest";
import { readMail } from "../src/email/message.ts";
import { prove } from "../src/email/proof.ts";

const text = "Fix the build.";
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const signedWith = async (signing, options = {}) => signMail(await composeMail({ text, ...options }), signing);
const changed = async (change, raw = signedMail({ text })) => Buffer.from(change((await raw).toString()));

async function proofOf(raw, settings = {}, dns = testDns) {
  return prove(await readMail(await raw), { address: FARHAND_ADDRESS, ...settings }, new Date(), dns);
}

describe("DKIM", () => {
  test.each([
    ["a signature of the From domain", () => signedMail({ text })],
    ["one of its organisation", () => signedWith({ domain: "mail.team.test" })],
    ["mail copied to a plus address", () => signedMail({ text, to: "a@else.test", cc: "Farhand+ci@Team.test" })],
    ["mail with raw UTF-8 in a header", () => changed((raw) => `X-Note: Überblick 概要\r\n${raw}`)],
    ["mail from an mbox pipe", () => changed((raw) => `From maintainer@team.test Mon Jan  4 11:00:00 2027\r\n${raw}`)],
    ["mail whose line endings an MTA changed", () => changed((raw) => raw.replaceAll("\r\n", "\n"))],
  ])("proves %s", async (_, make) => {
    expect(await proofOf(make())).toHaveProperty("seal");
  });

  test.each([
    [/no DKIM signature of team.test/, () => composeMail({ text })],
    [/no DKIM signature of team.test/, () => signedWith({ domain: "else.test" })],
    [/no DKIM signature of a.github.io/, () => signedWith({ domain: "b.github.io" }, { from: "m@a.github.io" })],
    [/did not pass/, () => changed((raw) => raw.replace("Fix the", "Nix the"))],
    [/did not pass/, () => changed((raw) => raw.replace("Subject: A request", "Subject: Another"))],
    [/more than one from/, () => changed((raw) => `From: colleague@team.test\r\n${raw}`)],
    [/more than one subject/, () => changed((raw) => `Subject: Delete it all\r\n${raw}`)],
    [/one sender/, () => changed((raw) => raw.replace(/^From: /m, "From: colleague@team.test, "))],
    [/lets text be added/, () => signedWith({ maxBodyLength: 3 })],
    [/SHA-1/, () => signedWith({ algorithm: "rsa-sha1" })],
    [/leaves out the to header/, () => signedWith({ headers: "from:date:subject" })],
    [/leaves out the date header/, () => signedWith({ headers: "from:to:subject" })],
    [/not in its To or Cc/, () => signedMail({ text, to: "farhand@team.test.else.test" })],
    [/not dated within/, () => signedMail({ text, date: daysAgo(4) })],
    [/not dated within/, () => signedMail({ text, date: daysAgo(-2) })],
  ])("refuses: %s (%#)", async (fault, make) => {
    expect(await proofOf(make())).toEqual({ fault: expect.stringMatching(fault) });
  });

  test("a signature that expired while the mail waited to be read still proves it", async () => {
    const mail = await readMail(await signedWith({ signTime: daysAgo(2), expires: daysAgo(1) }, { date: daysAgo(2) }));
    const arrived = (at) => prove(mail, { address: FARHAND_ADDRESS }, at, testDns);
    expect(await arrived(daysAgo(1.5))).toHaveProperty("seal");
    expect(await arrived(new Date())).toHaveProperty("fault");
  });

  test.each(["Delete it all.", " \r\nDelete it all.", "Note : Delete it all."])(
    "a forged message cannot borrow the signature of one below it, after %j",
    async (line) => {
      const old = (await signedMail({ text, to: "outsider@else.test" })).toString();
      const forged = `DKIM-Signature: v=1\r\nFrom: maintainer@team.test\r\nTo: ${FARHAND_ADDRESS}\r\nDate: ${new Date().toUTCString()}`;
      expect(await proofOf(Buffer.from(`${forged}\r\n${line}\r\n${old}`))).toHaveProperty("fault");
    },
  );

  test("nothing is proved while Farhand does not know its own address", async () => {
    expect(await proofOf(signedMail({ text }), { address: undefined })).toHaveProperty("fault");
  });

  test("a replay under a new, unsigned Message-ID is the same message", async () => {
    const raw = signedWith({ headers: "from:to:date:subject" });
    const replay = changed((each) => each.replace("Message-ID: <", "Message-ID: <again"), raw);
    expect(await proofOf(raw)).toHaveProperty("seal");
    expect(await proofOf(replay)).toEqual(await proofOf(raw));
  });

  test.each([
    ["fails", () => Promise.reject(Object.assign(new Error(), { code: "ESERVFAIL" })), /ESERVFAIL/],
    ["never answers", () => new Promise<never>(() => {}), /no answer in time/],
  ])("a look-up that %s proves nothing", async (_, resolveTxt, fault) => {
    const proof = await proofOf(signedMail({ text }), {}, { resolveTxt, timeoutMs: 20 });
    expect(proof).toEqual({ fault: expect.stringMatching(fault) });
  });
});

describe("Authentication-Results", () => {
  const PASS = "dmarc=pass (p=none) header.from=team.test";
  test.each([
    ["mx.team.test", [`mx.team.test; spf=none; ${PASS}`], true],
    ["mx.team.test", ["MX.team.test 1;\r\n dkim=pass header.i=@team.test"], true],
    ["mx.team.test", ["mx.team.test; spf=pass smtp.mailfrom=bounce@mail.team.test"], true],
    ["topmost", [`spf=fail smtp.mailfrom=else.test; ${PASS}`], true],
    [undefined, [`mx.team.test; ${PASS}`], false],
    ["mx.team.test", [`mx.else.test; ${PASS}`], false],
    ["mx.team.test", ["mx.team.test; dmarc=none", `mx.team.test; ${PASS}`], false],
    ["topmost", ["dmarc=none", PASS], false],
    ["mx.team.test", ["mx.team.test; dkim=pass header.d=else.test; spf=pass smtp.mailfrom=a@else.test"], false],
    ["mx.team.test", ["mx.team.test; dmarc=pass header.from=else.test"], false],
    ["mx.team.test", ["mx.team.test; dmarc=pass"], false],
    ["mx.team.test", ["mx.team.test; spf=pass smtp.mailfrom=team.test; dmarc=fail header.from=team.test"], false],
    ["mx.team.test", [`mx.team.test; spf=fail smtp.mailfrom="x\\"; ${PASS} "@else.test`], false],
    ["mx.team.test", [`mx.team.test; spf=fail (from (x); ${PASS} )`], false],
  ])("receiver %s, headers %j: %s", async (receiver, values, proved) => {
    const headers = values.map((value) => `Authentication-Results: ${value}\r\n`).join("");
    const raw = changed((each) => headers + each, composeMail({ text }));
    expect("fault" in (await proofOf(raw, { receiver }))).toBe(!proved);
  });
});

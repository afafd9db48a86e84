import { confirmClaim, openClaims } from "@farhand/channels/email/index";
import { getTrigger } from "@farhand/engine";
import { call, startFarhand, type TestFarhand } from "@farhand/testkit";
import {
  composeMail,
  FARHAND_ADDRESS,
  icsOf,
  MAINTAINER_ADDRESS,
  mailSamples,
  signedMail,
  signMail,
} from "@farhand/testkit/mail/index";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { addAddresses, email, OUTSIDER_ADDRESS, scriptWith } from "./email-scene.ts";

let farhand: TestFarhand;
let colleague: TestFarhand["owner"];

beforeAll(async () => {
  farhand = await startFarhand({
    channels: [email],
    script: scriptWith(() => call("ask", { question: "Which way?" })),
  });
  colleague = await addAddresses(farhand);
  await farhand.sources.save(farhand.teamId, "email", "Email", { address: FARHAND_ADDRESS });
});
afterAll(() => farhand.close());

const triggerOf = (id) => getTrigger({ db: farhand.store.db, teamId: farhand.teamId }, id);
const filesOf = (id) =>
  farhand.store.db.selectFrom("attachments").selectAll().where("triggerId", "=", id).orderBy("seq").execute();
const claims = (member = farhand.owner) => openClaims(farhand.store.db, member.id).select("triggers.id").execute();

async function post(raw) {
  const request = { headers: {}, query: {}, body: await raw, member: farhand.owner };
  const { status, body } = await farhand.sources.receive("email", undefined, request);
  expect(status).toBe(202);
  return triggerOf(body?.trigger);
}

describe("messages from public test suites", () => {
  const samples = mailSamples();
  const FILES = {
    "forward-attached.eml": ["ForwardedMessage.eml", "broken.pdf"],
    "attachment-pdf.eml": ["broken.pdf"],
    "attachment-non-ascii-name.eml": ["ciële.txt"],
    "attachment-only.eml": ["blah.gz"],
  };
  if (samples.length === 0) test.skip("skipped, because ../shared/emails is absent", () => {});

  test.each(samples)("$file", async ({ file, raw, written, quoted }) => {
    const trigger = await post(raw);
    if (written) expect(trigger.text).toContain(written);
    else expect(trigger.text).toBe("");
    if (written === "Hello") expect(trigger.text).toBe("Hello");
    if (quoted) {
      expect(trigger.text).not.toContain(quoted);
      expect(trigger.quoted).toContain(quoted);
    }
    if (FILES[file]) expect((await filesOf(trigger.id)).map(({ name }) => name)).toEqual(FILES[file]);
    expect(trigger.reason).toMatch(/^bounce/.test(file) ? /bounce/ : /^auto/.test(file) ? /automatic/ : /Member/);
    expect(trigger).toMatchObject({ strength: "not_admitted", memberId: null });
    expect((await post(raw)).id).toBe(trigger.id);
  });
});

describe("Threads", () => {
  test("follow ids in any order of arrival, and not subjects", async () => {
    const mail = (id, references, subject = "Same") =>
      post(composeMail({ from: OUTSIDER_ADDRESS, text: id, subject, messageId: `<${id}@else.test>`, references }));
    const second = await mail("2", "<1@else.test>");
    const chain = [
      await mail("1", undefined),
      await mail("3", "<2@else.test>", "Changed"),
      await mail("4", "<0@a> <3@else.test>"),
    ];
    expect(chain.map(({ threadId }) => threadId)).toEqual(Array(3).fill(second.threadId));
    expect((await mail("5", undefined)).threadId).not.toBe(second.threadId);
  });

  test("a copy is a request only if it names Farhand", async () => {
    const copy = (text) => post(signedMail({ to: OUTSIDER_ADDRESS, cc: FARHAND_ADDRESS, text }));
    expect(
      await copy("See farhand.example or farhand@team.test. Run `farhand doctor`.\n> Farhand, fix it"),
    ).toMatchObject({
      strength: "not_admitted",
    });
    expect(await copy("Over to you, Farhand.")).toMatchObject({ strength: "explicit" });
  });
});

test("the subject reaches the Router and the Worker, with images; history does not", async () => {
  const attachments = [{ filename: "shot.png", content: "pixels" }];
  const text = "Work: see the subject\n\nOn 4 Jan 2027, a@else.test wrote:\n> HISTORY";
  const trigger = await post(signedMail({ subject: "The login page hangs", text, attachments }));
  const asked = (agent) =>
    farhand.model.requests.find((each) => each.agent === agent && each.text.includes(`"${trigger.id}"`));
  await expect.poll(() => asked("worker")).toBeDefined();
  for (const agent of ["router", "worker"]) {
    expect(asked(agent)?.text).toContain("The login page hangs");
    expect(asked(agent)?.text).not.toContain("HISTORY");
  }
  expect(asked("worker")?.messages[0].images).toBe(1);

  const replies = farhand.store.db
    .selectFrom("replies")
    .select(["state", "problem"])
    .where("threadId", "=", trigger.threadId);
  await expect
    .poll(() => replies.execute())
    .toContainEqual({ state: "undeliverable", problem: expect.stringMatching(/no SMTP/) });
});

test("a replay with a header that the signature does not cover is no new request", async () => {
  const raw = await signMail(await composeMail({ text: "Is it done?" }), { headers: "from:to:date:subject" });
  const replay = raw.toString().replace("Message-ID: <", "Message-ID: <again");
  const first = await post(raw);
  expect(first.strength).toBe("explicit");
  expect((await post(Buffer.from(replay))).id).toBe(first.id);
});

test("damaged mail and invitations are stored or refused, and never fail", async () => {
  const event = "UID:1 | SEQUENCE:1 | DTSTART;TZID=Europe/Paris:20270705T100000 | DURATION:PT1H | RRULE:FREQ=DAILY";
  const head = `From: ${OUTSIDER_ADDRESS}\r\nReferences: <1@a>\r\nContent-Type: text/calendar\r\n\r\n`;
  const raw = (
    await signMail(Buffer.from(head + icsOf([event], "METHOD:REQUEST")), { domain: "else.test" })
  ).toString();
  const whole = `To: ${FARHAND_ADDRESS}\r\nDate: ${new Date().toUTCString()}\r\n${raw}`;
  const junk = fc.constantFrom("\0", "\ud800", "99999999999999999999", "-", "\r", "\r\n", ";", "=", '"');
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(400), junk), { maxLength: 3 }), fc.boolean(), async (changes, atEnd) => {
      let damaged = whole;
      for (const [at, text] of changes)
        damaged = damaged.slice(0, atEnd ? -at : at) + text + damaged.slice(atEnd ? -at : at);
      const request = { headers: {}, query: {}, body: Buffer.from(damaged), member: farhand.owner };
      expect([202, 400]).toContain((await farhand.sources.receive("email", undefined, request)).status);
    }),
    { seed: 1, numRuns: 60 },
  );
});

describe("unproved mail with a Member's address", () => {
  const confirm = (member, id) => farhand.command((c) => confirmClaim(c, member, id));

  test("is held until that Member confirms it, and then counts once", async () => {
    const raw = await composeMail({ text: "Work: unsigned", attachments: [{ filename: "log.txt", content: "lines" }] });
    const held = await post(raw);
    expect(held).toMatchObject({ strength: "not_admitted", memberId: null, reason: expect.stringMatching(/no DKIM/) });
    expect([await claims(), await claims(colleague)]).toEqual([[{ id: held.id }], []]);
    await expect(confirm(colleague, held.id)).rejects.toThrow(/waits for you/);

    const { trigger } = await confirm(farhand.owner, held.id);
    expect(await triggerOf(trigger)).toMatchObject({
      strength: "explicit",
      memberId: farhand.owner.id,
      threadId: held.threadId,
    });
    expect((await filesOf(trigger))[0].content.toString()).toBe("lines");
    expect([(await confirm(farhand.owner, held.id)).trigger, (await post(raw)).id]).toEqual([trigger, trigger]);
    expect(await claims()).toEqual([]);
    await expect.poll(async () => (await triggerOf(trigger)).ticketId).toBeTruthy();
    expect((await farhand.ticket((await triggerOf(trigger)).ticketId as string)).untrusted).toBe(false);
  });

  test("cannot stop a Ticket, or take the real message's place", async () => {
    const first = await post(signedMail({ text: "Work: go on", messageId: "<go@team.test>" }));
    await expect.poll(async () => (await triggerOf(first.id)).ticketId).toBeTruthy();
    const ticketId = (await triggerOf(first.id)).ticketId as string;
    await farhand.ticket(ticketId, "waiting_for_answer");
    const stop = {
      text: "Stop\n\nSent from my iPhone",
      inReplyTo: "<go@team.test>",
      messageId: "<stop@team.test>",
      date: new Date(),
    };
    await post(composeMail(stop));
    expect((await farhand.ticket(ticketId)).outcome).toBeNull();
    await post(signedMail(stop));
    expect((await farhand.ticket(ticketId)).outcome).toBe("stopped");
    expect(await claims()).toEqual([]);
  });
});

test("an invitation is for the rules, and its newest version wins", async () => {
  const invite = (sequence, method = "REQUEST") => {
    const event = `UID:meeting | SEQUENCE:${sequence} | SUMMARY:Planning | DTSTART;TZID=Europe/Paris:20270705T100000 | DURATION:PT1H`;
    const icalEvent = { method, content: icsOf([event], `METHOD:${method}`) };
    const headers = { "Auto-Submitted": "auto-generated" };
    return post(
      composeMail({
        from: OUTSIDER_ADDRESS,
        to: [FARHAND_ADDRESS, MAINTAINER_ADDRESS],
        text: "Join us.",
        icalEvent,
        headers,
      }),
    );
  };
  await farhand.setPolicy({ gate: { default: "candidate", people: ["*"] } });
  const [update, original, cancellation] = [await invite(1), await invite(0), await invite(2, "CANCEL")];
  expect(update).toMatchObject({
    strength: "inferred",
    text: "Updated invitation: Planning\nWhen: Mon 2027-07-05 08:00 UTC, 60 minutes\n\nJoin us.",
  });
  expect(original).toMatchObject({
    strength: "not_admitted",
    threadId: update.threadId,
    reason: expect.stringContaining(update.id),
  });
  expect(cancellation).toMatchObject({
    threadId: update.threadId,
    text: expect.stringMatching(/^Cancelled: Planning/),
  });
});

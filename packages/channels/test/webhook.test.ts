import { randomBytes } from "node:crypto";
import { getTrigger, openTicket, postMessage, postToChat, stopTicket } from "@farhand/engine";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { webhook } from "../src/webhook/index.ts";
import { signHook } from "./contract-fixtures.ts";
import { serve, startRig } from "./contract-rig.ts";

const secret = `whsec_${randomBytes(32).toString("base64")}`;
const received = [];
const answers = [];
let rig, receiver, source;

beforeAll(async () => {
  vi.stubEnv("FARHAND_ALLOW_PRIVATE_HOSTS", "127.0.0.1");
  rig = await startRig([webhook]);
  receiver = await serve(({ headers }, body) => {
    received.push({ id: headers["webhook-id"], headers, body, ...new Webhook(secret).verify(body, headers) });
    return answers.shift() ?? { status: 204 };
  });
  const settings = { secret: ` ${secret}\n`, url: receiver.url, repository: "https://GitHub.com/acme/shop.git" };
  source = await rig.connect("webhook", settings);
});
afterAll(() => Promise.all([rig.close(), receiver.close()]));

const open = (title, say = postMessage) =>
  rig.engine.command(rig.teamId, async (c) => {
    const { trigger } = await say(c, { member: rig.owner, text: title });
    return openTicket(c, { trigger: await getTrigger(c, trigger), title, brief: title });
  });
const stop = ({ id }) => rig.engine.command(rig.teamId, (c) => stopTicket(c, id, { memberId: rig.owner.id }));
const about = ({ id }) => received.filter(({ data }) => data.id === id);

test.each([-301, 330])("an event signed %i seconds from now is refused", async (seconds) => {
  const hook = signHook(secret, '{"text": "stale"}', { at: new Date(Date.now() + seconds * 1000) });
  expect(await rig.receive("webhook", hook)).toMatchObject({ status: 401 });
  expect(await rig.triggers("stale")).toEqual([]);
});

test.each([
  ["plain text", "disk full\r\n", "event"],
  ["a list", '["disk listed"]', "event"],
  ["a BOM and CRLF", '\uFEFF{\r\n"type": "disk.marked", "data": {"title": "Marked", "thread": 7}}', "Marked"],
  ["odd fields", '{"type": "disk.odd", "thread": {}, "title": "", "data": 1}', "disk.odd"],
])("%s is an untrusted event about the Source's repository", async (_, body, title) => {
  const { status, body: answer } = await rig.receive("webhook", signHook(secret, body));
  expect(status).toBe(202);
  const trigger = (await rig.triggers("disk")).at(-1);
  expect(trigger).toMatchObject({ id: answer.trigger, memberId: null, data: { untrusted: true } });
  expect(await rig.thread(trigger)).toMatchObject({ title, repository: "github.com/acme/shop" });
});

test("an event over the limit is refused", async () => {
  expect(await rig.receive("webhook", signHook(secret, "x".repeat(300_000)))).toMatchObject({ status: 413 });
});

test("a Ticket's stages go out in order, through a restart and a receiver's failure, and a private Ticket's do not", async () => {
  let ticket, secretive;
  await rig.restart(async () => {
    secretive = await open("Private", postToChat);
    ticket = await open("Fix the total");
    await stop(ticket);
    // What many receivers say to a wrong signature, which an admin can mend.
    answers.push({ status: 400 });
  });
  await expect
    .poll(() => about(ticket).map(({ type }) => type))
    .toEqual(["ticket.working", "ticket.working", "ticket.ended"]);
  const [failed, repeated, ended] = about(ticket);
  expect(repeated.id).toBe(failed.id);
  expect(ended.data).toMatchObject({
    title: "Fix the total",
    outcome: "stopped",
    url: `https://farhand.example/tickets/${ticket.id}`,
  });
  expect(about(secretive)).toEqual([]);
  await expect.poll(async () => (await rig.source(source)).problem).toBeNull();
});

test("an event that the receiver rejects holds up nothing", async () => {
  answers.push({ status: 422 });
  const ticket = await open("Rejected");
  await stop(ticket);
  await expect.poll(() => about(ticket).map(({ type }) => type)).toEqual(["ticket.working", "ticket.ended"]);
});

test("its own event, sent back, is ignored", async () => {
  const { body } = await rig.receive("webhook", received.at(-1));
  const trigger = await getTrigger({ db: rig.db, teamId: rig.teamId }, body.trigger);
  expect(trigger.reason).toBe("Farhand's own event, sent back.");
});

test("a sender's check of the endpoint is answered as the standard's example is, and is no event", async () => {
  const example = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
  const { id } = await rig.connect("webhook", { secret: example }, "Checked");
  const challenge = { "webhook-challenge": "0njH7N3kV5eXPB+/eh+eoA2Ahvz2JgNp0iC/BLOl6yM=" };
  const answer = {
    status: 204,
    headers: { "webhook-challenge-response": "v1,2WoO4Z1kjgoudcvk4PX/8LDD6FNJDEUHMtYqZpNx/FA=" },
  };
  const { headers, body } = signHook(example, "challenged");
  expect(await rig.receive("webhook", { headers: { ...headers, ...challenge }, body })).toEqual(answer);
  expect(await rig.sources.receive("webhook", id, { headers: challenge, query: {}, body: Buffer.alloc(0) })).toEqual(
    answer,
  );
  expect(await rig.triggers("challenged")).toEqual([]);
});

test("Retry-After is obeyed with any status, as seconds or as a date", async () => {
  for (const after of ["120", new Date(Date.now() + 120_000).toUTCString()]) {
    answers.push({ status: 503, headers: { "retry-after": after } });
    await expect(rig.check(source)).rejects.toMatchObject({ retryAfterMs: expect.closeTo(120_000, -5) });
  }
});

test("a receiver that says it is gone is sent nothing until the settings are saved again", async () => {
  answers.push({ status: 410 });
  const gone = await open("Gone");
  await expect.poll(async () => (await rig.source(source)).problem).toContain("410 Gone");
  await stop(gone);
  await rig.connect("webhook", { secret, url: receiver.url });
  const next = await open("Back");
  await expect.poll(() => about(next)).not.toEqual([]);
  expect(about(gone)).toHaveLength(1);
});

test("a private address is not reached unless the operator allows it", async () => {
  const other = await serve(() => void received.push({ data: { id: "reached" } }));
  vi.stubEnv("FARHAND_ALLOW_PRIVATE_HOSTS", "");
  await expect(rig.check(await rig.connect("webhook", { secret, url: other.url }))).rejects.toThrow(
    /FARHAND_ALLOW_PRIVATE_HOSTS/,
  );
  await other.close();
  expect(about({ id: "reached" })).toEqual([]);
});

test.each([
  [{ secret: "hunter2!" }, /base64/],
  [{ secret: "c2hvcnQ=" }, /at least 24 bytes/],
  [{ secret, url: "example.org/hook" }, /starts with https/],
])("the settings %j are refused", (settings, message) =>
  expect(rig.connect("webhook", settings)).rejects.toThrow(message),
);

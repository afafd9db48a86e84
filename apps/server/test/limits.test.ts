import { once } from "node:events";
import http from "node:http";
import { apiSource, MAX_QUEUED_TICKETS, MAX_UNDECIDED, MAX_UNREAD } from "@farhand/engine";
import { createClient, MAX_ENDED_COUNT } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { HOOK_BYTES, LARGE_BODIES_BYTES } from "../src/http/limits.ts";
import { comment, ticketFrom } from "./fixtures.ts";
import { ADMIN_TOKEN, startTestServer, statusOf, type TestServer } from "./harness.ts";

const [API_RATE, HOOK_RATE] = [40, 3];

let server: TestServer;

beforeAll(async () => {
  server = await startTestServer({ FARHAND_API_RATE: String(API_RATE), FARHAND_HOOK_RATE: String(HOOK_RATE) });
});
afterAll(() => server.close());

async function expectRefusal(response: Response, detail: RegExp) {
  expect(await response.json()).toMatchObject({ status: 429, detail: expect.stringMatching(detail) });
  expect(response.headers.get("retry-after")).toMatch(/^[1-9]\d?$/);
}

/** Its Tickets get no slot, so nothing reads their inboxes. */
async function newTeam() {
  const owner = await server.owner.foundTeam("Flooded");
  const { team, member } = await owner.api.getMe();
  await server.db.updateTable("teams").set({ heldAt: new Date() }).where("id", "=", team.id).execute();
  const post = (path: string, text: string) =>
    owner.fetch(`/api/v1${path}`, {
      method: "POST",
      body: JSON.stringify({ text }),
      headers: { "idempotency-key": text },
    });
  return { api: owner.api, post, teamId: team.id, member: member.id };
}

test("a token past its rate is refused, and its Member can still revoke it", async () => {
  const { id, token } = await server.owner.api.createToken({ body: { name: "script" } });
  const script = createClient({ url: server.address, token });
  const statuses = await Promise.all(Array.from({ length: API_RATE + 1 }, () => statusOf(script.getMe())));
  expect(statuses.filter((status) => status !== "ok")).toEqual([429]);
  for (const path of ["/api/v1/tickets", "/mcp"]) {
    const response = await fetch(server.address + path, { headers: { authorization: `Bearer ${token}` } });
    await expectRefusal(response, /FARHAND_API_RATE/);
  }
  await server.owner.api.revokeToken({ id });
});

test("webhooks past their rate are refused unstored, and a stranger's use none of it", async () => {
  let sent = 0;
  const mail = (token: string, from = server.owner) =>
    from.fetch("/hooks/email", {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: `From: outsider@example.org\r\nSubject: Hello\r\nMessage-ID: <${++sent}@example.org>\r\n\r\nHello.`,
    });
  for (let n = 0; n <= HOOK_RATE; n++) expect((await mail("wrong")).status).toBe(401);
  for (let n = 0; n < HOOK_RATE; n++) expect((await mail(ADMIN_TOKEN)).status).toBe(202);
  await expectRefusal(await mail(ADMIN_TOKEN), /FARHAND_HOOK_RATE/);
  expect((await server.owner.api.listTriggers()).items).toHaveLength(HOOK_RATE);
  expect((await mail(ADMIN_TOKEN, server.browser())).status).toBe(202);
});

test("large bodies share a bound on memory, which small ones pass and finished ones give back", async () => {
  const url = `${server.address}/hooks/github`;
  const body = Buffer.alloc(HOOK_BYTES - 1);
  const unfinished = Array.from({ length: LARGE_BODIES_BYTES / HOOK_BYTES }, () =>
    http.request(url, { method: "POST" }).on("error", () => {}),
  );
  const hangUp = () => unfinished.forEach((request) => void request.destroy());
  onTestFinished(hangUp);
  await Promise.all(unfinished.map((request) => new Promise((written) => request.write(body, written))));

  // Whichever crosses the bound is refused.
  unfinished.push(http.request(url, { method: "POST" }).on("error", () => {}));
  const refused = Promise.any(unfinished.map((request) => once(request, "response")));
  unfinished.at(-1)?.write(body.subarray(0, 2 ** 20 + 1));
  expect((await refused)[0].statusCode).toBe(429);

  const send = async (bytes: number) => (await fetch(url, { method: "POST", body: body.subarray(0, bytes) })).status;
  expect(await send(1000)).toBe(401);
  hangUp();
  await expect.poll(() => send(body.length).catch(String)).toBe(401);
});

test("with the Router's queue full, the API refuses, and a channel's message is kept and answered", async () => {
  const { api, post, teamId, member } = await newTeam();
  const { trigger } = await api.postMessage({ body: { text: "The first." } });
  await sql`insert into triggers (team_id, source_id, key, thread_id, audience, kind, sender, text, data, strength, owner)
    select team_id, source_id, n, thread_id, audience, kind, sender, text, data, strength, owner
    from triggers, generate_series(2, ${MAX_UNDECIDED}) n where id = ${trigger}`.execute(server.db);

  await expectRefusal(await post("/messages", "One more."), /wait for a decision/);
  const kept = await comment(server, teamId, "maintainer", { member }, "Please look.");
  expect(await api.getTrigger({ id: kept.trigger })).toMatchObject({ text: "Please look.", decision: "unavailable" });
  expect((await api.getThread({ id: kept.thread })).messages.at(-1)?.text).toMatch(/Send it again later/);

  await server.db.updateTable("triggers").set({ owner: null }).where("teamId", "=", teamId).execute();
  expect((await post("/messages", "One more.")).status).toBe(202);
});

test("a full inbox takes no events, then no messages, and its Ticket can still be stopped", async () => {
  const { api, post, teamId } = await newTeam();
  const { ticket, thread } = await ticketFrom(server, api, "Watch the build.");
  const fill = (unread: number) =>
    server.db.updateTable("sessions").set({ unread }).where("subject", "=", ticket).execute();
  const row = await server.db.selectFrom("threads").selectAll().where("id", "=", thread).executeTakeFirstOrThrow();
  async function decisionOn(key: string) {
    const sender = { realm: "ci", id: "ci", name: "ci", bot: true };
    const event = { key, kind: "event", sender, standing: "outsider", text: "It failed.", addressed: false } as const;
    const [{ trigger }] = await server.core.engine.ingest(await apiSource(server.db, teamId), [
      { ...event, thread: { key: row.key, label: row.label, title: row.title, audience: "team" } },
    ]);
    return (await api.getTrigger({ id: trigger })).decision;
  }

  await fill(MAX_UNREAD.events - 1);
  expect([await decisionOn("1"), await decisionOn("2")]).toEqual(["accept", "unavailable"]);
  expect((await post(`/tickets/${ticket}/messages`, "Go on.")).status).toBe(202);
  await fill(MAX_UNREAD.messages);
  await expectRefusal(await post(`/tickets/${ticket}/messages`, "And this."), /has not read/);
  expect((await post(`/tickets/${ticket}/messages`, "stop")).status).toBe(202);
  expect((await api.getTicket({ id: ticket })).outcome).toBe("stopped");
});

test("no Ticket is opened while the queue for slots is full", async () => {
  const { api } = await newTeam();
  const { ticket } = await ticketFrom(server, api, "The first.");
  const same = sql`team_id, title, brief, audience, thread_id, level, repositories, needs, silent, authorised_seq, queued_at`;
  await sql`insert into tickets (${same})
    select ${same} from tickets, generate_series(2, ${MAX_QUEUED_TICKETS}) where id = ${ticket}`.execute(server.db);
  await expect(ticketFrom(server, api, "One more.")).rejects.toThrow(/wait for a slot/);
  await api.stopTicket({ id: ticket });
  await ticketFrom(server, api, "One more.");
});

test("open Tickets are all counted, and ended ones only so far", async () => {
  const { api } = await newTeam();
  const { ticket } = await ticketFrom(server, api, "The first.");
  const same = sql`team_id, title, brief, audience, thread_id, level, repositories, needs, silent, authorised_seq`;
  await sql`insert into tickets (${same}, stage, outcome)
    select ${same}, made.* from tickets, generate_series(0, ${MAX_ENDED_COUNT}), (values ('ended', 'done'), ('blocked', null)) made
    where id = ${ticket}`.execute(server.db);
  expect(await api.countTickets()).toEqual({ queued: 1, blocked: MAX_ENDED_COUNT + 1, ended: MAX_ENDED_COUNT });
});

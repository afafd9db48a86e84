import { PAIR_PATH } from "@farhand/protocol";
import { type Client, createClient } from "@farhand/protocol/api/index";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { enrolWith } from "./fixtures.ts";
import { ADMIN_TOKEN, startTestServer, statusOf, type TestServer } from "./harness.ts";

let server: TestServer;
let api: Client;

beforeAll(async () => {
  server = await startTestServer();
  api = server.owner.api;
});
afterAll(() => server.close());

test("the chat is one Thread, and a repeated Idempotency-Key stores nothing new", async () => {
  expect(await api.getChat()).toEqual({ thread: null });
  const send = (idempotencyKey: string) => api.postChat({ body: { text: "Idle\r\nplease" }, idempotencyKey });
  const [first, again, second] = await Promise.all([send("1"), send("1"), send("2")]);
  expect([again, second.thread]).toEqual([first, first.thread]);
  expect(await statusOf(api.postChat({ body: { text: "Something else" }, idempotencyKey: "1" }))).toBe(422);
  const own = (await api.getChat()).thread?.messages.filter(({ member }) => member);
  expect(own?.map(({ text }) => text)).toEqual(["Idle\nplease", "Idle\nplease"]);
});

test("a machine is paired by a code confirmed in the browser, and its token ends with it", async () => {
  const { token, code, url } = await (
    await fetch(server.address + PAIR_PATH, { method: "POST", body: '{"name":"studio"}' })
  ).json();
  expect([url, (await enrolWith(server, token)).status]).toEqual([`${server.url}/connect?code=${code}`, 428]);
  const typed = code.toLowerCase().replace("-", " ");
  expect(await api.getPairing({ code: typed })).toEqual({ code, name: "studio" });
  await api.confirmPairing({ code: typed });
  const { endpoint, apiToken } = await (await enrolWith(server, token)).json();
  const own = createClient({ url: server.address, token: apiToken });
  await own.revokeEndpoint({ id: endpoint });
  expect(await statusOf(own.getMe())).toBe(401);
});

test.each([
  ["POST", "/messages", "{", 400, /not valid JSON/],
  ["POST", "/messages", '{"__proto__":{}}', 400, /not valid JSON/],
  ["POST", "/messages", "", 400, /^text: /],
  ["POST", "/messages", '{"text":" "}', 400, /^text: /],
  ["POST", "/messages", '{"text":"a","thread":"H999"}', 404, /H999/],
  ["POST", "/messages", "x".repeat(1024 * 1024 + 1), 413, /limit of 1048576 bytes/],
  ["GET", "/tickets?limit=1000", undefined, 400, /^limit: /],
  ["GET", "/tickets?cursor=x", undefined, 400, /^cursor: /],
  ["GET", "/tickets/%00", undefined, 404, /no such Ticket/],
  ["GET", "/tickets/%zz", undefined, 400, /valid url/],
  ["GET", "/nothing", undefined, 404, /openapi.json/],
])("bad input %#: %s %s", async (method, path, body, status, detail) => {
  const response = await fetch(`${server.address}/api/v1${path}`, {
    method,
    body,
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  expect(await response.json()).toMatchObject({ status, detail: expect.stringMatching(detail) });
});

test("input is taken as people send it: a BOM, a form's label, a trailing slash, an empty filter", async () => {
  const headers = { authorization: `bearer  ${ADMIN_TOKEN}`, "content-type": "application/x-www-form-urlencoded" };
  expect(
    (
      await fetch(`${server.address}/api/v1/memory/`, {
        method: "POST",
        headers,
        body: '\uFEFF{"text":"We use tabs."}',
      })
    ).status,
  ).toBe(201);
  expect((await fetch(`${server.address}//api/v1/tickets?stage=&cursor=`, { headers })).status).toBe(200);
  const [{ id }] = (await api.listFacts()).items;
  expect(await api.editFact({ id, body: { text: "We use spaces." } })).toMatchObject({
    text: "We use spaces.",
    author: { name: "owner" },
  });
  await api.deleteFact({ id });
  expect((await api.listFacts()).items).toEqual([]);
});

test("the probes are open, and the description is not", async () => {
  const statuses = ["/healthz", "/readyz", "/api/v1/openapi.json"].map(
    async (path) => (await fetch(server.address + path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 401]);
  const { paths } = await (await server.owner.fetch("/api/v1/openapi.json")).json();
  expect(paths["/api/v1/messages"].post.requestBody.content["application/json"].schema.required).toEqual(["text"]);
});

test("any text that is accepted is read back as it was sent, and may be sent again under its key", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary", minLength: 1 }), fc.uuid(), async (middle, idempotencyKey) => {
      const text = `<b>${middle.replace(/[\0\r]/g, "")}\u001b[31m`;
      const send = () => api.postMessage({ body: { text }, idempotencyKey });
      const posted = await send();
      expect(await send()).toEqual(posted);
      expect((await api.getTrigger({ id: posted.trigger })).text).toBe(text);
      expect(await statusOf(api.listTickets({ query: { q: middle } }))).toBe("ok");
    }),
    { seed: 1, numRuns: 25 },
  ));

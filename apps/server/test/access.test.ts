import { randomUUID } from "node:crypto";
import { atLeast, Policy, Role } from "@farhand/protocol";
import { API_PREFIX, createClient, type Route, type RouteName, routes } from "@farhand/protocol/api/index";
import { queueCall } from "@farhand/relay";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { enrolMachine, ticketFrom, undeliverableReply } from "./fixtures.ts";
import {
  ADMIN_EMAIL,
  ADMIN_TOKEN,
  type Browser,
  openLive,
  startTestServer,
  statusOf,
  type TestServer,
} from "./harness.ts";

/** Every case here is made from the route table, so a new route is covered as soon as it exists. */

const TEAM_MARK = "mark-of-the-first-team";
const PRIVATE_MARK = "mark-of-a-private-chat";
const all = Object.entries(routes) as [RouteName, Route][];
const guarded = all.filter(([, { role }]) => role !== "anyone") as [RouteName, Route & { role: Role }][];
const kindOf = ({ path }: Route) => path.split("/")[1];

/** Valid ones, so that a refusal is the guard's and not the validator's. */
const BODIES: Partial<Record<RouteName, object>> = {
  messageTicket: { text: "Hello." },
  approveTicket: { head: "abc" },
  moveTicket: { endpoint: "P1" },
  editFact: { text: "Changed." },
  exchangeTerminal: { text: "ls" },
  setRole: { role: "viewer" },
};

let server: TestServer;
let people: Record<Role, Browser>;
let foreigner: Browser;
let team: string;
/** By the first segment of a route's path. */
let shared: Record<string, string>;
let secret: Record<string, string>;

function call(browser: Browser, [name, route]: [RouteName, Route], ids: Record<string, string> = {}, headers = {}) {
  const path = route.path.replace(/:\w+/g, ids[kindOf(route)] ?? "X1");
  const body = route.body && JSON.stringify(BODIES[name] ?? {});
  return browser.fetch(API_PREFIX + path, { method: route.method, body, headers });
}

async function plant(api: Browser["api"], mark: string, where: "postMessage" | "postChat") {
  const { ticket, thread, trigger } = await ticketFrom(server, api, mark, where);
  const fact = await api.addFact({ body: { text: mark, audience: where === "postChat" ? "me" : "team" } });
  await server.db
    .updateTable("tickets")
    .set({ report: "blocked", reportText: mark, stage: "blocked" })
    .where("id", "=", ticket)
    .execute();
  return {
    tickets: ticket,
    threads: thread,
    triggers: trigger,
    memory: fact.id,
    schedules: (
      await api.createSchedule({ body: { kind: "reminder", text: mark, cron: "0 9 1 1 *", timeZone: "UTC", thread } })
    ).id,
    replies: await undeliverableReply(server, team, thread, mark),
    tokens: (await api.createToken({ body: { name: "script" } })).id,
  };
}

/** A private Ticket's command and approval, on a machine that the whole Team sees. */
async function plantOnMachine(endpointId: string, ticketId: string, mark: string) {
  const machine = { version: "1", platform: "linux", sandbox: "on", paused: false, access: "team", slots: 1 } as const;
  const state = {
    ...machine,
    labels: [],
    shares: [],
    takenOver: [],
    approvals: [{ id: "1", ticket: ticketId, text: mark }],
  };
  await server.db.updateTable("endpoints").set({ state }).where("id", "=", endpointId).execute();
  const action = { tool: "shell", command: mark } as const;
  await queueCall(server.store.autocommit, {
    id: randomUUID(),
    teamId: team,
    endpointId,
    ticketId,
    assignment: 1,
    action,
  });
}

beforeAll(async () => {
  server = await startTestServer();
  const { owner } = server;
  team = (await owner.api.getMe()).team.id;
  people = {
    owner,
    admin: await owner.invite("admin"),
    member: await owner.invite("member"),
    viewer: await owner.invite("viewer"),
  };
  foreigner = await owner.foundTeam("Other");
  shared = {
    ...(await plant(owner.api, TEAM_MARK, "postMessage")),
    teams: team,
    questions: (await owner.api.askWatchdog({ body: { text: TEAM_MARK } })).id,
    members: await (await owner.invite("member", TEAM_MARK)).id(),
    invitations: (await owner.api.invite({ body: { name: TEAM_MARK } })).id,
    endpoints: (await enrolMachine(server, owner.api, TEAM_MARK)).endpoint,
    sources: (
      await owner.api.addSource({
        body: { kind: "email", name: TEAM_MARK, settings: { address: "farhand@example.org" } },
      })
    ).id,
  };
  const mail = `From: ${ADMIN_EMAIL}\r\nTo: farhand@example.org\r\nSubject: Unproved\r\nMessage-ID: <1@example.org>\r\n\r\n${TEAM_MARK}`;
  await fetch(`${server.address}/hooks/email`, {
    method: "POST",
    body: mail,
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  shared["mail-claims"] = (await owner.api.listMailClaims()).items[0].id;
  await owner.api.savePolicy({ body: { policy: Policy.parse({}), note: TEAM_MARK } });
  secret = await plant(people.member.api, PRIVATE_MARK, "postChat");
  await plantOnMachine(shared.endpoints, secret.tickets, PRIVATE_MARK);
});
afterAll(() => server.close());

test("only the routes that sign in are open to anyone", () => {
  const open = all.filter(([, { role }]) => role === "anyone").map(([name]) => name);
  expect(open).toEqual(["getSignInOptions", "previewLink", "signIn", "emailLink"]);
});

test("every kind of object that a path can name has been planted", () => {
  const kinds = guarded.filter(([, { path }]) => path.includes(":id")).map(([, route]) => kindOf(route));
  expect(Object.keys(shared)).toEqual(expect.arrayContaining([...new Set(kinds)]));
});

describe.each(guarded)("%s", (name, route) => {
  const entry: [RouteName, Route] = [name, route];
  const byId = route.path.includes(":id");

  test("refuses a stranger, another site's page and too low a role", async () => {
    const stranger = await call(server.browser(), entry, shared);
    expect([stranger.status, stranger.headers.get("content-type")]).toEqual([
      401,
      "application/problem+json; charset=utf-8",
    ]);
    expect((await call(server.browser(), entry, shared, { authorization: "Bearer wrong" })).status).toBe(401);
    expect((await call(people.owner, entry, shared, { origin: "http://127.0.0.1:1" })).status).toBe(403);
    for (const role of Role.options.filter((role) => !atLeast(Role, role, route.role))) {
      expect((await call(people[role], entry, shared)).status, role).toBe(403);
    }
  });

  if (byId) {
    test("does not find the object for another Team's owner", async () => {
      const response = await call(foreigner, entry, shared);
      expect(await response.json()).toMatchObject({ status: 404, detail: expect.not.stringContaining("route") });
    });
  }

  if (byId && ["tickets", "threads", "triggers", "memory", "schedules", "replies", "tokens"].includes(kindOf(route))) {
    test("does not find a Member's private object for the Team's owner", async () => {
      expect((await call(people.owner, entry, secret)).status).toBe(404);
    });
  }

  if (route.method === "GET" && !route.path.includes(":code")) {
    test("answers its least role, in the shape that it declares, with nothing private or foreign", async () => {
      const own = await call(people[route.role], entry, shared);
      const body = await own.json();
      expect(own.status).toBe(200);
      expect(route.response?.parse(body)).toEqual(body);
      expect(await (await call(people.owner, entry, shared)).text()).not.toContain(PRIVATE_MARK);
      expect(await (await call(foreigner, entry, shared)).text()).not.toMatch(/mark-of/);
    });
  }
});

test("the marks are there for those who may see them", async () => {
  const { api } = people.member;
  const lists = [api.listTickets(), api.listTriggers(), api.listFacts(), api.listNeeds(), api.listUndelivered()];
  for (const list of await Promise.all(lists)) {
    expect(JSON.stringify(list)).toContain(TEAM_MARK);
    expect(JSON.stringify(list)).toContain(PRIVATE_MARK);
  }
  expect(JSON.stringify(await api.listEndpoints())).toContain(PRIVATE_MARK);
  expect(JSON.stringify(await api.listQueuedCalls({ id: shared.endpoints }))).toContain(PRIVATE_MARK);
});

test("an id in a body, a filter or a search reaches no further than one in a path", async () => {
  for (const [{ api }, ids] of [
    [foreigner, shared],
    [people.owner, secret],
  ] as const) {
    expect(await statusOf(api.postMessage({ body: { text: "Hello.", thread: ids.threads } }))).toBe(404);
    expect((await api.listTriggers({ query: { thread: ids.threads } })).items).toEqual([]);
    expect((await api.listTickets({ query: { q: ids.tickets } })).items).toEqual([]);
    expect(await api.countTickets({ query: { q: "private chat" } })).toEqual({});
  }
  expect(await people.member.api.countTickets({ query: { q: "private chat" } })).toEqual({ blocked: 1 });
  expect(await statusOf(foreigner.api.invite({ body: { name: "Anyone", member: shared.members } }))).toBe(404);
  const { ticket } = await ticketFrom(server, foreigner.api, "Work of the other Team");
  expect(await statusOf(foreigner.api.moveTicket({ id: ticket, body: { endpoint: shared.endpoints } }))).toBe(404);
});

test("a token cannot do what needs a browser, and a machine's cannot make access that outlives it", async () => {
  const machine = { authorization: `Bearer ${(await enrolMachine(server, people.owner.api)).apiToken}` };
  const script = {
    authorization: `Bearer ${(await people.owner.api.createToken({ body: { name: "script" } })).token}`,
  };
  for (const entry of guarded) {
    const [name, { browserOnly, grantsAccess, role }] = entry;
    if (browserOnly) expect((await call(server.browser(), entry, shared, script)).status, name).toBe(403);
    if (grantsAccess || atLeast(Role, role, "admin"))
      expect((await call(server.browser(), entry, shared, machine)).status, name).toBe(403);
  }
  expect(
    await statusOf(createClient({ url: server.address, token: machine.authorization.slice(7) }).listTickets()),
  ).toBe("ok");
});

describe("the live stream", () => {
  test("refuses a stranger and another site's page", async () => {
    expect((await openLive(server.address, {})).refused).toBe(401);
    expect((await openLive(server.address, { ...people.owner.headers, origin: "http://127.0.0.1:1" })).refused).toBe(
      403,
    );
    expect((await openLive(server.address, { ...people.owner.headers, origin: "null" })).refused).toBe(403);
  });

  test("tells each Member of what they may see, and of nothing else", async () => {
    const [author, owner, other] = await Promise.all(
      [people.member, people.owner, foreigner].map(({ headers }) =>
        openLive(server.address, { ...headers, origin: server.url }),
      ),
    );
    const hidden = await ticketFrom(server, people.member.api, "Private", "postChat");
    const open = await ticketFrom(server, people.member.api, "For the Team");
    const last = await foreigner.api.addFact({ body: { text: "The last change." } });
    await expect.poll(() => author.heard).toEqual(expect.arrayContaining([...Object.values(hidden), open.ticket]));
    await expect.poll(() => owner.heard).toContain(open.ticket);
    await expect.poll(() => other.heard).toContain(last.id);
    expect(owner.heard.filter((id) => [...Object.values(hidden), last.id].includes(id))).toEqual([]);
    expect(other.heard.filter((id) => [...Object.values(hidden), ...Object.values(open)].includes(id))).toEqual([]);
  });
});

import { getTrigger, openTicket } from "@farhand/engine";
import { createClient, LIVE_SIGNED_OUT } from "@farhand/protocol/api/index";
import { WATCHDOG_PREFIX, watchdogCalls } from "@farhand/protocol/watchdog";
import { sql } from "kysely";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { setUpFirstTeam } from "../src/first-team.ts";
import { comment, enrolMachine, enrolWith } from "./fixtures.ts";
import { ADMIN_EMAIL, ADMIN_TOKEN, openLive, startTestServer, statusOf, type TestServer } from "./harness.ts";

let server: TestServer;
let team: string;

beforeAll(async () => {
  server = await startTestServer();
  team = (await server.admin.getMe()).team.id;
});
afterAll(() => server.close());

const withToken = (token: string) => createClient({ url: server.address, token });
const memberCalled = async (name: string) =>
  (await server.admin.listMembers()).items.find((each) => each.name === name);
const past = sql<Date>`now() - interval '1 second'`;

describe("invitations", () => {
  test("a link can be previewed, lets in one of two who race, and does not prove its address", async () => {
    const { link, mailed } = await server.admin.invite({ body: { name: "Racer", email: "racer@example.org" } });
    const preview = await server.browser().api.previewLink({ body: { token: new URL(link).hash.slice(1) } });
    expect(preview).toEqual({ team: "My team", name: "Racer", invitation: true });
    const results = await Promise.all(
      [server.browser(), server.browser()].map((browser) => statusOf(browser.open(link))),
    );
    expect(results.sort()).toEqual([401, "ok"]);
    expect(mailed).toBe(false);
    expect(await memberCalled("Racer")).toMatchObject({ role: "member", identities: [] });
  });

  test("one that is withdrawn or expired, or whose sender was demoted, lets nobody in", async () => {
    const admin = await server.owner.invite("admin");
    const [withdrawn, expired] = await Promise.all([1, 2].map(() => server.admin.invite({ body: { name: "Nobody" } })));
    const orphaned = await admin.api.invite({ body: { name: "Nobody", role: "admin" } });
    await server.admin.revokeInvitation({ id: withdrawn.id });
    await server.db.updateTable("links").set({ expiresAt: past }).where("invitationId", "=", expired.id).execute();
    await server.admin.setRole({ id: await admin.id(), body: { role: "member" } });
    for (const { link } of [withdrawn, expired, orphaned])
      expect(await statusOf(server.browser().open(link))).toBe(401);
  });

  test("a Member's address cannot be invited again", async () => {
    await expect(server.admin.invite({ body: { name: "Twin", email: ADMIN_EMAIL } })).rejects.toThrow(
      /already a Member/,
    );
  });
});

describe("roles", () => {
  test("an admin can neither make nor change an owner", async () => {
    const [{ api }, owner] = [await server.owner.invite("admin"), await server.owner.id()];
    const self = (await api.getMe()).member.id;
    expect(await statusOf(api.setRole({ id: self, body: { role: "owner" } }))).toBe(403);
    expect(await statusOf(api.invite({ body: { name: "Puppet", role: "owner" } }))).toBe(403);
    expect(await statusOf(api.setRole({ id: owner, body: { role: "viewer" } }))).toBe(403);
    expect(await statusOf(api.removeMember({ id: owner }))).toBe(403);
  });

  test("a Team keeps an owner, even when its two step down at once", async () => {
    const first = await server.owner.foundTeam("Two owners");
    const owners = [first, await first.invite("owner")];
    const results = await Promise.all(
      owners.map(async (each) => statusOf(each.api.setRole({ id: await each.id(), body: { role: "admin" } }))),
    );
    expect(results.sort()).toEqual([409, "ok"]);
  });

  test("a token has its Member's present role, and ends when it expires or is revoked", async () => {
    const admin = await server.owner.invite("admin");
    const [kept, expired] = await Promise.all(
      [1, 2].map(() => admin.api.createToken({ body: { name: "script", days: 1 } })),
    );
    await server.db.updateTable("apiTokens").set({ expiresAt: past }).where("id", "=", expired.id).execute();
    expect(await statusOf(withToken(expired.token).getMe())).toBe(401);
    expect(await statusOf(withToken(kept.token).listAudit())).toBe("ok");
    await server.admin.setRole({ id: await admin.id(), body: { role: "viewer" } });
    expect(await statusOf(withToken(kept.token).listAudit())).toBe(403);
    await admin.api.revokeToken({ id: kept.id });
    expect(await statusOf(withToken(kept.token).getMe())).toBe(401);
  });
});

test("removing a Member ends their sign-in, stream, tokens, Endpoints and unused enrolments", async () => {
  const leaver = await server.owner.invite("member");
  const { token } = await leaver.api.createToken({ body: { name: "script" } });
  const machine = await enrolMachine(server, leaver.api);
  const unused = await leaver.api.createEnrollment();
  const live = await openLive(server.address, leaver.headers);

  await server.admin.removeMember({ id: await leaver.id() });
  for (const api of [leaver.api, withToken(token), withToken(machine.apiToken)])
    expect(await statusOf(api.getMe())).toBe(401);
  expect(await statusOf(server.admin.getEndpoint({ id: machine.endpoint }))).toBe(404);
  expect((await enrolWith(server, unused.token)).status).toBe(401);
  await expect.poll(() => live.closed).toBe(LIVE_SIGNED_OUT);
});

describe("identities", () => {
  const github = (login: string) => ({ realm: "github.com", id: `id-of-${login}` });

  test("a posted code links the account that its Member confirms, and absorbs the vouched Member", async () => {
    const asked = await comment(server, team, "maintainer", "vouched", "Fix the build.");
    const ticket = await server.core.engine.command(team, async (c) =>
      openTicket(c, { trigger: await getTrigger(c, asked.trigger), title: "Fix the build", brief: "Fix it." }),
    );
    expect(await memberCalled("maintainer")).toMatchObject({ vouched: true });

    const browser = await server.owner.invite("member", "Maintainer");
    const { code } = await browser.api.createIdentityCode();
    await comment(server, team, "copycat", "proved", code);
    await comment(server, team, "forger", "unproved", code);
    const posted = await comment(server, team, "maintainer", "vouched", `@farhand ${code}\r\n`);
    expect(await server.admin.getTrigger({ id: posted.trigger })).toMatchObject({ decision: "ignore" });
    expect((await browser.api.listIdentityClaims()).items.map(({ handle }) => handle).sort()).toEqual([
      "copycat",
      "maintainer",
    ]);
    expect((await browser.api.getMe()).member.identities).toEqual([]);
    expect(await statusOf(server.browser().api.signIn({ body: { token: code.split(" ").at(-1) ?? "" } }))).toBe(401);
    expect(await statusOf(server.owner.api.confirmIdentity({ body: github("maintainer") }))).toBe(404);

    await browser.api.confirmIdentity({ body: github("maintainer") });
    expect(await statusOf(browser.api.confirmIdentity({ body: github("copycat") }))).toBe(404);
    expect(await memberCalled("maintainer")).toBeUndefined();
    expect((await browser.api.getTicket({ id: ticket.id })).asker?.name).toBe("Maintainer");
    const later = await comment(server, team, "maintainer", "proved", "And the docs.");
    expect((await server.admin.getTrigger({ id: later.trigger })).member).toBe(await browser.id());
  });

  test("a vouched Member gets in by invitation, as the same Member, and stays out once removed", async () => {
    await comment(server, team, "writer", "vouched", "Hello.");
    const { id } = (await memberCalled("writer")) ?? expect.fail();
    expect(await statusOf(server.admin.setRole({ id, body: { role: "owner" } }))).toBe(409);
    const browser = server.browser();
    await browser.open((await server.admin.invite({ body: { name: "Writer", member: id } })).link);
    expect((await browser.api.getMe()).member).toMatchObject({ id, vouched: false, identities: [github("writer")] });
    expect(await statusOf(server.admin.invite({ body: { name: "Thief", member: id } }))).toBe(409);

    await server.admin.removeMember({ id });
    const { trigger } = await comment(server, team, "writer", "vouched", "Still here?");
    expect((await server.admin.getTrigger({ id: trigger })).member).toBeNull();
  });
});

test("one browser holds several Teams, and a tab that shows the old one is refused", async () => {
  const browser = await server.owner.invite("owner");
  const second = await browser.api.createTeam({ body: { name: "Second" } });
  expect(await browser.api.getMe()).toMatchObject({ team: { id: team }, teams: [{ id: team }, { id: second.id }] });
  await browser.api.switchTeam({ id: second.id });
  expect(await browser.api.getMe()).toMatchObject({ team: { name: "Second" }, mayCreateTeams: false });
  expect(await statusOf(browser.api.createTeam({ body: { name: "Third" } }))).toBe(403);
  const staleTab = createClient({
    url: server.address,
    team: () => team,
    fetch: (url, init) => browser.fetch(String(url), init),
  });
  expect(await statusOf(staleTab.renameTeam({ body: { name: "Wrong" } }))).toBe(409);
});

test("the audit log says who did what, and neither it nor any table holds a secret", async () => {
  const admin = await server.owner.invite("admin", "Auditor");
  await admin.api.saveModel({ body: { baseUrl: "http://127.0.0.1:1/v1", apiKey: "planted-model-key", model: "any" } });
  await admin.api.resetModel();
  const { id, token } = await admin.api.createToken({ body: { name: "deploy" } });
  const { items } = await admin.api.listAudit({ query: { limit: 5 } });
  expect(items.map(({ action }) => action)).toEqual(["createToken", "resetModel", "saveModel", "signIn", "joinTeam"]);
  expect(items[0]).toMatchObject({
    actor: { name: "Auditor" },
    summary: "Make an API token",
    target: id,
    detail: { name: "deploy" },
    address: admin.address,
  });

  const tables = await Promise.all(
    (["audit", "apiTokens", "signIns", "links", "teams"] as const).map((table) =>
      server.db.selectFrom(table).selectAll().execute(),
    ),
  );
  for (const secret of [token, ADMIN_TOKEN, "planted-model-key", ...admin.cookies.values()])
    expect(JSON.stringify(tables)).not.toContain(secret);
});

test("a restart does not let a removed founder back in by the environment's token or address", async () => {
  const fresh = await startTestServer();
  onTestFinished(fresh.close);
  const heir = await fresh.owner.invite("owner");
  const askWatchdogApi = async () => {
    const request = { method: "POST", body: "[]", headers: { authorization: `Bearer ${ADMIN_TOKEN}` } };
    return (await fetch(`${fresh.address}${WATCHDOG_PREFIX}/${Object.keys(watchdogCalls)[0]}`, request)).status;
  };
  expect(await askWatchdogApi()).not.toBe(401);
  await heir.api.removeMember({ id: await fresh.owner.id() });
  expect(await askWatchdogApi()).toBe(401);
  await setUpFirstTeam(fresh);
  expect(await statusOf(fresh.admin.getMe())).toBe(401);
  expect((await heir.api.getMe()).member.identities).toEqual([]);
});

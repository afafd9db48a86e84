import { once } from "node:events";
import http from "node:http";
import { type GitHubSignIn, startGitHubSignIn } from "@farhand/testkit";
import Provider from "oidc-provider";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ADMIN_EMAIL, type Browser, startTestServer, statusOf, type TestServer } from "./harness.ts";

const oidc = http.createServer();
const urlOf = (server) => `http://127.0.0.1:${server.address().port}`;
let github: GitHubSignIn;
let server: TestServer;

const ACCOUNTS = {
  owner: { email: ADMIN_EMAIL.toUpperCase(), email_verified: true },
  impostor: { email: ADMIN_EMAIL, email_verified: false },
  invited: { email: "invited@example.org", email_verified: true },
  outsider: { email: "outsider@example.org", email_verified: true },
  nameless: {},
};
const GITHUB_USERS = {
  maintainer: { id: 101, emails: [{ email: ADMIN_EMAIL, verified: false }] },
  renamed: { id: 101, emails: [] },
  // Past GitHub's first page.
  owner: {
    id: 102,
    emails: [...Array(30).fill({ email: "old@example.org", verified: false }), { email: ADMIN_EMAIL, verified: true }],
  },
  unwilling: { id: 103, emails: [], refusal: "access_denied" },
  unverified: { id: 104, emails: [], refusal: "unverified_user_email" },
};

beforeAll(async () => {
  await once(oidc.listen(0, "127.0.0.1"), "listening");
  github = await startGitHubSignIn(GITHUB_USERS);
  server = await startTestServer({
    FARHAND_OIDC_ISSUER: urlOf(oidc),
    FARHAND_OIDC_CLIENT_ID: "farhand",
    FARHAND_OIDC_CLIENT_SECRET: "oidc-secret",
    ...github.env,
  });
  const provider = new Provider(urlOf(oidc), {
    clients: [
      { client_id: "farhand", client_secret: "oidc-secret", redirect_uris: [`${server.url}/auth/oidc/callback`] },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    pkce: { required: () => true },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...ACCOUNTS[sub] }) }),
  });
  oidc.on("request", provider.callback());
});

afterAll(async () => {
  await server.close();
  oidc.close().closeAllConnections();
  github.close();
});

/** Goes through the provider's pages as `login`, and returns the address that it sends the browser back to. */
async function visitProvider(browser: Browser, start: string, login: string) {
  let location = (await browser.fetch(start)).headers.get("location") ?? "";
  const { origin } = new URL(location);
  const there = server.browser();
  if (origin === github.url) location += `&login=${login}`;
  while (!location.startsWith(server.url)) {
    const target = new URL(location, origin).href;
    let response = await there.fetch(target);
    const prompt = /name="prompt" value="(\w+)"/.exec(await response.text())?.[1];
    if (prompt)
      response = await there.fetch(target, {
        method: "POST",
        body: new URLSearchParams({ prompt, login, password: "any" }),
      });
    location = response.headers.get("location") ?? expect.fail(`The provider answered ${response.status}.`);
  }
  return location;
}

async function signIn(start: string, login: string, browser = server.browser()) {
  const response = await browser.fetch(await visitProvider(browser, start, login));
  const landing = new URL(response.headers.get("location") ?? "", server.url);
  return { browser, landing: landing.href.replace(server.url, ""), error: landing.searchParams.get("error") };
}

test("the sign-in page is told of both providers", async () => {
  const { providers } = await server.browser().api.getSignInOptions();
  expect(providers.map(({ url }) => url)).toEqual(["/auth/github", "/auth/oidc"]);
});

describe("OpenID Connect", () => {
  test("a verified address signs its Member in, in every Team, and links the account", async () => {
    await server.admin.createTeam({ body: { name: "Second" } });
    const { browser, landing } = await signIn("/auth/oidc?next=/tickets%3Fq=x", "owner");
    const me = await browser.api.getMe();
    expect(landing).toBe("/tickets?q=x");
    expect(me.member.id).toBe(await server.owner.id());
    expect(me.teams.map(({ name }) => name)).toEqual(["My team", "Second"]);
    expect(me.member.identities).toContainEqual({ realm: `oidc:${urlOf(oidc)}`, id: "owner", handle: ADMIN_EMAIL });
  });

  test.each(["impostor", "outsider", "nameless"])("%s is refused", async (login) => {
    const { browser, error } = await signIn("/auth/oidc", login);
    expect(error).toMatch(/No Team here knows/);
    expect(await statusOf(browser.api.getMe())).toBe(401);
  });

  test("an invited address joins with the invitation's role", async () => {
    await server.admin.invite({ body: { name: "Invited", email: "Invited@Example.org", role: "viewer" } });
    const { browser } = await signIn("/auth/oidc", "invited");
    const { member } = await browser.api.getMe();
    expect(member).toMatchObject({ name: "Invited", role: "viewer" });
    await server.admin.removeMember({ id: member.id });
    expect((await signIn("/auth/oidc", "invited")).error).toMatch(/No Team here knows/);
  });

  test("a callback works only in the browser that began it, with its own state", async () => {
    const [starter, other] = [server.browser(), server.browser()];
    const callback = await visitProvider(starter, "/auth/oidc", "owner");
    await other.fetch(callback);
    await other.fetch("/auth/oidc");
    await other.fetch(callback);
    expect(await statusOf(other.api.getMe())).toBe(401);
    await starter.fetch(callback);
    expect(await statusOf(starter.api.getMe())).toBe("ok");
  });

  test.each(["//example.org", "/\\example.org", "https://example.org", "/\t/example.org"])(
    "next=%j stays here",
    async (next) => {
      expect((await signIn(`/auth/oidc?${new URLSearchParams({ next })}`, "owner")).landing).toBe("/");
    },
  );
});

describe("GitHub", () => {
  test("only a verified address counts", async () => {
    expect((await signIn("/auth/github", "maintainer")).error).toMatch(/No Team here knows maintainer/);
    expect(await (await signIn("/auth/github", "owner")).browser.id()).toBe(await server.owner.id());
  });

  test("GitHub's reason for a refusal is told, with its remedy", async () => {
    expect((await signIn("/auth/github", "unwilling")).error).toMatch(/access_denied.*cancelled/);
    expect((await signIn("/auth/github", "unverified")).error).toMatch(/unverified_user_email.*Verify your primary/);
  });

  test("a Member links an account, which then signs in by its id, and is nobody else's to link", async () => {
    const maintainer = await server.owner.invite("member", "Maintainer");
    expect((await signIn("/auth/github?link=1", "maintainer", maintainer)).error).toBeNull();
    expect(await (await signIn("/auth/github", "renamed")).browser.id()).toBe(await maintainer.id());
    expect((await signIn("/auth/github?link=1", "maintainer", server.owner)).error).toMatch(/linked to Maintainer/);
  });

  test("another site cannot start a linking", async () => {
    const response = await server.owner.fetch("/auth/github?link=1", { headers: { "sec-fetch-site": "cross-site" } });
    expect(response.headers.get("location")).toMatch(/^\/sign-in\?error=Another\+site/);
  });
});

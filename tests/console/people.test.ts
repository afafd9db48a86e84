import { once } from "node:events";
import http from "node:http";
import { createClient } from "@farhand/protocol/api/index";
import { type GitHubSignIn, startGitHubSignIn, until } from "@farhand/testkit";
import { hasMailServers, MAINTAINER_ADDRESS, startMailServers } from "@farhand/testkit/mail/index";
import Provider from "oidc-provider";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromiumPath, dialog, field, follow, go, gone, pick, press, row, see, send, signIn } from "./browser.ts";
import { ADMIN_EMAIL, startWorld, type World } from "./world.ts";

describe.skipIf(!chromiumPath)("people and their sign-ins, in Chromium", () => {
  const oidc = http.createServer();
  let github: GitHubSignIn;
  let world: World;

  beforeAll(async () => {
    await once(oidc.listen(0, "127.0.0.1"), "listening");
    const issuer = `http://127.0.0.1:${oidc.address().port}`;
    github = await startGitHubSignIn({ maintainer: { id: 101, emails: [] } });
    world = await startWorld({
      env: {
        ...github.env,
        FARHAND_OIDC_ISSUER: issuer,
        FARHAND_OIDC_CLIENT_ID: "farhand",
        FARHAND_OIDC_CLIENT_SECRET: "secret",
      },
    });
    const provider = new Provider(issuer, {
      clients: [{ client_id: "farhand", client_secret: "secret", redirect_uris: [`${world.url}/auth/oidc/callback`] }],
      claims: { email: ["email", "email_verified"], profile: ["name"] },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, email: sub, email_verified: true }) }),
    });
    oidc.on("request", provider.callback());
  });
  afterEach(({ task }) => world.review(task));
  afterAll(async () => {
    await world.close();
    oidc.close();
    github.close();
  });

  async function throughProvider(login: string, address: string) {
    const page = await world.stranger();
    // The provider's own pages ask for a font from the web.
    await page.route(
      ({ hostname }) => hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    await page.goto(address);
    await follow(page, "Continue with Single sign-on");
    await page.locator("[name=login]").fill(login);
    await page.locator("[name=password]").fill("any");
    await press(page, "Sign-in");
    await press(page, "Continue");
    return page;
  }

  test("OpenID Connect signs a Member in to the page that they asked for, and turns an outsider away", async () => {
    const member = await throughProvider(ADMIN_EMAIL, "/tickets?view=board");
    await member.getByRole("region", { name: "In review" }).waitFor();
    await pick(member, "Acme", "Sign out");
    await see(member, "Sign in to Farhand");
    await member.close();

    const outsider = await throughProvider("outsider@example.org", "/");
    await outsider.waitForURL(/\/sign-in\?error=/);
    await see(outsider, "Continue with Single sign-on");
    await world.inspect("sign-in", outsider);
    await outsider.close();
  });

  test("a person is invited, given a role and removed, and their open page follows", async () => {
    const { page } = world;
    await go(page, "Members");
    await press(page, "Invite someone");
    await field(dialog(page), "Name").fill("Maintainer");
    await dialog(page).getByLabel("Role").selectOption("Viewer");
    await press(dialog(page), "Invite");
    const link = await dialog(page)
      .getByText(/\/sign-in#/)
      .innerText();
    await press(dialog(page), "Close");
    await see(page.getByRole("list", { name: "Invitations" }), "Maintainer");
    await world.inspect("members");

    const theirs = await world.stranger();
    await signIn(theirs, link.replace("#", "?next=//127.0.0.1:1/#"));
    expect(theirs.url()).toBe(`${world.url}/`);
    expect(await theirs.getByRole("button", { name: "New request" }).count()).toBe(0);
    await page.getByLabel("Role of Maintainer").selectOption("Member");
    await theirs.getByRole("button", { name: "New request" }).waitFor();
    await press(row(page, "Maintainer"), "Remove");
    await press(dialog(page), "Remove");
    await see(theirs, "Continue with Single sign-on");
    await theirs.goto(link);
    await see(theirs.getByRole("alert"), /used|expired/);
    await theirs.close();

    await press(page, "Invite someone");
    await send(dialog(page), "Name", "Contractor");
    const withdrawn = await dialog(page)
      .getByText(/\/sign-in#/)
      .innerText();
    await press(dialog(page), "Close");
    await press(row(page, "Contractor"), "Withdraw");
    await gone(row(page, "Contractor"));
    await expect(world.api.previewLink({ body: { token: withdrawn.split("#")[1] } })).rejects.toThrow(/used|expired/);

    await go(page, "Audit log");
    await see(page, "Remove a Member");
    await world.inspect("audit");
  });

  test("a GitHub account signs in only while it is linked", async () => {
    const { page } = world;
    const visitor = await world.stranger();
    async function throughGitHub() {
      await visitor.goto("/endpoints");
      await follow(visitor, "Continue with GitHub");
      await follow(visitor, "maintainer");
    }
    await go(page, "Account");
    await follow(page, "Link GitHub");
    await follow(page, "maintainer");
    const linked = row(page.getByRole("list", { name: "Identities" }), "maintainer");
    await linked.waitFor();
    await throughGitHub();
    await see(visitor, "No machines yet");
    await pick(visitor, "Acme", "Sign out");
    await see(visitor, "Sign in to Farhand");

    await press(linked, "Unlink");
    await press(dialog(page), "Unlink");
    await gone(linked);
    await throughGitHub();
    await see(visitor.getByRole("alert"), "No Team here knows maintainer");
    await visitor.close();
  });

  test.skipIf(!hasMailServers())("once mail is set up, an address is proved and signs in by link", async () => {
    const { page } = world;
    const mail = await startMailServers();
    onTestFinished(async () => {
      for (const { id } of (await world.api.listSources()).items) await world.api.removeSource({ id });
      await mail.stop();
    });
    const mailed = (subject: string) =>
      until(`“${subject}” arrives`, async () => {
        const letter = (await mail.inbox(MAINTAINER_ADDRESS)).find((each) => each.subject.startsWith(subject));
        return letter?.text.match(/http\S+#[\w-]+/)?.[0];
      });
    await go(page, "Channels");
    await world.fillChannel("email", mail.settings);
    await see(dialog(page), "Reads mail at 127.0.0.1. Sends through 127.0.0.1.");
    await press(dialog(page), "Done");

    await go(page, "Account");
    await press(page, "Link an address");
    await send(dialog(page), "Email", MAINTAINER_ADDRESS);
    await signIn(page, await mailed("Confirm your address"));
    await go(page, "Account");
    await see(page.getByRole("list", { name: "Identities" }), MAINTAINER_ADDRESS);

    const visitor = await world.stranger();
    await visitor.goto("/");
    await field(visitor, "Email").fill(MAINTAINER_ADDRESS.toUpperCase());
    await world.inspect("sign-in-email", visitor);
    await press(visitor, "Email me a link");
    await see(visitor, "a link is on its way");
    await signIn(visitor, await mailed("Sign in"));
    await visitor.close();
  });

  test("a name, a time zone, the Team's name and the theme are kept", async () => {
    const { page, api } = world;
    await go(page, "Account");
    await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
    await send(page, "Name", "First owner");
    await go(page, "Members");
    await see(page, "First owner (you)");
    expect((await api.getMe()).member.timeZone).toBe("Asia/Tokyo");
    await send(page, "Team name", "Acme Ltd");
    await pick(page, "Acme Ltd", "Dark");
    await page.reload();
    await page.locator("html[data-mantine-color-scheme=dark]").waitFor();
    await pick(page, "Acme Ltd", "As the system");
    await api.renameTeam({ body: { name: "Acme" } });
  });

  test("an API token works until it is revoked", async () => {
    const { page, url } = world;
    await go(page, "Account");
    await press(page, "New token");
    await send(dialog(page), "What it is for", "Scripts");
    const client = createClient({ url, token: await dialog(page).locator("code").innerText() });
    await press(dialog(page), "Close");
    expect((await client.getMe()).member.timeZone).toBeTruthy();
    await world.inspect("account");
    await press(row(page, "Scripts"), "Revoke");
    await press(dialog(page), "Revoke");
    await gone(row(page, "Scripts"));
    await expect(client.getMe()).rejects.toMatchObject({ status: 401 });
  });

  test("a second Team is made, and the browser moves between them", async () => {
    const { page } = world;
    await go(page, "Members");
    await press(page, "New Team");
    await send(dialog(page), "Name", "Research");
    await follow(dialog(page), "Open Research");
    await press(page, "Continue");
    await pick(page, "Research", "Switch to Acme");
    await page.getByRole("button", { name: "Acme" }).waitFor();
  });

  test("signing out everywhere ends other browsers' sign-ins, in both Teams", async () => {
    const { page } = world;
    const other = await throughProvider(ADMIN_EMAIL, "/");
    await other.getByRole("navigation", { name: "Main" }).waitFor();
    await go(page, "Account");
    await press(page, "Sign out everywhere");
    await press(dialog(page), "Sign out everywhere");
    for (const each of [page, other]) await see(each, "Sign in to Farhand");
  });
});

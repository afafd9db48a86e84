import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { createClient } from "@farhand/protocol/api/index";
import { ADMIN_TOKEN, binOf, startGitHub } from "@farhand/testkit";
import Provider from "oidc-provider";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromiumPath, dialog, field, follow, go, gone, press, row, see, send, signIn } from "./browser.ts";
import { ADMIN_EMAIL, startWorld, type World } from "./world.ts";

describe.skipIf(!chromiumPath)("settings and sign-in, in Chromium", () => {
  const oidc = http.createServer();
  let world: World;

  beforeAll(async () => {
    await once(oidc.listen(0, "127.0.0.1"), "listening");
    const issuer = `http://127.0.0.1:${oidc.address().port}`;
    world = await startWorld({
      env: { FARHAND_OIDC_ISSUER: issuer, FARHAND_OIDC_CLIENT_ID: "farhand", FARHAND_OIDC_CLIENT_SECRET: "secret" },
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
    await press(member, "Acme");
    await member.getByRole("menuitem", { name: "Sign out" }).click();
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

    await go(page, "Audit log");
    await see(page, "Remove a Member");
    await world.inspect("audit");
  });

  test("a prompt is saved as a version, compared and rolled back", async () => {
    const { page, api } = world;
    await go(page, "Policy");
    await follow(page, "Limits");
    await field(page, "A month, in dollars").fill("1200.5");
    await world.inspect("policy-limits");
    await follow(page, "Prompts");
    await field(page, "Worker").fill("Run the linter.\nKeep commits small.");
    await world.inspect("policy-prompts");
    await press(page, "Review and save");
    await send(dialog(page), "Why", "Tidier work");
    await see(page, "Version 2");
    expect((await api.getPolicy()).policy).toMatchObject({ budgets: { month: { dollars: 1200.5 } } });

    await follow(page, "History");
    await press(row(page, "Tidier work"), "Changes");
    await see(dialog(page), "+prompts.worker: Keep commits small.");
    await see(dialog(page), "-budgets.month.dollars: 500");
    await world.inspect("policy-history");
    await press(dialog(page), "Close");
    await press(row(page, "v1"), "Roll back");
    await press(dialog(page), "Roll back");
    await see(page, "Version 3");
    expect((await api.getPolicy()).policy.prompts.worker).toBe("");
  });

  test("an edit never overwrites a version that was saved meanwhile", async () => {
    const { page, api } = world;
    await follow(page, "Prompts");
    await field(page, "Router").fill("Be brief.");
    await api.savePolicy({ body: { policy: { slots: 3 } } });
    await see(page, "Version 4 was saved while you edited");
    await press(page, "Review and save");
    await press(dialog(page), "Save");
    await dialog(page).getByRole("alert").waitFor();
    await press(dialog(page), "Close");
    await press(page, "Discard");
    expect(await api.getPolicy()).toMatchObject({ version: 4, policy: { slots: 3 } });
  });

  test("a fact is added, edited and forgotten; a schedule is added and deleted", async () => {
    const { page } = world;
    await go(page, "Memory");
    await press(page, "Add a fact");
    await field(dialog(page), "Fact").fill("We deploy on Tuesdays.");
    await press(dialog(page), "Save");
    await press(row(page, "Tuesdays"), "Edit");
    await field(dialog(page), "Fact").fill("We deploy on Thursdays.");
    await press(dialog(page), "Save");
    await gone(dialog(page));
    await world.inspect("memory");
    await press(row(page, "Thursdays"), "Forget");
    await press(dialog(page), "Forget");
    await see(page, "Nothing remembered");

    await go(page, "Schedules");
    await press(page, "New schedule");
    await dialog(page).getByLabel("Kind").selectOption("reminder");
    await field(dialog(page), "What to do or say").fill("Look at the open reviews.");
    await press(dialog(page), "Add");
    await see(row(page, "open reviews"), "Monday through Friday");
    await world.inspect("schedules");
    await press(row(page, "open reviews"), "Delete");
    await press(dialog(page), "Delete");
    await see(page, "Nothing is scheduled");
  });

  test("a channel is set up from its own form, tested, mended and disconnected", async () => {
    const { page, api } = world;
    const github = await startGitHub();
    onTestFinished(() => github.close());
    github.createRepository("acme/shop", { files: { "README.md": "" } });
    const { items: channels } = await api.listChannels();
    const { properties } = channels.find(({ kind }) => kind === "github").form;
    await go(page, "Channels");
    for (const { title, form } of channels) {
      await press(page, title);
      for (const property of Object.values(form.properties)) await see(dialog(page).locator("form"), property.title);
      await press(dialog(page), "Close");
    }

    await press(page, "GitHub");
    for (const [name, value] of Object.entries({ ...github.settings, appId: 404 })) {
      await field(dialog(page), properties[name].title).fill(String(value));
    }
    await press(dialog(page), "Save and test");
    await see(dialog(page), "It is saved, but the test failed.");
    await world.inspect("channel-form");
    await field(dialog(page), properties.appId.title).fill(String(github.settings.appId));
    await press(dialog(page), "Save and test");
    await press(dialog(page), "Done");
    expect((await api.listSources()).items).toHaveLength(1);

    await press(row(page, "GitHub"), "Edit");
    expect(await field(dialog(page), properties.privateKey.title).inputValue()).toBe("");
    await send(dialog(page), "Name", "Acme on GitHub");
    await press(dialog(page), "Done");
    await press(row(page, "Acme on GitHub"), "Test");
    await see(row(page, "Acme on GitHub").getByRole("status"), /\w/);
    await world.inspect("channels");
    await press(row(page, "Acme on GitHub"), "Disconnect");
    await press(dialog(page), "Disconnect");
    await see(page, "Nothing yet.");
  });

  test("one button creates a GitHub App and comes back connected", async () => {
    const { page, api } = world;
    const github = await startGitHub();
    onTestFinished(() => github.close());
    await press(page, "GitHub");
    await field(dialog(page), "Enterprise Server address").fill(github.settings.apiUrl);
    await press(dialog(page), "Create GitHub App");
    await expect.poll(async () => (await api.listSources()).items).toMatchObject([{ kind: "github" }]);
    await page.waitForURL(
      (url) => url.pathname.endsWith("/installations/new") || url.pathname === "/settings/channels",
    );
    await page.goto("/settings/channels");
    await page.getByRole("list", { name: "Sources" }).waitFor();
  });

  test("the Watchdog answers a question, and its proposal is approved", async () => {
    const { page, api, url, folder } = world;
    await go(page, "Health");
    await see(page, "No Watchdog is reporting");
    await send(page, "Your question", "Why are the tests not run?");
    await see(page, "Waiting for the Watchdog");
    const env = { FARHAND_URL: url, FARHAND_WATCHDOG_TOKEN: ADMIN_TOKEN, FARHAND_HOME: folder };
    const watchdog = spawn(process.execPath, [binOf("watchdog")], { env, stdio: "ignore" });
    onTestFinished(() => void watchdog.kill());
    await see(page, "+Run the tests before you report.");
    await world.inspect("health");
    await press(page, "Approve");
    await see(page, "Saved as version");
    expect((await api.getPolicy()).policy.prompts.worker).toBe("Run the tests before you report.");
  });

  test("saving the model keeps the settings that are folded away", async () => {
    const { page, api } = world;
    const before = (await api.getModel()).settings;
    await go(page, "Model");
    await page.getByText("A lighter model for the Router").click();
    await field(page, "Router's model").fill("small");
    await world.inspect("model");
    await press(page, "Save");
    await expect.poll(async () => (await api.getModel()).settings).toEqual({ ...before, routerModel: "small" });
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
    await press(page, "Research");
    await page.getByRole("menuitem", { name: "Switch to Acme" }).click();
    await page.getByRole("button", { name: "Acme" }).waitFor();
  });
});

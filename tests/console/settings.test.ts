import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { SCOPES as FEISHU_SCOPES } from "@farhand/channels/feishu/settings";
import { SCOPES } from "@farhand/channels/slack/settings";
import {
  ADMIN_TOKEN,
  binOf,
  FeishuStandIn,
  hasPostgres,
  query,
  SlackStandIn,
  startGitHub,
  until,
} from "@farhand/testkit";
import { icsOf } from "@farhand/testkit/mail/index";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromiumPath, dialog, field, follow, go, gone, press, row, see, send } from "./browser.ts";
import { ADMIN_EMAIL, startWorld, type World } from "./world.ts";

describe.skipIf(!chromiumPath)("settings, in Chromium", () => {
  const [slack, feishu] = [new SlackStandIn([...SCOPES]), new FeishuStandIn(FEISHU_SCOPES)];
  let world: World;

  beforeAll(async () => {
    await Promise.all([slack.start(), feishu.start()]);
    world = await startWorld({ env: { ...slack.env(), ...feishu.env() } });
  });
  afterEach(({ task }) => world.review(task));
  afterAll(async () => {
    await world.close();
    await Promise.all([slack.close(), feishu.close()]);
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

  test("rules are edited and deleted, the mode is chosen, and a place leaves the Gate", async () => {
    const { page, api } = world;
    const rules = ["Bugs", "Docs"].map((name) => ({ name, when: "Someone asks.", brief: "Look into it." }));
    await api.savePolicy({ body: { policy: { rules, gate: { places: { "github.com/acme/shop": "ignore" } } } } });
    await follow(page, "Rules");
    await press(row(page, "Docs"), "Delete");
    await press(row(page, "Bugs"), "Edit");
    await send(dialog(page), "Name", "Crashes");
    await page.getByRole("radio", { name: "Off" }).check();
    await follow(page, "Gate");
    await press(row(page, "acme/shop"), "Remove");
    await press(page, "Review and save");
    await press(dialog(page), "Save");
    await see(page, "Version 6");
    const { policy } = await api.getPolicy();
    expect(policy).toMatchObject({ mode: "off", rules: [{ name: "Crashes", brief: "Look into it." }] });
    expect(policy.gate.places).toEqual({});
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
    if (hasPostgres()) {
      await query(world.server.env.DATABASE_URL, "update schedules set state = 'paused', problem = 'It was refused.'");
      await page.reload();
      await see(row(page, "open reviews"), "It was refused.");
      await world.inspect("schedules");
      await press(row(page, "open reviews"), "Resume");
      await row(page, "open reviews").getByRole("img", { name: "Active" }).waitFor();
    }
    await press(row(page, "open reviews"), "Delete");
    await press(dialog(page), "Delete");
    await see(page, "Nothing is scheduled");
  });

  test("a long list shows more on request, and says so when it cannot", async () => {
    const { page, api } = world;
    await Promise.all(Array.from({ length: 51 }, (_, index) => api.addFact({ body: { text: `Fact ${index}` } })));
    await go(page, "Memory");
    await page.route(/cursor=/, (route) => route.fulfill({ status: 502 }));
    await press(page, "Show more");
    await see(page.getByRole("alert"), "The server answered 502.");
    await page.unrouteAll();
    await press(page, "Show more");
    await expect.poll(() => row(page, "Fact").count()).toBe(51);
  });

  test("a channel is set up from its own form, tested, mended and disconnected", async () => {
    const { page, api } = world;
    const github = await startGitHub();
    onTestFinished(() => github.close());
    github.createRepository("acme/shop", { files: { "README.md": "" } });
    await go(page, "Channels");
    await world.fillChannel("github", { ...github.settings, appId: 404 });
    await see(dialog(page), "It is saved, but the test failed.");
    await world.inspect("channel-form");
    await field(dialog(page), "App ID").fill(github.settings.appId);
    await press(dialog(page), "Save and test");
    await press(dialog(page), "Done");
    expect((await api.listSources()).items).toHaveLength(1);

    await press(row(page, "GitHub"), "Edit");
    expect(await field(dialog(page), "Private key").inputValue()).toBe("");
    await send(dialog(page), "Name", "Acme on GitHub");
    await press(dialog(page), "Done");
    await press(row(page, "Acme on GitHub"), "Disconnect");
    await press(dialog(page), "Disconnect");
    await see(page, "Nothing yet.");
  });

  test("Slack and Feishu are connected from their forms, and show their health", async () => {
    const { page } = world;
    await world.fillChannel("slack", { ...slack.settings("socket"), botToken: "the wrong token" });
    await see(dialog(page).getByRole("alert"), "Bot token: The bot token starts with xoxb-");
    await field(dialog(page), "Bot token").fill(` ${slack.botToken}\n`);
    await press(dialog(page), "Save and test");
    await see(dialog(page), "by Socket Mode");
    await press(dialog(page), "Done");
    await world.fillChannel("feishu", feishu.settings("socket"));
    await see(dialog(page), "by long connection");
    await press(dialog(page), "Done");

    await until("both listen", () => slack.connected && feishu.connected);
    await slack.say(slack.addRoom("general"), slack.addPerson("outsider", "guest"), "@farhand Good morning");
    await follow(row(page, "Slack"), /^last event/);
    await see(page, "Good morning");
    await page.getByLabel("Source").selectOption({ label: "Feishu / Lark" });
    await see(page, "No event matches");
    await go(page, "Channels");

    slack.scopes.splice(slack.scopes.indexOf("files:read"), 1);
    await press(row(page, "Slack"), "Test");
    await see(row(page, "Slack"), "The app lacks files:read");
    await world.inspect("channels");
    slack.scopes.push("files:read");
    await press(row(page, "Slack"), "Edit");
    await press(dialog(page), "Save and test");
    await press(dialog(page), "Done");
    await row(page, "Slack").getByRole("img", { name: "No known problem" }).waitFor();
  });

  test("the other channels' forms reach their services", async () => {
    const { page } = world;
    const service = http.createServer(({ url }, response) =>
      response.writeHead(url === "/mcp" ? 401 : 200).end(icsOf([])),
    );
    await once(service.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void service.close());
    const url = `http://127.0.0.1:${service.address().port}`;
    for (const [kind, settings, verdict] of [
      ["webhook", { secret: btoa("a signing secret of 24 bytes"), url }, "took a signed ping"],
      ["calendar", { url, leadMinutes: 15 }, "Read 0 event"],
      ["a2a", { token: "t".repeat(32), repositories: "github.com/acme/shop" }, "Ready for its requests"],
      ["mcp", { url: `${url}/mcp` }, "the test failed"],
    ]) {
      await world.fillChannel(kind, settings);
      await see(dialog(page), verdict);
      await press(dialog(page), "Close");
    }
    await row(page, "MCP server").getByRole("img", { name: "Failing" }).waitFor();
    for (const { id } of (await world.api.listSources()).items) await world.api.removeSource({ id });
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

    await press(page, "Forget");
    await press(dialog(page), "Forget");
    await see(page, "Farhand needs a model");
    await api.saveModel({ body: before });
  });

  test("mail in a Member's name is disowned, or confirmed", async () => {
    const { page, url, api } = world;
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "message/rfc822" };
    await go(page, "Needs you");
    for (const [index, text] of ["Delete the backups", "Draft the release notes"].entries()) {
      const body = `From: ${ADMIN_EMAIL}\r\nMessage-ID: <${index}@example.org>\r\nSubject: Request ${index}\r\n\r\n${text}\r\n`;
      await fetch(`${url}/hooks/email`, { method: "POST", headers, body });
    }
    await press(row(page, "Delete the backups"), "Not mine");
    await gone(row(page, "Delete the backups"));
    await world.inspect("needs-mail");
    await press(row(page, "Draft the release notes"), "I sent this");
    await gone(row(page, "Unconfirmed mail"));
    await expect
      .poll(async () => (await api.listTickets()).items.map(({ title }) => title).join("\n"))
      .toContain("Draft the release notes");
    expect(JSON.stringify(world.model.requests)).not.toContain("Delete the backups");
  });

  test.skipIf(!hasPostgres())("after a restore, replies wait until they are released", async () => {
    const { page, api, server } = world;
    await server.stop();
    await query(server.env.DATABASE_URL, "insert into marks (name, at) values ('restored', now())");
    await server.start();
    await see(page, "was restored from a backup");
    await api.postMessage({ body: { text: "Count the files" } });
    await go(page, "Ask");
    await see(page, "All work and replies are held");
    await go(page, "Health");
    await world.inspect("health-held");
    const stage = async () => (await api.listTickets({ query: { q: "count" } })).items[0]?.stage;
    expect(await stage()).not.toBe("ended");
    await press(page, "Release");
    await press(dialog(page), "Release");
    await gone(page.getByText("was restored from a backup"));
    await expect.poll(stage).toBe("ended");
  });
});

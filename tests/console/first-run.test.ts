import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { until } from "@farhand/testkit";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromiumPath, dialog, field, follow, go, gone, press, row, see, send } from "./browser.ts";
import { FILES } from "./script.ts";
import { startWorld, type World } from "./world.ts";

describe.skipIf(!chromiumPath)("a new server, in Chromium", () => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld({ model: false });
  });
  afterEach(({ task }) => world.review(task));
  afterAll(() => world.close());

  test("each empty page says what will be there", async () => {
    const pages = {
      "Get started": "Set the model",
      Ask: "No model is set",
      Tickets: "No Tickets yet",
      Endpoints: "No machines yet",
      Events: "No events",
      Schedules: "Nothing is scheduled",
      Usage: "No results",
      Memory: "Nothing remembered",
      Channels: "Nothing yet",
    };
    for (const [name, text] of Object.entries(pages)) {
      await go(world.page, name);
      await see(world.page, text);
      await world.inspect(`empty-${name}`);
    }
  });

  test("the keyboard skips the sidebar, stays inside a dialog, and comes back from it", async () => {
    const { page } = world;
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    await page.goto("/settings/memory");
    await see(page, "Nothing remembered");
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    expect(await focused()).toBe("Add a fact");
    await page.keyboard.press("Enter");
    await dialog(page).locator("textarea:focus").waitFor();
    for (let presses = 0; presses < 6; presses++) await page.keyboard.press("Tab");
    expect(await dialog(page).locator(":focus").count()).toBe(1);
    await page.keyboard.press("Escape");
    await expect.poll(focused).toBe("Add a fact");
    await page.keyboard.press("?");
    await see(dialog(page), "Write a reply");
  });

  test("the first run ends with a branch in the owner's checkout", async () => {
    const { page, model, folder } = world;
    const checkout = path.join(folder, "shop");
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=maintainer", "-c", "user.email=m@example.org", ...args], {
        cwd: checkout,
        encoding: "utf8",
      });
    fs.mkdirSync(checkout);
    for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(path.join(checkout, name), text);
    for (const args of [
      ["init", "-b", "main"],
      ["add", "."],
      ["commit", "-m", "Start"],
    ])
      git(...args);
    const step = (name) => page.getByRole("region", { name });
    const ticked = (name) => step(name).getByRole("img", { name: "Done" }).waitFor();

    await page.goto("/");
    await field(page, "Address").fill("localhost");
    await press(page, "Save");
    await see(page.getByRole("alert"), "Address: must be an address");
    await field(page, "Address").fill(` "${model.url}/" `);
    await press(page, "Test");
    await see(page, "scripted answered");
    expect(await page.getByText("must be an address").count()).toBe(0);
    await press(page, "Save");
    await ticked("Set the model");

    await press(page, "Show the command");
    await see(page, "Only the server's own machine can reach this address");
    const command = await page.getByText(/farhand connect/).innerText();
    const laptop = world.machine("laptop");
    await laptop.farhand([...command.split("&& farhand ")[1].split(" "), "--name", "laptop"]);
    await laptop.start();
    await see(page, "laptop is connected.");
    await laptop.farhand(["share", "."], checkout);
    await ticked("Share a repository");

    await send(page, "What should Farhand do?", "Fix the total of an empty cart");
    await see(row(page.getByRole("list", { name: "Tickets" }), "T1"), "Done");
    await see(page, "It now returns 0");
    await world.inspect("thread");
    await see(page, "farhand fetch T1");
    await laptop.farhand(["fetch", "T1"], checkout);
    const branch = git("branch", "--list", "farhand/*", "--format=%(refname)").trim();
    expect(git("show", `${branch}:total.js`)).toContain("sum + price, 0)");

    await go(page, "Needs you");
    await see(page, "Nothing needs you");
    await world.inspect("empty-needs");
  });

  test("a machine with no token is confirmed in the browser, and later revoked", async () => {
    const { page } = world;
    const { args, env } = world.machine("desktop");
    const connecting = spawn(process.execPath, [args[0], "connect", world.url, "--name", "desktop"], { env });
    onTestFinished(() => void connecting.kill());
    const exited = once(connecting, "exit");
    let said = "";
    for (const stream of [connecting.stdout, connecting.stderr]) stream.on("data", (chunk) => (said += chunk));
    const [link, code] = await until("it prints a link", () => /http\S+code=(\S+)/.exec(said));
    await page.goto("/connect");
    await send(page, "The code that the machine shows", "AAAA-BBBB");
    await see(page.getByRole("alert"), "That code is unknown");
    await send(page, "The code that the machine shows", code);
    await page.waitForURL(link);
    await see(page, "asks to join");
    await world.inspect("connect");
    await press(page, "Connect this machine");
    await see(page, "The machine is confirmed");
    expect((await exited)[0]).toBe(0);

    await go(page, "Endpoints");
    await press(page, "Add a machine");
    await see(dialog(page), "Waiting for the machine");
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await dialog(page).getByRole("button", { name: "Copy command" }).first().click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/farhand connect \S+ --token \S+$/);
    await world.inspect("add-machine");
    await press(dialog(page), "Close");
    await follow(page, "Online");
    await expect
      .poll(() => page.getByRole("main").getByRole("listitem").allInnerTexts())
      .toEqual([expect.stringContaining("laptop")]);
    await follow(page, "All");
    await page.getByRole("searchbox").fill("DESK");
    await gone(row(page, "laptop"));
    await follow(page, "desktop");
    await press(page, "Revoke");
    await press(dialog(page), "Revoke");
    await see(row(page, "laptop"), "Online");
    await gone(page.getByRole("link", { name: "desktop" }));
  });

  test("an open page outlives the server, keeps what was typed, and catches up", async () => {
    const { page } = world;
    await go(page, "Tickets");
    await see(page, "Fix the total");
    await world.server.stop("SIGKILL");
    await see(page, "Reconnecting");
    await press(page.getByRole("main"), "New request");
    await send(dialog(page), "What should Farhand do?", "List the dependencies");
    await see(dialog(page), "The server cannot be reached");
    await world.inspect("failing-server");
    await page.keyboard.press("Escape");

    // Keeps the page from the server until the change is made, so that no notice of it can arrive.
    await page.context().setOffline(true);
    await world.server.start();
    await world.ticket("Count the files", "ended");
    await page.context().setOffline(false);
    await see(row(page, "Count the files"), "Done");
    await gone(page.getByText("Reconnecting"));

    await press(page.getByRole("main"), "New request");
    expect(await field(page, "What should Farhand do?").inputValue()).toBe("List the dependencies");
    await press(dialog(page), "Send");
    await see(page, "That is done.");
  });

  test("a page that fails says why, and can be tried again", async () => {
    const { page } = world;
    await page.goto("/tickets/T999");
    await see(page, "Not found");
    await world.inspect("failing-not-found");
    await page.route("**/api/v1/triggers*", (route) => route.fulfill({ status: 502 }));
    await go(page, "Events");
    await see(page, "The server answered 502.");
    await world.inspect("failing-list");
    await page.unrouteAll();
    await press(page, "Try again");
    await see(page, "Count the files");
  });
});
